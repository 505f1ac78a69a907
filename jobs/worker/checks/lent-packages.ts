import { existsSync } from 'node:fs';
import { join } from 'node:path';
import satisfies from 'semver/functions/satisfies.js';
import validRange from 'semver/ranges/valid.js';
import { z } from 'zod';
import { LIMITS } from '../../../core/limits.js';
import { readText } from '../../../core/text/text.js';
import type { CheckoutFactory } from '../site.js';
import { parseJson } from './manifests.js';

const Ranges = z.record(z.string(), z.string()).catch({});
const Manifest = z.object({ dependencies: Ranges, devDependencies: Ranges });
const Versioned = z.object({ version: z.string().optional() });
const Lockfile = z.object({ packages: z.record(z.string(), Versioned) });

/**
 * The packages that the base asks for, and that the workspace's `node_modules` lacks or has in another version. That is
 * how it stands after a bump has been merged, until the author installs again. `folders` are those whose packages are lent.
 */
export async function outdatedPackages(
  site: CheckoutFactory,
  source: string,
  folders: readonly string[],
): Promise<string[]> {
  const outdated: string[] = [];
  for (const folder of folders) {
    const manifest = Manifest.safeParse(parseJson(await site.read('base', join(folder, 'package.json')))).data;
    const wanted = Object.entries({ ...manifest?.devDependencies, ...manifest?.dependencies });
    const fromRegistry = wanted.filter(([, range]) => validRange(range) !== null);
    if (fromRegistry.length === 0) continue;
    const lockfile = Lockfile.safeParse(parseJson(await site.read('base', join(folder, 'package-lock.json')))).data;
    for (const [name, range] of fromRegistry) {
      // A monorepo keeps most packages at its top.
      const installed = [folder, ...folders].flatMap((place) => installedIn(join(source, place), name) ?? [])[0];
      const needed = lockfile?.packages[`node_modules/${name}`]?.version ?? range;
      const isRight =
        installed && (!installed.version || satisfies(installed.version, needed, { includePrerelease: true }));
      if (!isRight) outdated.push(name);
    }
  }
  return outdated;
}

function installedIn(folder: string, name: string): z.infer<typeof Versioned> | null {
  const path = join(folder, 'node_modules', name);
  if (!existsSync(path)) return null;
  const manifest = join(path, 'package.json');
  const text = existsSync(manifest) ? readText(manifest, manifest, LIMITS.editedBytes, 'bad-file') : null;
  return Versioned.safeParse(parseJson(text)).data ?? {};
}
