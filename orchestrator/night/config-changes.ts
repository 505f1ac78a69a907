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

/** Records an edit to steward.yaml as a change, dated from when it is noticed. Comments and layout are no edit. */
export function noteConfigChange(store: Store, config: Config): void {
  const [was, now] = [configDigests(store), digestsOf(config)];
  if (isDeepStrictEqual(was, now)) return;
  // A key that this Steward knows and an older one did not has not been edited.
  const edited = Object.keys(now).filter((key) => was?.[key] !== undefined && was[key] !== now[key]);
  const only = (digests: Record<string, string> | null): Record<string, string> =>
    Object.fromEntries(edited.map((key) => [key, digests?.[key] ?? '']));
  store.write(() => {
    setConfigDigests(store, now);
    if (edited.length > 0)
      addChange(store, `Edited ${listOf(edited)} in ${CONFIG_FILE}`, 'Not stated', {
        kind: 'configuration',
        before: only(was),
        after: only(now),
      });
  });
}
