import type { ProcessIdentity } from '../../core/process/identity.js';
import { OFFER_INTERVAL } from '../../jobs/queue/protocol.js';
import { record } from '../../store/events.js';
import type { Store } from '../../store/store.js';

/** The workers in other processes, known from their offers. A worker that stops offering is removed. */
export class RemoteWorkers {
  private readonly offers = new Map<string, { room: number; at: number }>();

  constructor(private readonly store: Store) {}

  note({ machine, pid }: ProcessIdentity, room: number): void {
    const key = `${machine} ${pid}`;
    if (!this.offers.has(key))
      record(this.store, { type: 'worker.joined', machine: machine.split(' ')[0] ?? '', pid, room });
    this.offers.set(key, { room, at: this.store.clock.uptime() });
  }

  /** How many commissions they can run at once, in total. */
  get room(): number {
    const since = this.store.clock.uptime() - 5 * OFFER_INTERVAL;
    for (const [key, { at }] of this.offers) if (at < since) this.offers.delete(key);
    return [...this.offers.values()].reduce((sum, { room }) => sum + room, 0);
  }
}
