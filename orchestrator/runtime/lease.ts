import { randomUUID } from 'node:crypto';
import { codeOf, StewardError } from '../../core/errors.js';
import { isDead, thisProcess } from '../../core/process/identity.js';
import type { Generation, Lease } from '../../core/records/generation.js';
import { SECOND } from '../../core/time/duration.js';
import { OWN_TIMERS, type Timers } from '../../core/time/shared-timers.js';
import { record } from '../../store/events.js';
import { getGeneration, getLease, leaseExtender, putLease, setLeaseExpiry } from '../../store/lease.js';
import { nextGeneration } from '../../store/numbers.js';
import { LeasedStore, type Store } from '../../store/store.js';

export const LEASE_LIFETIME: number = 15 * SECOND;
const RENEW_EVERY = 5 * SECOND;
/** In a process that holds many leases, renewing them would be most of what it does while idle. */
export const SHARED_RENEW_EVERY: number = 15 * SECOND;
/** A renewal may be this late before the lease lapses. */
const GRACE = LEASE_LIFETIME - RENEW_EVERY;
/** A lease with more time left was last renewed before the clock was set back. */
const MOST_TIME_LEFT = 2 * LEASE_LIFETIME;

/** `lapsed`: the holder died or stopped renewing, without releasing the lease. */
export type LeaseState = 'held' | 'released' | 'lapsed';

export function leaseState(lease: Lease, realNow: number): LeaseState {
  if (lease.expiresAt === null) return 'released';
  const left = lease.expiresAt - realNow;
  return left <= 0 || left > MOST_TIME_LEFT || isDead(lease.process) ? 'lapsed' : 'held';
}

/** The lease, if somebody holds it now. */
export function liveLease(store: Store): Lease | null {
  const lease = getLease(store);
  return lease && leaseState(lease, store.clock.real()) === 'held' ? lease : null;
}

/** The reason that is recorded when a process that serves every workspace takes a lease. */
export const UP_FOR_ALL = 'up --all-workspaces';

export function isHeldForAll(store: Store): boolean {
  const lease = liveLease(store);
  return lease !== null && getGeneration(store, lease.firstGeneration).reason === UP_FOR_ALL;
}

/** One process's hold on the lease. Each handoff within it begins a new generation. */
export class HeldLease {
  readonly store: LeasedStore;
  /** The last renewal by `renewWith` did not get through. A pass finds out why. */
  isRenewalFailing = false;
  private stopRenewing: () => void;
  private renewEvery = RENEW_EVERY;

  /** Takes the lease if it is free. `seatAfter` chooses the new generation's seat, given the last one's. */
  static take(
    store: Store,
    command: string,
    seatAfter = (last: string | null) => last,
    reason = command,
  ): HeldLease | null {
    // Check before taking the write lock, because a paused holder may be holding that lock.
    if (liveLease(store)) return null;
    const lease = store.write(() => {
      if (liveLease(store)) return null;
      const last = getLease(store);
      const generation = nextGeneration(store);
      const seat = seatAfter(last?.seat ?? null);
      const next: Lease = {
        generation,
        seat,
        servedModel: null,
        reason,
        briefing: null,
        startedAt: store.clock.now(),
        holder: randomUUID(),
        process: thisProcess(),
        command,
        firstGeneration: generation,
        expiresAt: store.clock.real() + LEASE_LIFETIME,
      };
      if (last && last.expiresAt !== null) record(store, { type: 'lease.lapsed', generation: last.generation });
      putLease(store, next);
      record(store, { type: 'lease.taken', generation, seat, reason });
      return next;
    });
    return lease && new HeldLease(store, lease);
  }

  private constructor(
    store: Store,
    private lease: Lease,
  ) {
    // Expiry is not checked. If the lease expired and nobody took it, this holder can still use it safely.
    this.store = new LeasedStore(store, () => {
      const now = getLease(store);
      if (now?.holder === lease.holder && now.generation === this.generation && now.expiresAt !== null) return;
      throw new StewardError('lease-lost', `Generation ${this.generation} no longer holds the lease, and has stopped.`);
    });
    this.stopRenewing = OWN_TIMERS.every(RENEW_EVERY, () => this.renew());
  }

  /** From now on it renews along with the other leases of this process, and as cheaply as it can. */
  renewWith(timers: Timers): void {
    const extend = leaseExtender(this.store, this.lease.holder);
    this.stopRenewing();
    this.renewEvery = SHARED_RENEW_EVERY;
    const renew = (): void => {
      try {
        this.isRenewalFailing = !extend(this.nextExpiry());
      } catch {
        this.isRenewalFailing = true;
      }
    };
    renew();
    this.stopRenewing = timers.every(this.renewEvery, renew);
  }

  private nextExpiry(): number {
    return this.store.clock.real() + this.renewEvery + GRACE;
  }

  get generation(): number {
    return this.lease.generation;
  }

  get firstGeneration(): number {
    return this.lease.firstGeneration;
  }

  /** Begins the next generation, in one transaction with `alongside`. The write itself checks that this generation still holds the lease. */
  transfer(to: Omit<Generation, 'generation' | 'startedAt'>, alongside: (generation: number) => void): void {
    const { store, lease } = this;
    const times = { startedAt: store.clock.now(), expiresAt: this.nextExpiry() };
    const next = { ...lease, ...to, ...times, generation: lease.generation + 1 };
    store.write(() => {
      putLease(store, next);
      alongside(next.generation);
    });
    this.lease = next;
  }

  /** Throws if the lease is lost. After sleep or a change of the clock, it renews at once and does not wait for the timer. */
  keep(): void {
    const lease = getLease(this.store);
    const left = (lease?.expiresAt ?? 0) - this.store.clock.real();
    if (lease?.generation === this.generation && left > this.renewEvery && left <= this.renewEvery + GRACE) return;
    setLeaseExpiry(this.store, this.nextExpiry());
  }

  /** A renewal that fails for any other cause than a lost lease is simply tried again at the next tick. */
  renew(): void {
    try {
      setLeaseExpiry(this.store, this.nextExpiry());
    } catch (error) {
      if (codeOf(error) === 'lease-lost') this.stopRenewing();
    }
  }

  release(): void {
    this.stopRenewing();
    try {
      this.store.write(() => {
        setLeaseExpiry(this.store, null);
        record(this.store, { type: 'lease.released', generation: this.generation });
      });
    } catch {
      // Either another process has the lease, or the store cannot be written and the lease will lapse by itself.
    }
  }
}
