import { join } from 'node:path';
import type { PrivateRepository } from '../private-repository.js';
import { isPartialClone } from './source.js';

/** Existing deltas are reused. A search for new ones would cost more time than the space is worth. */
const PACK_OBJECTS = ['pack-objects', '--quiet', '--non-empty', '--delta-base-offset', '--window=0'];

/** What git reads for "all that `tips` reach, and `have` does not". */
export function revisionInput(tips: readonly string[], have: readonly string[]): string {
  return [...tips, ...have.map((tip) => `^${tip}`)].map((line) => `${line}\n`).join('');
}

/** Writes a pack of what `tips` reach, without the history of `have`. What a partial clone lacks is left out. */
export async function writePack(
  repository: PrivateRepository,
  folder: string,
  tips: readonly string[],
  have: readonly string[],
): Promise<void> {
  const { source } = repository;
  const included = new Set(have);
  if (tips.every((tip) => included.has(tip))) return;
  const input = revisionInput(tips, have);
  const missing = isPartialClone(source) ? ['--missing=allow-any'] : [];
  const lacksTrees = source.config.some(
    ([key, value]) => key.endsWith('.partialclonefilter') && value.includes('tree:'),
  );
  if (!lacksTrees) {
    await repository.run([...PACK_OBJECTS, '--revs', ...missing, join(folder, 'pack')], undefined, { input });
    return;
  }
  // Only rev-list can skip a missing tree.
  const objects = await repository.run(
    ['rev-list', '--objects', '--no-object-names', ...missing, '--stdin'],
    undefined,
    {
      input,
    },
  );
  if (objects) await repository.run([...PACK_OBJECTS, join(folder, 'pack')], undefined, { input: `${objects}\n` });
}
