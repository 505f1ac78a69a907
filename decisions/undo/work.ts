import { isDeepStrictEqual } from 'node:util';
import { NO_CARRY_OVER, PENDING_STATES } from '../../core/records/commission.js';
import type { Ruling } from '../../core/records/ruling.js';
import { saySpend } from '../../core/records/spend.js';
import { standingAttempt } from '../../core/records/standing-attempt.js';
import { moveItem } from '../../registry/items.js';
import { attemptsOf } from '../../store/attempts.js';
import { openCards } from '../../store/cards.js';
import { spentOn } from '../../store/charges.js';
import {
  clearDedupeKey,
  commissionsIn,
  getCommission,
  setCarryOver,
  setCommissionState,
  setTerms,
} from '../../store/commissions.js';
import type { ConsequenceOf } from '../../store/consequences.js';
import { record } from '../../store/events.js';
import { getItem } from '../../store/items.js';
import { isBeingMerged } from '../../store/merges.js';
import { setDependencies } from '../../store/plans.js';
import { pushesOf } from '../../store/pushes.js';
import type { Store } from '../../store/store.js';
import { cardRules } from '../card-rules.js';
import { withdrawCard } from '../cards.js';
import { planProgress } from '../plans/progress.js';
import { cancelCommission, requestCommissionStop } from '../work.js';

type WorkChange = ConsequenceOf<'commission'>;

/** What has happened to a commission since the answer, that undo must not overrule. It completes "commission-1 …". */
export function whyWorkStays(store: Store, ruling: Ruling, { subject: id, after }: WorkChange): string | null {
  const { state, item, carryOver } = getCommission(store, id);
  // The answer was the merge, and the branch has been moved back.
  if (after.state === 'merged') return null;
  if (state === 'merged' || isBeingMerged(store, id)) return 'has been merged';
  const later = attemptsOf(store, id).slice(after.attempts);
  const isPublished = pushesOf(store, id).some(
    (push) => push.state !== 'refused' && (push.at > ruling.at || later.some((each) => each.id === push.attempt)),
  );
  if (isPublished) return 'has been published';
  if (planProgress(store, item)?.planner === id) return 'has had its plan accepted';
  if (state !== after.state && state === 'cancelled') return 'has been cancelled';
  const wasRunAgain = !PENDING_STATES.includes(after.state) && (state !== after.state || later.length > 0);
  const wasRevised = (carryOver.revisions?.length ?? 0) !== (after.carryOver.revisions?.length ?? 0);
  return wasRunAgain || wasRevised ? 'has been sent back' : null;
}

/** Puts a commission back as it stood, or cancels it if the answer ordered it. Returns what it did, in sentences. */
export function restoreWork(store: Store, ruling: Ruling, change: WorkChange, cause: string): string[] {
  const { subject: id, before, after } = change;
  const why = whyWorkStays(store, ruling, change);
  if (before === null && why === 'has been cancelled') clearDedupeKey(store, id);
  if (why) return [`${id} ${why} since, so it is not taken back.`];

  const attempts = attemptsOf(store, id);
  const later = attempts.slice(after.attempts);
  const hasRun = later.length > 0;
  const dependants = hasRun ? builtOn(store, id, ruling.at) : [];
  const wasRunning = getCommission(store, id).state === 'running';
  if (hasRun) for (const other of [id, ...dependants]) setWorkAside(store, other, cause);
  for (const other of dependants) setCommissionState(store, other, 'queued');

  if (before === null) {
    cancelCommission(store, id, cause);
    // A plan's steps are found by this key, and the plan may be accepted again.
    clearDedupeKey(store, id);
  } else {
    // Its verdict is that of the attempt that counted then, and not of a later one.
    const goesBack = hasRun && !PENDING_STATES.includes(before.state);
    const restored = goesBack && standingAttempt(before, attempts.slice(0, after.attempts))?.id;
    setCarryOver(store, id, { ...before.carryOver, ...(restored && { restored }) });
    setTerms(store, id, before.terms);
    setDependencies(store, id, before.after);
    // An attempt that was stopped cannot be resumed, so that work starts again.
    setCommissionState(store, id, before.state === 'running' ? 'queued' : before.state);
    if (!hasRun) record(store, { type: 'commission.recalled', commission: id, cause });
  }
  const spend = spentOn(
    store,
    later.map((attempt) => attempt.id),
  );
  const { state } = getCommission(store, id);
  return [
    `${id} is ${wasRunning ? 'stopped, and is ' : ''}${before ? `back where it stood (${state})` : 'cancelled'}.`,
    ...(spend.tokens > 0
      ? [`It has cost ${wasRunning ? 'up to ' : ''}${saySpend(spend)} since, which stays spent.`]
      : []),
    ...dependants.map((other) => `${other}, which built on it, will be done again.`),
  ];
}

function setWorkAside(store: Store, id: string, cause: string): void {
  const { item, state, ownsItem, carryOver } = getCommission(store, id);
  const { answers, revisions, revising } = carryOver;
  requestCommissionStop(store, id, cause);
  setCarryOver(store, id, { ...NO_CARRY_OVER, answers, revisions, revising });
  record(store, { type: 'commission.recalled', commission: id, cause });
  if (state === 'passed' && ownsItem && getItem(store, item).state === 'done')
    moveItem(store, getItem(store, item), 'open', 'ruling');
  for (const later of openCards(store)) {
    const isAboutIt = isDeepStrictEqual(later.blocks, [id]) || cardRules(later).showsResultOf.includes(id);
    if (isAboutIt) withdrawCard(store, later.id, cause);
  }
}

/** The commissions that have started from this commission's work since a time, directly or indirectly. */
function builtOn(store: Store, root: string, since: number): string[] {
  const others = commissionsIn(store, ['queued', 'running', 'waiting', 'passed', 'unverified']);
  const reached = new Set([root]);
  for (const dependency of reached) for (const { id, after } of others) if (after.includes(dependency)) reached.add(id);
  return [...reached].filter((id) => id !== root && attemptsOf(store, id).some(({ order }) => order.at >= since));
}
