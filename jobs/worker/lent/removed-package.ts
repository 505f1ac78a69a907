import { existsSync } from 'node:fs';
import { join } from 'node:path';
import type { Obstacle } from './obstacle.js';
import type { PathMap } from './path-map.js';
import type { OwnCode } from './python.js';

/** PYTHONPATH puts the checkout's code before an installed copy. It cannot hide a copy of what the checkout lacks. */
export function removedPackage(environment: string, { replaced, folders }: OwnCode, { top }: PathMap): Obstacle {
  const copies = [...replaced].flatMap(([path, replacement]) =>
    replacement === null ? path.replace(/.*\/(site|dist)-packages\//, '') : [],
  );
  const isInCheckout = (name: string): boolean =>
    [...folders].some((folder) => existsSync(join(top, folder, name, name.endsWith('.py') ? '' : '__init__.py')));
  return () => {
    const removed = copies.find((name) => !isInCheckout(name));
    return removed
      ? `the checkout has no ${removed}, so the copy that is installed in ${environment} could be tested. Uninstall that copy`
      : null;
  };
}
