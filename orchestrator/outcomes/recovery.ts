import { isDead } from '../../core/process/identity.js';
import type { Clock } from '../../core/time/clock.js';
import { sayDuration } from '../../core/time/duration.js';
import { openCard } from '../../decisions/cards.js';
import { workCard, workerLost } from '../../decisions/kinds/work.js';
import { useUpGrants } from '../../decisions/rulings.js';
import { endStoppedAttempt } from '../../decisions/work.js';
import { PRESUMED_DEAD_AFTER } from '../../jobs/queue/protocol.js';
import { attemptsIn, attemptsOf, getAttempt, markEnded } from '../../store/attempts.js';
import { getCommission, setCommissionState } from '../../store/commissions.js';
import { record } from '../../store/events.js';
import { endSlot } from '../../store/slots.js';
import type { Store } from '../../store/store.js';

/**
 * When each worker last sent a heartbeat. Times are in this holder's uptime, so a new holder restarts every timeout.
 */
export class Heartbeats {
  private lastHeartbeatAt = new Map<string, number>();

  constructor(private readonly clock: Clock) {}

  note(attempt: string): void {
    this.lastHeartbeatAt.set(attempt, this.clock.uptime());
  }

  /** The running attempts that have been silent for too long. Attempts that are not in `running` are forgotten. */
  overdue(running: readonly string[]): string[] {
    const now = this.clock.uptime();
    this.lastHeartbeatAt = new Map(running.map((attempt) => [attempt, this.lastHeartbeatAt.get(attempt) ?? now]));
    return [...this.lastHeartbeatAt].filter(([, at]) => now - at >= PRESUMED_DEAD_AFTER).map(([attempt]) => attempt);
  }
}

/** Gives up on attempts whose workers are dead. Without `heartbeats`, it checks only wrapped jobs. */
export function reapDeadWorkers(store: Store, heartbeats?: Heartbeats): void {
  const running = attemptsIn(store, 'started').filter(({ generation }) => heartbeats || generation === null);
  // A wrapped job has no holder to send heartbeats to.
  const overdue = heartbeats?.overdue(running.flatMap(({ id, generation }) => (generation === null ? [] : id)));
  for (const { id, claim } of running) {
    if (claim && isDead(claim.process)) loseAttempt(store, id, 'its worker died');
    else if (overdue?.includes(id))
      loseAttempt(store, id, `its worker was silent for ${sayDuration(PRESUMED_DEAD_AFTER)}`);
  }
}

/**
 * A commission gets one new attempt, and after that the author is asked. A slot is not retried, because it may have had
 * its effect.
 */
function loseAttempt(store: Store, id: string, cause: string): void {
  store.write(() => {
    const attempt = getAttempt(store, id);
    const { state, recalled, order } = attempt;
    if (state !== 'started') return;
    if (recalled !== null) return endStoppedAttempt(store, attempt, null, recalled);
    markEnded(store, id, 'unknown', null);
    record(store, { type: 'attempt.lost', attempt: id, cause });
    // The attempt may have had its effect, so a one-time grant is used up.
    const actor =
      order.for === 'job' ? { commission: null, job: order.job } : { commission: order.commission, job: null };
    useUpGrants(store, actor, id);
    if (order.for === 'job') return endSlot(store, order.slot, 'unknown', cause);

    const losses = attemptsOf(store, order.commission).filter((earlier) => earlier.state === 'unknown').length;
    setCommissionState(store, order.commission, losses > 1 ? 'waiting' : 'queued');
    if (losses === 1) return;
    const commission = getCommission(store, order.commission);
    const note = `${commission.id}; the last time, ${cause}`;
    openCard(
      store,
      workCard.ask(store, workerLost(commission, losses), [commission], () => note),
    );
  });
}
