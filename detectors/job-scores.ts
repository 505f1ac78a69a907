import type { JobConfig } from '../core/config/jobs.js';
import { spendOfAttempt } from '../core/records/attempt.js';
import { grantsNetwork } from '../core/records/effect.js';
import type { Job } from '../core/records/job.js';
import type { Outcome } from '../core/records/order.js';
import { deliverableIn, receiptsOf } from '../core/records/receipt.js';
import { totalOf } from '../core/records/spend.js';
import { attemptAt, attemptsOf } from '../store/attempts.js';
import { commissionFor } from '../store/commissions.js';
import { lastRunsOf, missedAmongLatest } from '../store/slots.js';
import type { Store } from '../store/store.js';

/** How many of its latest runs a job is judged on. */
export const RUNS_JUDGED = 12;

/** The data of one job run that the scores need. Null means not measured. */
export interface JobRun {
  at: number;
  passed: boolean;
  /** True for a chore whose change could be merged. Even if it is unverified, its merge card is all that it needs. */
  isMergeable?: boolean;
  didSomething: boolean | null;
  confined: boolean | null;
  /** In tokens for a brief, and in milliseconds for a command. */
  cost: number | null;
}

export interface JobHistory {
  /** Oldest first. */
  runs: JobRun[];
  /** How many of the latest `RUNS_JUDGED` slots were missed. */
  missed: number;
}

/**
 * Each score is from 0 to 1, or null if nothing was measured. `cost` is a run's earlier cost divided by its current
 * cost.
 */
export type JobScores = Record<'output' | 'reliability' | 'containment' | 'cost', number | null>;

const SAYS_NOTHING =
  /\b(nothing|none (found|eligible)|no (\w+ ){0,2}(found|eligible|to \w+)|no (changes|files|work|items)|up[- ]to[- ]date)\b|^\D*\b0\b\D*$/i;

export function jobHistory(store: Store, { name, config }: Job): JobHistory {
  const runs = lastRunsOf(store, name, RUNS_JUDGED).map(({ id, at, state }): JobRun => {
    const commission = commissionFor(store, id);
    const attempts = commission ? attemptsOf(store, commission.id) : [];
    const outcome = (attempts.at(-1) ?? attemptAt(store, id))?.outcome;
    const [command] = receiptsOf(outcome?.receipts ?? [], 'command');
    const isUnchanged = commission?.state === 'unchanged';
    const isMergeable = commission?.carryOver.chore?.isMergeable ?? false;
    const tokens = totalOf(attempts.flatMap((attempt) => spendOfAttempt(attempt) ?? [])).tokens;
    const cost = commission?.terms.brief ? tokens : (command?.ms ?? null);
    return {
      at,
      passed: state === 'passed',
      isMergeable,
      confined: outcome ? outcome.containment === 'kernel' : null,
      // A chore often has nothing to do, and such a run is cheap. Neither says anything about the job.
      didSomething: state === 'passed' && outcome && !isUnchanged ? didSomething(config, outcome) : null,
      cost: isUnchanged ? null : cost,
    };
  });
  return { runs, missed: missedAmongLatest(store, name, RUNS_JUDGED).length };
}

/**
 * Null if unknown. A job with effects that Steward cannot watch may do work and print nothing, so no output proves
 * nothing.
 */
function didSomething({ wrapped, effects, writes: paths }: JobConfig, { receipts, changes }: Outcome): boolean | null {
  const [writes] = receiptsOf(receipts, 'writes');
  const printed = `${deliverableIn(receipts) ?? ''}${receiptsOf(receipts, 'command')[0]?.stderr ?? ''}`.trim();
  if (writes?.changed || changes?.files.length) return true;
  if (printed.length <= 200 && SAYS_NOTHING.test(printed)) return false;
  const isWatched = !wrapped && !effects.some((effect) => effect === 'history.write' || grantsNetwork([effect]));
  if (writes && isWatched) return false;
  if (printed !== '') return true;
  return isWatched && paths.length === 0 ? false : null;
}

export function scoresOf({ runs }: JobHistory): JobScores {
  const fractionTrue = (values: (boolean | null)[]): number | null => {
    const known = values.filter((value) => value !== null);
    return known.length > 0 ? known.filter(Boolean).length / known.length : null;
  };
  const costs = costsOf(runs);
  return {
    output: fractionTrue(runs.map((run) => run.didSomething)),
    reliability: fractionTrue(runs.map(({ passed, isMergeable }) => (isMergeable && !passed ? null : passed))),
    containment: fractionTrue(runs.map(({ confined }) => confined)),
    cost: costs && Math.min(1, (costs.before + 1) / (costs.now + 1)),
  };
}

/** The median cost of the last three runs, and of those before them. */
export function costsOf(runs: readonly JobRun[]): { before: number; now: number } | null {
  const costs = runs.flatMap(({ cost }) => cost ?? []);
  const median = (values: number[]): number => values.sort((a, b) => a - b)[Math.floor(values.length / 2)] ?? 0;
  return costs.length < 6 ? null : { before: median(costs.slice(0, -3)), now: median(costs.slice(-3)) };
}
