import { isDeepStrictEqual } from 'node:util';
import type { HealthSettings } from '../../core/config/health.js';
import { StewardError } from '../../core/errors.js';
import type { Progress } from '../../core/progress.js';
import type { Check } from '../../core/records/commission.js';
import { type BaseHealth, type CheckHealth, currentChecks } from '../../core/records/health.js';
import type { GitBase } from '../../core/records/order.js';
import { sayCheck } from '../../core/records/verdict.js';
import { shortHash } from '../../core/text/health.js';
import { HOUR } from '../../core/time/duration.js';
import { record } from '../../store/events.js';
import { lastHealth } from '../../store/health.js';
import { currentBase, nullIfNoBase } from '../dispatch/base.js';
import type { NightPlan } from '../night/due.js';
import type { LeaseHolder } from '../runtime/context.js';
import { withPlaceForChecks } from '../turns/place-for-checks.js';
import { bisect } from './bisect.js';
import { runAndCompare } from './compare.js';
import { Deadline } from './deadline.js';
import { checkRunner, type RunAt } from './run-check.js';
import { checksToRun, definitionOf, recordBase, seenBase } from './seen-base.js';

/** Nights do not begin at the same second. Without this margin, a weekly run could slip to the eighth night. */
const DUE_MARGIN = 6 * HOUR;

/** A result that can change without a commit is tried again each night. */
const RETRY_AFTER = 12 * HOUR;

/** Runs the checks that are due on the base, and then searches for the cause of what fails. */
export async function checkHealth(
  holder: LeaseHolder,
  occasion: NightPlan | 'asked',
  progress: Progress,
  signal: AbortSignal,
): Promise<void> {
  const { store, workspace, config } = holder;
  const { health: settings } = config;
  if (settings === 'off') return recordBase(store, { kind: 'off' });
  const found = currentBase(workspace.root, config.base);
  const base = await (occasion === 'asked' ? found : found.catch(nullIfNoBase));
  const seen = seenBase(base, config);
  recordBase(store, seen);
  if (base?.kind !== 'git' || seen.kind !== 'base') return;

  const deadline = new Deadline(store, endOf(occasion, store.clock.now()), signal);
  const runnerFor = (check: Check, mayReuse = false): RunAt => {
    const runAt = checkRunner(holder, base, check, settings.timeout, deadline, mayReuse ? 'result' : 'confirm');
    const run: RunAt = (commit) => {
      progress.doing(`Running ${sayCheck(check.name)} on ${shortHash(commit)}`);
      return runAt(commit);
    };
    return occasion === 'asked'
      ? run
      : (commit) => withPlaceForChecks(holder, progress, deadline.signal, () => run(commit));
  };
  try {
    await runDueChecks(holder, base, settings, occasion === 'asked', (check) => runnerFor(check, occasion !== 'asked'));
    if (settings.bisect !== 'off') await findCauses(holder, settings.bisect, runnerFor);
  } catch (error) {
    if (signal.aborted) throw new StewardError('interrupted', 'The checks on the base were interrupted.');
    if (!deadline.cutShort) throw error;
    recordBase(store, { ...seen, cutShort: deadline.cutShort });
  } finally {
    deadline.close();
  }
}

/** When checks must stop. Null if they may run to their end. */
export function endOf(occasion: NightPlan | 'asked', now: number): number | null {
  if (occasion === 'asked' || occasion.until === null) return null;
  const isCatchingUp = occasion.catchUp === 'work' && now >= occasion.until;
  return isCatchingUp ? null : occasion.until;
}

async function runDueChecks(
  { store, config }: LeaseHolder,
  { commit }: GitBase,
  { every }: HealthSettings,
  isAsked: boolean,
  runnerFor: (check: Check) => RunAt,
): Promise<void> {
  const { checks } = lastHealth(store);
  for (const check of checksToRun(config)) {
    const last = checks.find((health) => health.check.name === check.name) ?? null;
    const isDue =
      last?.commit !== commit || (isAsked && last.result !== 'pass') || isOld(last, every, store.clock.now());
    if (!isDue) continue;
    const subject = { check, definition: definitionOf(check, config), commit };
    record(store, { type: 'base.checked', ...(await runAndCompare(subject, last, runnerFor(check))) });
  }
}

function isOld({ result, breakages, checkedAt }: BaseHealth['checks'][number], every: number, now: number): boolean {
  const isCommitsFault = breakages.every(({ cause }) => cause.kind === 'commit' || cause.kind === 'range');
  const isSettled = result === 'pass' || (result === 'fail' && isCommitsFault);
  const interval = Math.max(every - DUE_MARGIN, every / 2);
  return now - checkedAt >= (isSettled ? interval : Math.min(interval, RETRY_AFTER));
}

/** A run that has begun within the limit is left to finish. Otherwise a slow check would never get one step further. */
async function findCauses(
  { store, workspace }: LeaseHolder,
  limit: number,
  runnerFor: (check: Check) => RunAt,
): Promise<void> {
  const startedAt = store.clock.uptime();
  const hasTime = (): boolean => store.clock.uptime() - startedAt < limit;
  for (const { checkedAt, ...before } of currentChecks(lastHealth(store))) {
    if (before.result !== 'fail') continue;
    let latest: CheckHealth = before;
    try {
      for await (const health of bisect(workspace.root, before, runnerFor(before.check), hasTime)) latest = health;
    } finally {
      if (!isDeepStrictEqual(latest, before)) record(store, { type: 'base.bisected', ...latest });
    }
  }
}
