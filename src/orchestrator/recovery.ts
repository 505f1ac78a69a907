import type { Clock } from '../core/clock.js';
import { sayDuration } from '../core/duration.js';
import { isDead } from '../core/process-identity.js';
import type { Attempt } from '../core/records/attempt.js';
import type { Question } from '../core/records/card.js';
import type { Outcome } from '../core/records/order.js';
import { clip } from '../core/text.js';
import { numeral } from '../core/words.js';
import { openCard } from '../decisions/cards.js';
import { PRESUMED_DEAD_AFTER } from '../jobs/queue/protocol.js';
import { attemptsIn, attemptsOf, markEnded } from '../store/attempts.js';
import { setCommissionState } from '../store/commissions.js';
import { record } from '../store/events.js';
import { getItem } from '../store/items.js';
import type { Store } from '../store/store.js';

/** When each worker was last heard from. It is kept in this holder's uptime, so a new holder starts every count afresh. */
export class Heartbeats {
  private heard = new Map<string, number>();

  constructor(private readonly clock: Clock) {}

  note(attempt: string): void {
    this.heard.set(attempt, this.clock.uptime());
  }

  /** Which of the attempts now running have been silent for too long. Any other is forgotten. */
  overdue(running: readonly string[]): string[] {
    const now = this.clock.uptime();
    this.heard = new Map(running.map((attempt) => [attempt, this.heard.get(attempt) ?? now]));
    return [...this.heard].filter(([, at]) => now - at >= PRESUMED_DEAD_AFTER).map(([attempt]) => attempt);
  }
}

/** Gives up on attempts whose workers are dead. The commission gets one fresh attempt; after that the author is asked. */
export function reapDeadWorkers(store: Store, heartbeats: Heartbeats): void {
  const running = attemptsIn(store, 'started');
  const overdue = heartbeats.overdue(running.map(({ id }) => id));
  for (const attempt of running) {
    if (attempt.claim && isDead(attempt.claim.process)) loseAttempt(store, attempt, 'its worker died');
    else if (overdue.includes(attempt.id)) {
      loseAttempt(store, attempt, `its worker was silent for ${sayDuration(PRESUMED_DEAD_AFTER)}`);
    }
  }
}

/** A worker that stopped in good order says nothing against the work, which goes back in line. */
export function stopAttempt(store: Store, attempt: Attempt, outcome: Outcome): void {
  store.write(() => {
    markEnded(store, attempt.id, 'stopped', outcome);
    setCommissionState(store, attempt.commission, 'queued');
    record(store, {
      type: 'attempt.stopped',
      attempt: attempt.id,
      cause: 'its worker was stopped before it had finished',
    });
  });
}

function loseAttempt(store: Store, attempt: Attempt, cause: string): void {
  store.write(() => {
    markEnded(store, attempt.id, 'unknown', null);
    record(store, { type: 'attempt.lost', attempt: attempt.id, cause });
    const losses = attemptsOf(store, attempt.commission).filter(({ state }) => state === 'unknown').length;
    setCommissionState(store, attempt.commission, losses > 1 ? 'waiting' : 'queued');
    if (losses > 1) openCard(store, askAboutLosses(store, attempt, losses, cause));
  });
}

function askAboutLosses(store: Store, { commission, order }: Attempt, losses: number, cause: string): Question {
  const { id, ref, title } = getItem(store, order.item);
  return {
    subject: `lost/${commission}`,
    origin: 'worker',
    question: `Try “${clip(order.title, 100)}” again?`,
    why: `It has been cut off ${numeral(losses)} times with no result, so the work itself may be the cause.`,
    options: [
      { name: 'retry', does: 'give it one more attempt' },
      { name: 'cancel', does: 'cancel the commission, and leave the item open' },
    ],
    recommendation: 'retry',
    rows: [{ item: id, ref, title, note: `${commission}; the last time, ${cause}` }],
    blocks: commission,
    // Above every card of the drain's, because work is waiting on it.
    rank: 100,
  };
}
