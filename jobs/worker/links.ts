import { existsSync, lstatSync, mkdirSync, readdirSync, readlinkSync, symlinkSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';
import { fullPath, isInside, liesWithin } from '../../core/paths.js';
import type { SandboxPolicy } from '../../core/sandbox/sandbox.js';
import type { Checkout } from './checkout-factory.js';

/** Where test runners and bundlers expect to write inside node_modules. Each checkout gets empty ones. */
const CACHES = ['.cache', '.tmp', '.vite', '.vite-temp', '.vitest'];

/** A `node_modules` of the workspace, and the read-only folder of links that stands for it in a checkout. */
export interface LinkedPackages {
  from: string;
  to: string;
}

interface Linked extends Pick<SandboxPolicy, 'read' | 'write'> {
  packages: LinkedPackages[];
}

/**
 * Links the paths of `checkout.link` into a checkout, and returns the access that the sandbox must allow for them. A
 * path is skipped if the workspace lacks it or the checkout already has it. A path outside the workspace is read in
 * place.
 */
export function linkIntoCheckout(links: readonly string[], source: string, { top, cwd }: Checkout): Linked {
  const allowed: Linked = { read: [], write: [], packages: [] };
  for (const link of links) {
    const from = fullPath(source, link);
    const to = fullPath(cwd, link);
    allowed.read.push(from);
    if (!liesWithin(cwd, to) || !existsSync(from) || !isInside(top, dirname(to))) continue;
    if (lstatSync(to, { throwIfNoEntry: false })) continue;
    mkdirSync(dirname(to), { recursive: true });
    if (basename(to) !== 'node_modules') {
      symlinkSync(from, to);
      continue;
    }
    linkPackages(from, to);
    const caches = CACHES.map((name) => join(to, name));
    for (const cache of caches) mkdirSync(cache);
    allowed.packages.push({ from, to });
    allowed.read.push(to);
    allowed.write.push(...caches);
  }
  return allowed;
}

/**
 * Links each package separately, so that a link to one of the repository's own packages leads to the checkout's copy
 * and not the author's.
 */
function linkPackages(from: string, to: string): void {
  mkdirSync(to);
  for (const entry of readdirSync(from, { withFileTypes: true })) {
    const original = join(from, entry.name);
    const copy = join(to, entry.name);

    if (CACHES.includes(entry.name)) continue;
    if (entry.isDirectory() && /^(@|\.bin$)/.test(entry.name)) linkPackages(original, copy);
    else symlinkSync(entry.isSymbolicLink() ? readlinkSync(original) : original, copy);
  }
}
