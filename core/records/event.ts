import { z } from 'zod';
import { ActionState } from './action.js';
import { Arrival } from './arrival.js';
import { Fetch, Standing } from './base.js';
import { ChangeSubject, CheckbackResult } from './change.js';
import { ClockJump } from './clock-jump.js';
import { Backlog, DetectorRun } from './finding.js';
import { DrillResult } from './guard.js';
import { CheckHealth, SeenBase } from './health.js';
import { ImportCounts, ITEM_STATES, MovedBy } from './item.js';
import { MorningTold, NightNews } from './morning.js';
import { PULL_REQUEST_STATES } from './pull-request.js';
import { Destination } from './push.js';
import { Correction, ReportKind } from './report.js';
import { RulingChannel, RulingEnd, Warrant } from './ruling.js';
import { Cooldown } from './seat.js';
import { SlotOrigin, SlotResult } from './slot.js';
import { BASES, Spend } from './spend.js';
import { TrialVerdict } from './trial.js';
import { RequestKind, TurnWait } from './turn.js';
import { VerdictResult } from './verdict.js';

export const NightStep = z.enum([
  'sources',
  'autopilot',
  'health',
  'work',
  'waiting-changes',
  'diagnosis',
  'publishing',
  'drills',
  'sweep',
  'day-report',
  'report',
  'narration',
  'announcement',
  'export',
  'retention',
]);
export type NightStep = z.infer<typeof NightStep>;

export const QueueKind = z.enum(['redis', 'embedded']);
export type QueueKind = z.infer<typeof QueueKind>;

/**
 * A problem in Steward itself that lasts until it is fixed. `pass` is the orchestrator's loop, and `rota` is the scheduled
 * night or publishing run.
 */
export const TroubleKind = z.enum(['config', 'redis', 'pass', 'heartbeat', 'workers', 'rota', 'updated', 'clock']);
export type TroubleKind = z.infer<typeof TroubleKind>;

/**
 * Every type of event, with the schema of its data. Each schema is built on first use, because a command reads only a
 * few types and building all of them would slow its start.
 */
const EVENT_DATA = {
  'lease.taken': () => z.object({ generation: z.number(), seat: z.string().nullable(), reason: z.string() }),
  /** The lease holder died or stopped renewing the lease, and another process is taking over. */
  'lease.lapsed': () => z.object({ generation: z.number() }),
  'lease.released': () => z.object({ generation: z.number() }),
  'handoff.scheduled': () => z.object({ handoff: z.string(), from: z.string().nullable(), reason: z.string() }),
  'handoff.stopped': () =>
    z.object({ handoff: z.string(), from: z.string().nullable(), reason: z.string(), inFlight: z.array(z.string()) }),
  'handoff.briefed': () => z.object({ handoff: z.string(), successor: z.string().nullable() }),
  'handoff.proven': () =>
    z.object({ handoff: z.string(), successor: z.string().nullable(), servedModel: z.string().nullable() }),
  'handoff.transferred': () =>
    z.object({
      handoff: z.string(),
      from: z.string().nullable(),
      successor: z.string().nullable(),
      generation: z.number(),
    }),
  'handoff.dropped': () => z.object({ handoff: z.string(), cause: z.string() }),
  'seat.alerted': () => z.object({ seat: z.string(), percent: z.number(), resetsAt: z.number().nullable() }),
  /** The lease's seat has reached the usage at which Steward hands off, or its provider's quota is used up. */
  'seat.spent': () => z.object({ seat: z.string(), percent: z.number() }),
  'seat.measured': () => z.object({ seat: z.string(), percent: z.number(), overage: z.boolean() }),
  /** The seats whose agents are idle. Recorded when the list changes while spare work is waiting. */
  'pace.read': () => z.object({ idle: z.array(z.string()) }),
  'seat.proved': () => z.object({ seat: z.string(), servedModel: z.string() }),
  'seat.rested': () => Cooldown.extend({ seat: z.string() }),
  'seat.woken': () => z.object({ seat: z.string() }),
  'spend.reserved': () => Spend.extend({ seat: z.string(), purpose: z.string() }),
  'spend.settled': () => Spend.extend({ seat: z.string(), purpose: z.string(), basis: z.enum(BASES) }),
  /** A wait for other workspaces has ended. */
  'turn.waited': () => TurnWait.extend({ kind: RequestKind, ms: z.number() }),
  'night.started': () => z.object({ generation: z.number() }),
  /** `dueAt` is the end of the night's scheduled window. */
  'night.late': () => z.object({ dueAt: z.number(), worked: z.boolean() }),
  'night.finished': () => z.object({ generation: z.number() }),
  'step.failed': () => z.object({ step: NightStep, cause: z.string() }),
  'queue.opened': () => z.object({ queue: QueueKind }),
  'up.started': () => z.object({ generation: z.number() }),
  'config.reloaded': () => z.object({ keys: z.string() }),
  'trouble.began': () => z.object({ kind: TroubleKind, cause: z.string() }),
  'trouble.ended': () => z.object({ kind: TroubleKind }),
  /** `recalled` is the number of attempts that were asked to stop. */
  'dispatch.stopped': () => z.object({ recalled: z.number() }),
  // Without this annotation, zod infers a type that forbids the event's own `type`, `id` and `at`.
  'dispatch.resumed': (): z.ZodType<object, object> => z.object({}),
  /** An `errand` is a request to the lease holder. */
  'errand.asked': () => z.object({ errand: z.string(), kind: z.string() }),
  'errand.taken': () => z.object({ errand: z.string(), generation: z.number() }),
  /** `room` is how many attempts the worker can run at once. */
  'worker.joined': () => z.object({ machine: z.string(), pid: z.number(), room: z.number() }),
  'awake.unavailable': () => z.object({ cause: z.string() }),
  'job.loaded': () => z.object({ job: z.string(), schedule: z.string().nullable() }),
  'job.paused': () => z.object({ job: z.string() }),
  'job.resumed': () => z.object({ job: z.string() }),
  'slot.due': () => z.object({ job: z.string(), slot: z.string(), origin: SlotOrigin, late: z.boolean() }),
  'slot.ended': () => z.object({ job: z.string(), slot: z.string(), result: SlotResult, note: z.string().nullable() }),
  'notice.queued': () => z.object({ notice: z.string(), channel: z.string(), title: z.string() }),
  'notice.claimed': () => z.object({ key: z.string(), workspace: z.string() }),
  'notice.failed': () => z.object({ notice: z.string(), channel: z.string(), cause: z.string() }),
  'notice.sent': () => z.object({ notice: z.string(), channel: z.string(), tries: z.number() }),
  'notice.abandoned': () => z.object({ notice: z.string(), channel: z.string(), cause: z.string() }),
  'retention.ran': () => z.object({ audio: z.number(), branches: z.number(), checkouts: z.number() }),
  'store.restored': () => z.object({ from: z.string() }),
  'clock.jumped': () => ClockJump,
  /** The author said how much of its budgets a seat had used, where that was unknown. */
  'spend.stated': () => z.object({ seat: z.string(), percent: z.number() }),
  'source.read': () => ImportCounts.extend({ source: z.string(), warnings: z.array(z.string()) }),
  'source.written': () => z.object({ source: z.string(), file: z.string(), items: z.number() }),
  'source.unwritable': () => z.object({ source: z.string(), cause: z.string() }),
  'source.unavailable': () => z.object({ source: z.string(), cause: z.string() }),
  'source.forgotten': () => z.object({ source: z.string() }),
  'watch.read': () => z.object({ examined: z.number(), staged: z.number(), blank: z.number(), unreadable: z.number() }),
  'history.read': () => z.object({ commits: z.number(), signals: z.number() }),
  'commits.arrived': () => Arrival,
  /** New rows in a source that had been read before. Those in `closed` were already done. */
  'items.found': () => z.object({ opened: z.array(z.string()), closed: z.array(z.string()) }),
  'item.added': () => z.object({ item: z.string(), title: z.string() }),
  'item.noted': () => z.object({ item: z.string() }),
  'item.moved': () => z.object({ item: z.string(), from: z.enum(ITEM_STATES), to: z.enum(ITEM_STATES), by: MovedBy }),
  'commission.added': () => z.object({ commission: z.string(), title: z.string() }),
  'commission.requeued': () => z.object({ commission: z.string() }),
  /** The commission's work is taken back. */
  'commission.recalled': () => z.object({ commission: z.string(), cause: z.string() }),
  'commission.cancelled': () => z.object({ commission: z.string(), cause: z.string() }),
  'attempt.queued': () => z.object({ attempt: z.string() }),
  'attempt.started': () => z.object({ attempt: z.string() }),
  'attempt.finished': () => z.object({ attempt: z.string() }),
  /** The attempt was asked to stop. */
  'attempt.recalled': () => z.object({ attempt: z.string(), cause: z.string() }),
  'attempt.stopped': () => z.object({ attempt: z.string(), cause: z.string() }),
  /** The attempt's work is kept, and the next attempt continues from it. */
  'attempt.paused': () => z.object({ attempt: z.string(), cause: z.string(), cutOff: z.boolean() }),
  'attempt.lost': () => z.object({ attempt: z.string(), cause: z.string() }),
  'attempt.judged': () => z.object({ attempt: z.string(), verdict: VerdictResult }),
  /** Another model answered instead of the requested model. */
  'integrity.offence': () =>
    z.object({
      attempt: z.string(),
      requested: z.string(),
      servedAs: z.array(z.string()).optional(),
      served: z.array(z.string()),
    }),
  'integrity.reconciled': () =>
    z.object({ attempt: z.string(), substituted: z.string(), agree: z.boolean(), comparison: z.string() }),
  /** Steward chose the model with the best record among those that the commission allows. */
  'model.chosen': () => z.object({ attempt: z.string(), model: z.string(), records: z.string() }),
  'failure.seen': () => z.object({ attempt: z.string(), commission: z.string(), signature: z.string() }),
  'trial.registered': () => z.object({ trial: z.string(), name: z.string(), prediction: z.string() }),
  'trial.corrected': () => z.object({ trial: z.string(), voids: z.string().nullable() }),
  'trial.ended': () =>
    z.object({ trial: z.string(), name: z.string(), verdict: TrialVerdict, finding: z.string(), report: z.string() }),
  /** The base, or the checks to run on it, differ from what was last recorded. */
  'base.seen': () => SeenBase,
  'base.fetched': () => Fetch,
  'base.compared': () => Standing,
  'base.checked': () => CheckHealth,
  /** The search for a first bad commit went on. */
  'base.bisected': () => CheckHealth,
  'drill.ran': () => DrillResult,
  'detector.ran': () => DetectorRun,
  'finding.snoozed': () => z.object({ finding: z.string(), until: z.number() }),
  /** `basis` is a digest of the candidates, so that the same candidates are not sent to a model twice. */
  'plan.made': () => z.object({ basis: z.string(), by: z.enum(['model', 'rules']), cause: z.string().nullable() }),
  'change.recorded': () =>
    z.object({
      change: z.string(),
      kind: z.literal(ChangeSubject.options.map(({ shape }) => shape.kind.value)),
      text: z.string(),
    }),
  'change.checked': () => z.object({ change: z.string(), days: z.number(), result: CheckbackResult.shape.result }),
  /** A change that had drifted was found to be fixed. */
  'change.mended': () => z.object({ change: z.string() }),
  'drain.ran': () =>
    z.object({ carded: z.number(), queued: z.number(), commissioned: z.number(), snoozed: z.number() }),
  'backlog.counted': () => Backlog,
  'card.opened': () => z.object({ card: z.string(), question: z.string() }),
  'card.narrowed': () => z.object({ card: z.string(), rows: z.number() }),
  'card.withdrawn': () => z.object({ card: z.string(), cause: z.string() }),
  'card.repeated': () => z.object({ card: z.string(), count: z.number() }),
  'card.retracted': () => z.object({ card: z.string() }),
  'card.reopened': () => z.object({ card: z.string(), cause: z.string() }),
  'card.answered': () => z.object({ card: z.string(), ruling: z.string(), choice: z.string(), by: Warrant }),
  /** An answered question was asked again. The asker got the ruling, and no card was opened. */
  'card.spared': () => z.object({ ruling: z.string(), question: z.string() }),
  'ruling.made': () => z.object({ ruling: z.string(), by: Warrant, channel: RulingChannel, text: z.string() }),
  'ruling.enacted': () =>
    z.object({
      ruling: z.string(),
      card: z.string().nullable(),
      move: z.string().nullable(),
      moved: z.number(),
      left: z.number(),
      did: z.string(),
    }),
  'ruling.ended': () => z.object({ ruling: z.string(), how: RulingEnd.shape.how, note: z.string().nullable() }),
  /** `did` is what undoing or vetoing the ruling took back, in words. */
  'ruling.undone': () => z.object({ ruling: z.string(), did: z.string() }),
  'ruling.pinned': () => z.object({ ruling: z.string(), pinned: z.boolean() }),
  /** `name` is whose rulings they are. A sync that moves nothing, to the same place as the last, is not recorded. */
  'ruling.synced': () =>
    z.object({ remote: z.string(), address: z.string(), name: z.string(), sent: z.number(), received: z.number() }),
  'clause.ratified': () => z.object({ clause: z.string(), title: z.string(), hash: z.string() }),
  'clause.repealed': () => z.object({ clause: z.string(), title: z.string() }),
  'mandate.granted': () => z.object({ mandate: z.string(), topics: z.string(), until: z.number() }),
  'mandate.revoked': () => z.object({ mandate: z.string() }),
  /** The stand-in left the card for the author to answer. */
  'stand-in.left': () => z.object({ card: z.string(), mandate: z.string(), cause: z.string() }),
  /** A waiting change no longer merges with its base. `isRerun` is true if its command is being run again. */
  'merge.stale': () =>
    z.object({ commission: z.string(), attempt: z.string(), cause: z.string(), isRerun: z.boolean() }),
  /** The number of waiting changes that a night did not get to check against their base. */
  'merge.unchecked': () => z.object({ withheld: z.number() }),
  /** Where waiting changes would be published. Recorded when that changes. */
  'destinations.seen': () => z.object({ destinations: z.array(Destination) }),
  /** `by` is the ruling or the clause that orders it. */
  'push.intended': () => z.object({ commission: z.string(), by: z.string() }),
  'push.sent': () => z.object({ commission: z.string(), remote: z.string(), branch: z.string(), commit: z.string() }),
  /** `url` is the pull request's. It is null if there is no forge. */
  'push.published': () => z.object({ commission: z.string(), url: z.string().nullable() }),
  'push.delayed': () => z.object({ commission: z.string(), cause: z.string() }),
  'push.refused': () => z.object({ commission: z.string(), cause: z.string() }),
  'merge.intended': () => z.object({ merge: z.string(), commission: z.string(), forced: z.boolean() }),
  /** These merges were checked together, on the tree of the last. `runs` is how many times a check was run for that. */
  'merge.checked': () => z.object({ merges: z.array(z.string()), runs: z.number() }),
  'merge.built': () => z.object({ merge: z.string(), from: z.string(), to: z.string() }),
  'merge.done': () =>
    z.object({ merge: z.string(), commission: z.string(), branch: z.string(), tip: z.string(), forced: z.boolean() }),
  'merge.undone': () => z.object({ merge: z.string(), commission: z.string(), branch: z.string() }),
  /** A merge could not be taken back. `card` offers to revert it. */
  'merge.kept': () => z.object({ merge: z.string(), cause: z.string(), card: z.string().nullable() }),
  'merge.refused': () => z.object({ merge: z.string(), commission: z.string(), cause: z.string() }),
  /** A pull request was merged, closed or reopened. `note` is what the author should know besides, and may be empty. */
  /** A pull request that a restored store did not know of was found on the forge. */
  'pull-request.found': () => z.object({ commission: z.string(), url: z.string() }),
  'pull-request.moved': () => z.object({ commission: z.string(), to: z.enum(PULL_REQUEST_STATES), note: z.string() }),
  'action.started': () => z.object({ run: z.string(), action: z.string(), target: z.string() }),
  'action.ended': () =>
    z.object({
      run: z.string(),
      action: z.string(),
      target: z.string(),
      result: ActionState,
      cause: z.string().nullable(),
    }),
  /** `refused` lists the sections that fell back to the plain wording. `cause` says why no prose was written at all. */
  'prose.written': () =>
    z.object({
      model: z.string().nullable(),
      kept: z.array(z.string()),
      refused: z.array(z.string()),
      cause: z.string().nullable(),
    }),
  'report.staged': () => z.object({ report: z.string(), kind: ReportKind, title: z.string() }),
  /** The keys of what a night's report told, so that the next one does not tell it again. */
  'news.told': () => z.object({ keys: z.array(z.string()) }),
  'news.kept': () => NightNews,
  'morning.written': () => MorningTold,
  'report.corrected': () => z.object({ report: z.string(), by: Correction.shape.by }),
  /** The report was narrated. `fallback` says why the installed neural voice was not the one that spoke. */
  'report.voiced': () =>
    z.object({
      report: z.string(),
      seconds: z.number(),
      voice: z.string().optional(),
      fallback: z.string().optional(),
    }),
  'report.announced': () => z.object({ report: z.string() }),
  'report.read': () => z.object({ report: z.string() }),
};

export type EventType = keyof typeof EVENT_DATA;
type EventData = { [Type in EventType]: z.infer<ReturnType<(typeof EVENT_DATA)[Type]>> };
export type EventBody = { [Type in EventType]: { type: Type } & EventData[Type] }[EventType];
export type EventOf<Type extends EventType> = { [T in Type]: { id: number; at: number; type: T } & EventData[T] }[Type];
export type Event = EventOf<EventType>;

type EventSchemas = { [Type in EventType]: z.ZodType<EventData[Type], EventData[Type]> };

const schemaBuilders: { [Type in EventType]: () => EventSchemas[Type] } = EVENT_DATA;
const builtSchemas: Partial<EventSchemas> = {};

export function isEventType(type: string): type is EventType {
  return Object.hasOwn(EVENT_DATA, type);
}

export function eventSchemaOf<Type extends EventType>(type: Type): EventSchemas[Type] {
  const schema = builtSchemas[type] ?? schemaBuilders[type]();
  builtSchemas[type] = schema;
  return schema;
}

export function eventsOf<Type extends EventType>(events: readonly Event[], type: Type): EventOf<Type>[] {
  return events.filter((event): event is Event & EventOf<Type> => event.type === type);
}
