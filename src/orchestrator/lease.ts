import { randomUUID } from 'node:crypto';
import { SECOND } from '../core/duration.js';
import { codeOf, StewardError } from '../core/errors.js';
import { isDead, thisProcess } from '../core/process-identity.js';
import type { Lease } from '../core/records/generation.js';
import { record } from '../store/events.js';
import { getLease, putLease, setLeaseExpiry } from '../store/lease.js';
import type { Store } from '../store/store.js';

export const LEASE_LIFETIME: number = 15 * SECOND;
const RENEW_EVERY = 5 * SECOND;

/** `lapsed`: its holder died or went quiet without giving it back. */
export type LeaseState = 'held' | 'released' | 'lapsed';

export function leaseState(lease: Lease, realNow: number): LeaseState {
  if (lease.expiresAt === null) return 'released';
  return lease.expiresAt <= realNow || isDead(lease.process) ? 'lapsed' : 'held';
}

/** One generation's hold on the lease. */
export class Tenure {
  /** The store, fenced: once another generation holds the lease, every write through it is refused. */
  readonly store: Store;
  private readonly timer: NodeJS.Timeout;

  /** Takes the lease if it is free, and refuses otherwise. `reason` is what the new generation is for. */
  static take(store: Store, reason: string): Tenure {
    const lease = store.write(() => {
      const last = getLease(store);
      if (last && leaseState(last, store.clock.real()) === 'held') {
        throw new StewardError(
          'lease-held',
          `Another Steward holds the lease (generation ${last.generation}, process ${last.process.pid}, ` +
            `for "${last.reason}"). Try again when it has finished.`,
        );
      }
      const next: Lease = {
        generation: (last?.generation ?? 0) + 1,
        holder: randomUUID(),
        process: thisProcess(),
        reason,
        startedAt: store.clock.now(),
        expiresAt: store.clock.real() + LEASE_LIFETIME,
      };
      putLease(store, next);
      record(store, { type: 'lease.taken', generation: next.generation, reason });
      return next;
    });
    return new Tenure(store, lease.generation, lease.holder);
  }

  private constructor(
    store: Store,
    readonly generation: number,
    holder: string,
  ) {
    // Expiry is not tested. A lease that ran out and that nobody took is still this holder's, and safely so.
    this.store = store.fenced(() => {
      const lease = getLease(store);
      if (lease?.holder === holder && lease.generation === generation && lease.expiresAt !== null) return;
      throw new StewardError('lease-lost', `Generation ${generation} no longer holds the lease, and has stopped.`);
    });
    this.timer = setInterval(() => this.renew(), RENEW_EVERY).unref();
  }

  /** A renewal that fails for any other cause than a lost lease is simply tried again at the next tick. */
  renew(): void {
    try {
      setLeaseExpiry(this.store, this.store.clock.real() + LEASE_LIFETIME);
    } catch (error) {
      if (codeOf(error) === 'lease-lost') clearInterval(this.timer);
    }
  }

  release(): void {
    clearInterval(this.timer);
    try {
      this.store.write(() => {
        setLeaseExpiry(this.store, null);
        record(this.store, { type: 'lease.released', generation: this.generation });
      });
    } catch (error) {
      if (codeOf(error) !== 'lease-lost') throw error;
    }
  }
}
