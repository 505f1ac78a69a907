import { mergeWithoutDrivers } from '../../jobs/worker/git/merge.js';
import type { Store } from '../../store/store.js';
import { freshnessOf, setConflictingAttempts } from '../../store/waiting-changes.js';
import { withPrivateRepository } from '../dispatch/base.js';
import { hasBaseMoved, type WaitingChange } from './waiting.js';

/** Only changes to a common file are paired, and each pair costs one merge in memory. */
const MOST_PAIRS = 100;

interface OnTip {
  change: WaitingChange;
  /** The base's tip with the change. */
  commit: string;
  paths: Set<string>;
}

/** Records which waiting changes would conflict once another of them is merged. */
export async function findConflictsBetween(
  store: Store,
  changes: readonly WaitingChange[],
  signal: AbortSignal,
): Promise<void> {
  const onTip = changes.flatMap((change) => placeOnTip(store, change));
  const pairs = onTip.flatMap((a, index) => onTip.slice(index + 1).flatMap((b) => (overlap(a, b) ? { a, b } : [])));
  const found = new Map(changes.map((change): [WaitingChange, string[]] => [change, []]));
  if (pairs.length > 0)
    await withPrivateRepository(store.workspace, async (repository) => {
      for (const { a, b } of pairs.slice(0, MOST_PAIRS)) {
        signal.throwIfAborted();
        // git may have collected a commit that was built on an earlier night.
        const merged = await mergeWithoutDrivers(repository, a.commit, b.commit).catch(() => null);
        if (!merged || 'tree' in merged) continue;
        found.get(a.change)?.push(b.change.attempt.id);
        found.get(b.change)?.push(a.change.attempt.id);
      }
    });
  store.write(() => {
    for (const [{ attempt }, others] of found) setConflictingAttempts(store, attempt.id, others);
  });
}

function placeOnTip(store: Store, change: WaitingChange): OnTip[] {
  const { attempt, tip } = change;
  const freshness = freshnessOf(store, attempt.id);
  const merged = freshness?.tip === tip ? freshness.merged?.commit : undefined;
  const commit = hasBaseMoved(change) ? merged : change.commit;
  const paths = new Set(attempt.outcome?.changes?.files.map(({ path }) => path));
  return commit ? [{ change, commit, paths }] : [];
}

function overlap(a: OnTip, b: OnTip): boolean {
  return a.change.tip === b.change.tip && [...a.paths].some((path) => b.paths.has(path));
}
