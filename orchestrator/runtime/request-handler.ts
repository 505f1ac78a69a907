import type { Session } from '../../app/session.js';
import { messageOf, StewardError } from '../../core/errors.js';
import { isDead } from '../../core/process/identity.js';
import type { Progress } from '../../core/progress.js';
import type { HolderReply, HolderRequest } from '../../core/records/holder-request.js';
import { attemptsIn } from '../../store/attempts.js';
import {
  listHolderRequests,
  removeHolderRequest,
  replyToHolderRequest,
  takeHolderRequest,
} from '../../store/holder-requests.js';
import { START_NOTHING } from '../dispatch/scope.js';
import type { NightPlan } from '../night/due.js';
import type { Night } from '../night/night.js';
import { publishIfDue } from '../night/publishing-due.js';
import { sweep } from '../night/sweep.js';
import { runErrand } from './holder-request.js';
import type { HeldLease } from './lease.js';
import { Orchestrator } from './orchestrator.js';
import { handOff } from './requested-handoff.js';
import { tick } from './tick.js';
import { workOnMerges, workOnSlots, workOnSubmissions } from './wait-for-work.js';

type Answerable = Exclude<HolderRequest, { kind: 'stand in' }>;

/** Where a holder takes errands from other processes. */
export class RequestHandler {
  open = true;
  private readonly inHand = new Set<Promise<unknown>>();
  private nightRunning = false;

  constructor(
    readonly shift: Orchestrator,
    private readonly progress: Progress,
  ) {
    shift.duties.push(() => this.attend());
  }

  get clear(): boolean {
    return this.inHand.size === 0 && !this.nightRunning;
  }

  get hasNight(): boolean {
    return this.nightRunning;
  }

  /** The report and the voice are loaded only now, so that an `up` that waits for the night stays small. */
  night(plan: NightPlan): Promise<Night> {
    this.nightRunning = true;
    const running = import('../night/night.js').then(({ night }) => night(this.shift, plan, this.progress));
    return this.hold(
      running.finally(() => {
        this.nightRunning = false;
      }),
    );
  }

  publish(watched: readonly string[]): Promise<{ unread: string[]; faults: string[] }> {
    const { shift, progress } = this;
    return this.hold(
      import('../night/publishing.js').then(({ publish }) => publish(shift.session, progress, shift.signal, watched)),
    );
  }

  /** Waits for what is in hand, which ends promptly once the shift has. */
  async settled(): Promise<void> {
    await Promise.allSettled(this.inHand);
  }

  private hold<Result>(work: Promise<Result>): Promise<Result> {
    const held = work.finally(() => {
      this.inHand.delete(held);
      this.shift.wake();
    });
    this.inHand.add(held);
    return held;
  }

  private attend(): void {
    const { store, generation } = this.shift.tenure;
    for (const { id, errand, asker, generation: taker } of listHolderRequests(store)) {
      if (isDead(asker)) removeHolderRequest(store, id);
      else if (
        errand.kind === 'stand in' ||
        taker !== null ||
        !this.open ||
        (errand.kind === 'night' && this.nightRunning)
      )
        continue;
      // If the reply cannot be written, the lease is lost or about to lapse, and the asker starts over.
      else if (takeHolderRequest(store, id, generation)) this.hold(this.answer(id, errand)).catch(() => {});
    }
  }

  private async answer(id: string, errand: Answerable): Promise<void> {
    const reply = await this.perform(errand).then(
      (result): HolderReply<unknown> => ({ result: result ?? null }),
      (error) =>
        ({
          error: { code: error instanceof StewardError ? error.code : 'unavailable', message: messageOf(error) },
        }) as const,
    );
    if (!this.shift.signal.aborted || 'result' in reply) replyToHolderRequest(this.shift.tenure.store, id, reply);
  }

  private perform(errand: Answerable): Promise<unknown> {
    const { shift, progress } = this;
    switch (errand.kind) {
      case 'night':
        return this.night({ until: errand.until });
      case 'tick':
        return tick(shift, progress);
      case 'merge':
        return workOnMerges(shift, progress);
      case 'job run':
        return workOnSlots(shift, progress, errand.slot);
      case 'lease handoff':
        return handOff(shift, errand.to, errand.reason, progress);
      case 'submit':
        return workOnSubmissions(shift, errand.commission, progress);
      case 'publish':
        return publishIfDue(shift.session, progress, shift.signal);
      case 'report build':
        return import('../night/report.js').then(({ reportDay }) =>
          reportDay(shift.session, errand.at, progress, shift.signal),
        );
      case 'report issue':
        return import('../night/publishing.js').then(({ issue }) =>
          issue(shift.session, [errand.report], progress, shift.signal),
        );
      case 'sweep':
        return sweep(shift.session, errand.only, progress, shift.signal);
    }
  }
}

/** `runErrand`, for an errand that needs workers. A process that has to start them sees their work out before it goes. */
export function runWithWorkers<Result>(
  session: Session,
  errand: HolderRequest,
  progress: Progress,
  signal: AbortSignal,
  perform: (desk: RequestHandler) => Promise<Result>,
): Promise<Result> {
  return runErrand(session, errand, progress, signal, async (tenure: HeldLease) => {
    const shift = await Orchestrator.open(session, tenure, progress);
    const desk = new RequestHandler(shift, progress);
    const interrupt = (): void => shift.interrupt();
    signal.addEventListener('abort', interrupt);
    if (signal.aborted) interrupt();
    try {
      let done = false;
      const isAwaited = (): boolean =>
        !done && listHolderRequests(tenure.store).some((asked) => asked.errand.kind === 'stand in');
      // If the shift ends, `perform` says so.
      shift
        .until(
          () => done,
          () => (isAwaited() ? { schedules: 'fire', commissions: 'urgent' } : START_NOTHING),
        )
        .catch(() => {});
      const result = await perform(desk).finally(() => {
        done = true;
      });
      await shift.until(() => {
        desk.open = !(
          desk.clear &&
          shift.idle &&
          (shift.fault !== null || attemptsIn(tenure.store, 'finished').length === 0)
        );
        return !desk.open;
      });
      // A night and a tick have just tried for themselves.
      if (errand.kind !== 'night' && errand.kind !== 'tick') await shift.outbox.flush(session.config, shift.signal);
      return result;
    } finally {
      signal.removeEventListener('abort', interrupt);
      await shift.close();
      await desk.settled();
    }
  });
}
