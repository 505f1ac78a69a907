/** Where commissions stand: what each waits for, and what happens to it next. */

import type { Card } from '../../core/records/card.js';
import { COMMISSION_STATES, type Commission, PENDING_STATES } from '../../core/records/commission.js';
import { whyStale } from '../../core/records/freshness.js';
import { sayTurnWait } from '../../core/records/turn.js';
import { asSentence } from '../../core/text/words.js';
import { localTime } from '../../core/time/calendar.js';
import { latestWindow, nextAt } from '../../core/time/time-of-day.js';
import { cardRules } from '../../decisions/card-rules.js';
import { pullRequestsHolding } from '../../decisions/pull-requests/held-work.js';
import { standingAttemptOf } from '../../decisions/standing-attempt.js';
import { whyDependenciesBlockMerge } from '../../orchestrator/merge/build.js';
import type { OpenWorkspace } from '../../orchestrator/runtime/context.js';
import { liveLease } from '../../orchestrator/runtime/lease.js';
import { currentTurnWait, explainedSeatWaitLookup } from '../../orchestrator/turns/shares.js';
import { prose } from '../../reports/render/markdown.js';
import { openCards } from '../../store/cards.js';
import { commissionsIn } from '../../store/commissions.js';
import { haltedAt } from '../../store/halt.js';
import { getItem } from '../../store/items.js';
import { isBeingMerged } from '../../store/merges.js';
import { freshnessOf } from '../../store/waiting-changes.js';
import type { Session } from '../session.js';
import { whenItRuns } from './commissions.js';
import { type CommissionWithAttempts, withAttempts } from './details.js';

function commissionsOn(card: Card): string[] {
  const { sendsBack, showsResultOf, holdsUp, staysWhile } = cardRules(card);
  return [...(sendsBack ? [sendsBack] : []), ...showsResultOf, ...holdsUp, ...staysWhile.commissions];
}

/** The open cards that ask about a commission, or hold it up. */
export function cardsAbout(session: Session, id: string): Card[] {
  return openCards(session.read().store).filter((card) => commissionsOn(card).includes(id));
}

export type WorkGroup = 'needs-you' | 'under-way' | 'ended';

/** A part of all the commissions: those with an open card, then those under way, then the rest. The newest first in each. */
export function listByUrgency(
  session: Session,
  offset: number,
  limit: number,
): { total: number; listed: { commission: CommissionWithAttempts; group: WorkGroup }[] } {
  const { store } = session.read();
  const asked = new Set(openCards(store).flatMap(commissionsOn));
  const groupOf = ({ id, state }: Commission): WorkGroup => {
    if (asked.has(id)) return 'needs-you';
    return PENDING_STATES.includes(state) ? 'under-way' : 'ended';
  };
  const all = commissionsIn(store, COMMISSION_STATES).reverse();
  const groups: WorkGroup[] = ['needs-you', 'under-way', 'ended'];
  const sorted = groups.flatMap((group) => all.filter((commission) => groupOf(commission) === group));
  const listed = sorted
    .slice(offset, offset + limit)
    .map((commission) => ({ commission: withAttempts(store, commission), group: groupOf(commission) }));
  return { total: all.length, listed };
}

/** What a commission waits for, or why it cannot go on. Empty if its state says all. */
export function sayNext(session: Session, commission: Commission): string {
  const { store } = session.read();
  const { id, item, state, terms } = commission;
  const itemState = getItem(store, item).state;
  if (state === 'queued' && itemState !== 'open')
    return `Its item is ${itemState}, so it is cancelled when its turn comes. Reopen the item to have it run.`;
  if (state === 'queued') return prose(`It runs ${whenItRuns(store, commission)}.`, sayStart(session, commission));
  if (state === 'running') return 'It is running now.';
  if (state === 'waiting') return 'It does not go on until you answer its card.';
  if (state === 'merged' || state === 'unchanged' || (state === 'passed' && terms.kind !== 'change')) return '';
  if (isBeingMerged(store, id)) return 'It is being merged.';
  if (itemState !== 'open') return `Its item is ${itemState}. Open that again to have more done on it.`;
  if (state === 'failed' || state === 'cancelled') return 'It does not run again unless you say so.';
  const stale = whyStale(freshnessOf(store, standingAttemptOf(store, id)?.id ?? ''));
  const obstacle = whyDependenciesBlockMerge(store, commission) ?? stale;
  return obstacle ? asSentence(obstacle) : '';
}

/** What else the start of a queued commission depends on: a seat, the clock, or someone to start Steward. */
export function sayStart(session: Session, commission: Commission): string {
  const opened = session.read();
  const { store } = opened;
  if (commission.state !== 'queued' || haltedAt(store) !== null) return '';
  const wait = sayWait(session, commission);
  if (wait) return wait;
  if (liveLease(store)?.command !== 'up') return '"steward up" is not running, so nothing starts by itself.';
  return commission.urgent || commission.spare ? '' : sayWindow(opened);
}

/** The pull request, seat or other workspaces that a queued commission waits for. Empty if it waits for none. */
export function sayWait(session: Session, commission: Commission): string {
  const { store, config } = session.read();
  if (commission.state !== 'queued' || haltedAt(store) !== null) return '';
  const [holding] = pullRequestsHolding(store, commission);
  if (holding)
    return `It waits for pull request ${holding.number} to be merged, because ${holding.commission} is unverified.`;
  const seatWait = explainedSeatWaitLookup(store, config)(commission);
  if (seatWait) return asSentence(`It waits for a seat: ${seatWait}`);
  const turn = currentTurnWait(store, config);
  return turn && (turn.seat === null || commission.terms.brief !== null) ? `It waits for ${sayTurnWait(turn)}.` : '';
}

function sayWindow({ store, config: { night, timezone } }: OpenWorkspace): string {
  const now = store.clock.now();
  if (now < latestWindow(night, now, timezone).to) return 'That is open now.';
  return `That opens at ${localTime(nextAt(night.from, now, timezone), timezone)}.`;
}
