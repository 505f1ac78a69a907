import { existsSync } from 'node:fs';
import { join } from 'node:path';
import satisfies from 'semver/functions/satisfies.js';
import validRange from 'semver/ranges/valid.js';
import { z } from 'zod';
import { LIMITS } from '../../../core/limits.js';
import { readText } from '../../../core/text/text.js';
import type { CheckoutFactory } from '../checkout-factory.js';
import { parseJson } from './manifests.js';

const Ranges = z.record(z.string(), z.string()).catch({});
const Manifest = z.object({ dependencies: Ranges, devDependencies: Ranges });
const Versioned = z.object({ version: z.string().optional() });
const Lockfile = z.object({ packages: z.record(z.string(), Versioned) });

/**
 * The packages that the base needs, and that the workspace's `node_modules` lacks or has in another version. This
 * happens after a dependency update is merged, until the author installs again. `folders` are the folders whose
 * packages are linked into checkouts.
 */
export async function outdatedPackages(
  checkouts: CheckoutFactory,
  source: string,
  folders: readonly string[],
): Promise<string[]> {
  const outdated: string[] = [];
  for (const folder of folders) {
    const manifest = Manifest.safeParse(parseJson(await checkouts.read('base', join(folder, 'package.json')))).data;
    const wanted = Object.entries({ ...manifest?.devDependencies, ...manifest?.dependencies });
    const fromRegistry = wanted.filter(([, range]) => validRange(range) !== null);
    if (fromRegistry.length === 0) continue;
    const lockfile = Lockfile.safeParse(
      parseJson(await checkouts.read('base', join(folder, 'package-lock.json'))),
    ).data;
    for (const [name, range] of fromRegistry) {
      // A monorepo keeps most packages in its root folder.
      const installed = [folder, ...folders].flatMap(
        (candidate) => installedIn(join(source, candidate), name) ?? [],
      )[0];
      const needed = lockfile?.packages[`node_modules/${name}`]?.version ?? range;
      const isUpToDate =
        installed && (!installed.version || satisfies(installed.version, needed, { includePrerelease: true }));
      if (!isUpToDate) outdated.push(name);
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
