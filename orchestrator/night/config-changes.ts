import { isDeepStrictEqual } from 'node:util';
import { type Config, ConfigSchema } from '../../core/config/schema.js';
import { sha256 } from '../../core/text/text.js';
import { listOf } from '../../core/text/words.js';
import { CONFIG_FILE } from '../../core/workspace.js';
import { addChange, configDigests, setConfigDigests } from '../../store/changes.js';
import type { Store } from '../../store/store.js';

export function digestsOf(config: Config): Record<string, string> {
  const keys = Object.keys(ConfigSchema.shape);
  const values = new Map(Object.entries(config));
  return Object.fromEntries(keys.map((key) => [key, sha256(JSON.stringify(values.get(key) ?? null)).slice(0, 16)]));
}

/** Records an edit to steward.yaml as a change, dated when it is noticed. Edits to comments or layout do not count. */
export function noteConfigChange(store: Store, config: Config): void {
  const previous = configDigests(store);
  const current = digestsOf(config);
  if (isDeepStrictEqual(previous, current)) return;
  // A key that an older version of Steward did not have does not count as edited.
  const edited = Object.keys(current).filter((key) => previous?.[key] !== undefined && previous[key] !== current[key]);
  const pickEdited = (digests: Record<string, string> | null): Record<string, string> =>
    Object.fromEntries(edited.map((key) => [key, digests?.[key] ?? '']));
  store.write(() => {
    setConfigDigests(store, current);
    if (edited.length > 0)
      addChange(store, `Edited ${listOf(edited)} in ${CONFIG_FILE}`, 'Not stated', {
        kind: 'configuration',
        before: pickEdited(previous),
        after: pickEdited(current),
      });
  });
}
