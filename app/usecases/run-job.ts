import { setTimeout as delay } from 'node:timers/promises';
import { NAME, NAME_HELP } from '../../core/config/fields.js';
import type { JobConfig } from '../../core/config/jobs.js';
import { ringDoorbell } from '../../core/doorbell.js';
import { messageOf, StewardError } from '../../core/errors.js';
import type { ProcessOptions } from '../../core/process/run.js';
import { runProcess } from '../../core/process/run.js';
import { NO_PROGRESS, type Progress } from '../../core/progress.js';
import { sayEnding } from '../../core/records/receipt.js';
import type { Slot } from '../../core/records/slot.js';
import { DAY, SECOND } from '../../core/time/duration.js';
import { canAcceptRun } from '../../jobs/schedule/plan.js';
import { wrapJob } from '../../orchestrator/dispatch/wrapped-job.js';
import { liveLease } from '../../orchestrator/runtime/lease.js';
import { sendNoticesIfNoHolder } from '../../orchestrator/runtime/send-notices.js';
import { whyStoreIsLost } from '../../store/folder/lost.js';
import { haltedAt } from '../../store/halt.js';
import { configuredJob } from '../../store/jobs.js';
import { addSlot, endSlot, getSlot, openSlots } from '../../store/slots.js';
import type { Store } from '../../store/store.js';
import { servicesFor } from '../services.js';
import type { Session } from '../session.js';
import type { SlotDetails } from './details.js';
import { slotDetails } from './details.js';
import { resolveJob } from './jobs.js';
import { notifyIfStoreLost } from './lost-store.js';

/** How long a run is left to `up` alone, and how often its end is looked for in that time. */
const SHORT_RUN = SECOND;
const POLL_EVERY_MS = 5;

/** Runs a job now, and waits for it. */
export async function runJobNow(
  session: Session,
  name: string,
  progress: Progress,
  signal: AbortSignal,
): Promise<SlotDetails> {
  const { id } = queueRun(session, name);
  await runToEnd(session, id, progress, signal);
  return detailsOf(session.read().store, id);
}

export interface StartedJob {
  slot: SlotDetails;
  /** Waits until this run is over. */
  waitForEnd(): Promise<SlotDetails>;
  /** Settles later than that if the run took the lease, since it then also runs what others ask for meanwhile. */
  task: Promise<void>;
}

/** Queues a run of a job, or throws if it cannot run. */
export function startJob(session: Session, name: string, signal: AbortSignal): StartedJob {
  const { id } = queueRun(session, name);
  const { store, workspace } = session.write();
  ringDoorbell(workspace.doorbell);
  let onEnded = (): void => {};
  const endedHere = new Promise<void>((resolve) => {
    onEnded = resolve;
  });
  const run = async (): Promise<void> => {
    if (!(await endsSoonUnderUp(store, id, signal))) await runToEnd(session, id, NO_PROGRESS, signal, onEnded);
  };
  const slot = detailsOf(store, id);
  const task = run();
  return { slot, task, waitForEnd: () => Promise.race([endedHere, task]).then(() => detailsOf(store, id)) };
}

function detailsOf(store: Store, slot: string): SlotDetails {
  return slotDetails(store, getSlot(store, slot));
}

function queueRun(session: Session, name: string): Slot {
  const { config: job } = resolveJob(session.read().store, session.config, name);
  if ((job.run ?? job.brief) === undefined)
    throw new StewardError('usage', `${name} has no "run". Start it with "steward job wrap ${name} -- COMMAND".`);
  const { store } = session.write();
  return store.write(() => manualSlot(store, name, job));
}

/** `up` starts every slot without being asked. To ask it takes four commits, which is more than a short run takes. */
async function endsSoonUnderUp(store: Store, slot: string, signal: AbortSignal): Promise<boolean> {
  if (liveLease(store)?.command !== 'up') return false;
  for (let waited = 0; waited < SHORT_RUN && !signal.aborted; waited += POLL_EVERY_MS) {
    await delay(POLL_EVERY_MS);
    const { state } = getSlot(store, slot);
    if (state !== 'waiting' && state !== 'running') return true;
  }
  return false;
}

/**
 * Has the lease holder run the slot, or takes the lease to do so, and then calls `onEnded` before it finishes the work of
 * others. A slot that cannot be begun is skipped.
 */
async function runToEnd(
  session: Session,
  slot: string,
  progress: Progress,
  signal: AbortSignal,
  onEnded?: () => void,
): Promise<void> {
  const opened = session.write();
  const { store } = opened;
  const skipIfNotBegun = (why: string): void =>
    store.write(() => {
      if (getSlot(store, slot).state === 'waiting') endSlot(store, slot, 'skipped', why);
    });
  try {
    // Loaded lazily, so that `wrapCommand`, which cron runs, does not load the orchestrator.
    const [{ runWithWorkers }, { runSlots }] = await Promise.all([
      import('../../orchestrator/runtime/run-with-workers.js'),
      import('../../orchestrator/runtime/run-work.js'),
    ]);
    await runWithWorkers(opened, { kind: 'job run', slot }, servicesFor(session), progress, signal, (handler) =>
      runSlots(handler.orchestrator, progress, slot).then(onEnded),
    );
  } catch (error) {
    if (!signal.aborted) skipIfNotBegun(`it could not be started: ${messageOf(error)}`);
    throw error;
  } finally {
    skipIfNotBegun('the command that asked for it was ended');
  }
}

function manualSlot(store: Store, name: string, job: JobConfig): Slot {
  if (haltedAt(store) !== null) throw new StewardError('refused', 'Steward is stopped. Run "steward resume" first.');
  const open = openSlots(store).filter((slot) => slot.job === name);
  const hasHolder = liveLease(store) !== null;
  // If an answer to a card has already queued a run, that run is used.
  const waiting = open.find((slot) => slot.state === 'waiting' && slot.origin === 'manual');
  if (waiting && !hasHolder) return waiting;
  // Without a lease holder, a slot marked as running belongs to a dead process and will be cleared.
  if (hasHolder && !canAcceptRun(job, open)) throw new StewardError('refused', `${name} is running already.`);
  return addSlot(store, { job: name, at: store.clock.now(), origin: 'manual', late: false });
}

/** Runs a command that another scheduler started, and records and gates it as a job. */
export async function wrapCommand(
  session: Session,
  name: string,
  command: Pick<ProcessOptions, 'argv' | 'echo' | 'env'>,
  progress: Progress,
  signal: AbortSignal,
): Promise<SlotDetails> {
  if (!NAME.test(name)) throw new StewardError('usage', `A job's name ${NAME_HELP}.`);
  if (session.configError === null && configuredJob(session.config, name)?.kind === 'change')
    throw new StewardError(
      'usage',
      `${name} is a chore, which runs in a checkout of its own. Use "steward job run ${name}".`,
    );
  await notifyIfStoreLost(session, progress, signal);
  const loss = whyStoreIsLost(session.workspace);
  if (loss) {
    // Steward's trouble must not stop a command that cron would have run without it.
    const { ending } = await runProcess({
      ...command,
      cwd: process.cwd(),
      leaveBackground: true,
      timeoutMs: DAY,
      signal,
    });
    throw new StewardError('store-unavailable', `${name} ${sayEnding(ending)}, which could not be recorded. ${loss}`);
  }
  const { store, config } = session.write();
  const configFault = session.configError?.message ?? null;
  const { id } = await wrapJob(store, config, name, command, configFault, signal);
  if (configFault === null) await sendNoticesIfNoHolder(store, config, signal);
  return slotDetails(store, getSlot(store, id));
}
