import type { Config } from '../../core/config/schema.js';
import type { Commission } from '../../core/records/commission.js';
import type { CommitDetails } from '../../core/records/order.js';
import { modelsOf } from '../../core/records/trailers.js';
import { attemptsOf } from '../../store/attempts.js';
import type { Store } from '../../store/store.js';
import { workUnderRevision } from './earlier-work.js';

/** What a worker needs to write an attempt's commit, and cannot find in the repository. */
export function commitDetailsFor(
  store: Store,
  { commits, autopilot }: Pick<Config, 'commits' | 'autopilot'>,
  commission: Commission,
): CommitDetails {
  const continued = attemptsOf(store, commission.id).find(({ id }) => id === commission.carryOver.from);
  const earlierModels = [workUnderRevision(store, commission), continued].flatMap((attempt) =>
    attempt ? modelsOf(attempt.order, attempt.outcome?.receipts ?? []) : [],
  );
  return { author: commits.author, label: autopilot.label, earlierModels: [...new Set(earlierModels)] };
}
