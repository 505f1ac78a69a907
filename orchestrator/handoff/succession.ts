import type { Config } from '../../core/config/schema.js';
import { type SeatConfig, seatNamed } from '../../core/config/seats.js';
import type { Handoff } from '../../core/records/handoff.js';
import { MINUTE } from '../../core/time/duration.js';
import { lastEventId, record } from '../../store/events.js';
import { pendingHandoff } from '../../store/handoffs.js';
import { getLease, markProved } from '../../store/lease.js';
import { settleLostCalls } from '../budget/own-call.js';
import { noteSeatWorks, restSeat } from '../budget/rest.js';
import { standingOf } from '../budget/standing.js';
import type { Scope } from '../dispatch/scope.js';
import type { HeldLease } from '../runtime/lease.js';
import { watchBands } from './bands.js';
import { proveSeat } from './proof.js';
import { brief, seatSuccessor, transfer } from './steps.js';
import { isProved, whyNotHolder } from './successor.js';

/** Keeps the lease on a seat that is fit and proved. A proof runs beside the passes, so that it holds up no job. */
export class Succession {
  private proving: Promise<void> | null = null;
  private readonly closing = new AbortController();
  /** No handoff begins before this is so: a night first has to find out whether there is work to prove a successor for. */
  private dispatching = false;
  /** Bands move only with an event, the clock or the configuration. */
  private watched: { moment: string; config: Config } | null = null;

  constructor(
    private readonly lease: HeldLease,
    private readonly wake: () => void,
  ) {}

  get busy(): boolean {
    return this.proving !== null;
  }

  /** `hasWork` says whether work for the lease's seat waits within a scope. Until some does, no proof is paid for. */
  run(config: Config, scope: Scope, hasWork: (scope: Scope) => boolean): void {
    this.dispatching ||= scope !== 'none';
    if (this.proving) return;
    const { store } = this.lease;
    settleLostCalls(store);
    for (;;) {
      if (this.dispatching) this.watch(config);
      const handoff = pendingHandoff(store);
      if (!handoff || handoff.state === 'scheduled') break;
      if (!this.advance(config, handoff, () => hasWork('all'))) return;
    }
    const lease = getLease(store);
    const seat = seatNamed(config, lease?.seat ?? null);
    if (lease?.seat && seat && !isProved(lease, seat) && hasWork(scope))
      this.prove(config, lease.seat, seat, (served) => markProved(store, served));
  }

  async close(): Promise<void> {
    this.closing.abort();
    await this.proving;
  }

  private watch(config: Config): void {
    const { store } = this.lease;
    const moment = `${lastEventId(store)} ${Math.floor(store.clock.now() / MINUTE)}`;
    if (moment !== this.watched?.moment || config !== this.watched.config) watchBands(store, config);
    this.watched = { moment, config };
  }

  /** Takes the next step. False if that is a proof, which ends later. */
  private advance(config: Config, handoff: Handoff, isWanted: () => boolean): boolean {
    const { lease } = this;
    const { store } = lease;
    const { state, successor, trigger } = handoff;
    const seat = seatNamed(config, successor);
    const isUnfit =
      successor !== null && (!seat || whyNotHolder(config, standingOf(store, config, successor, seat)) !== null);

    if (state === 'stopped' || (state === 'briefed' && isUnfit)) brief(lease, config, handoff);
    else if (state === 'proven') transfer(lease, config, handoff);
    else if (successor === null || !seat || (trigger !== 'author' && !isWanted())) seatSuccessor(store, handoff, null);
    else this.prove(config, successor, seat, (served) => seatSuccessor(store, handoff, served));
    return this.proving === null;
  }

  private prove(config: Config, name: string, seat: SeatConfig, proved: (servedModel: string) => void): void {
    const { store } = this.lease;
    this.proving = proveSeat(store, config, name, seat, this.closing.signal)
      .then((proof) => {
        if (proof.kind === 'undecided') return;
        store.write(() => {
          if (proof.kind === 'failed') return restSeat(store, config, name, proof.rest);
          record(store, { type: 'seat.proved', seat: name, servedModel: proof.servedModel });
          noteSeatWorks(store, name);
          proved(proof.servedModel);
        });
        this.wake();
      })
      // The lease is lost or the store cannot be written. The next pass meets the same, and reports it.
      .catch(() => {})
      .finally(() => {
        this.proving = null;
      });
  }
}
