import type { ActionRun } from './action.js';
import type { ChangeSubject, Measured } from './change.js';
import type { Backlog, DetectorRun } from './finding.js';
import type { Drilled } from './guard.js';
import type { ImportCounts, ItemState, MovedBy } from './item.js';
import type { Correction, ReportKind } from './report.js';
import type { RulingChannel, RulingEnd, Warrant } from './ruling.js';
import type { Rest } from './seat.js';
import type { Slot, SlotResult } from './slot.js';
import type { Basis, Spend } from './spend.js';
import type { TrialVerdict } from './trial.js';
import type { VerdictResult } from './verdict.js';

export type NightStep =
  | 'sources'
  | 'autopilot'
  | 'work'
  | 'diagnosis'
  | 'publishing'
  | 'drills'
  | 'sweep'
  | 'report'
  | 'narration'
  | 'announcement'
  | 'export'
  | 'retention';
export type QueueKind = 'redis' | 'embedded';

/** A fault of Steward's own that lasts until it is mended. */
export type TroubleKind = 'config' | 'redis' | 'pass' | 'heartbeat' | 'workers' | 'rota' | 'updated';

/** Every event that there is, with its data. */
interface EventData {
  'lease.taken': { generation: number; seat: string | null; reason: string };
  /** Its holder died or went quiet, and another is taking over. */
  'lease.lapsed': { generation: number };
  'lease.released': { generation: number };
  'handoff.scheduled': { handoff: string; from: string | null; reason: string };
  'handoff.stopped': { handoff: string; from: string | null; reason: string; inFlight: string[] };
  'handoff.briefed': { handoff: string; successor: string | null };
  'handoff.proven': { handoff: string; successor: string | null; servedModel: string | null };
  'handoff.transferred': { handoff: string; from: string | null; successor: string | null; generation: number };
  'handoff.dropped': { handoff: string; cause: string };
  'seat.alerted': { seat: string; percent: number; resetsAt: number | null };
  /** The lease's seat has reached its acting band, or its provider has no more to give. */
  'seat.spent': { seat: string; percent: number };
  'seat.measured': { seat: string; percent: number; overage: boolean };
  /** The seats whose agents are idle. It is written when that changes, while spare work waits. */
  'pace.read': { idle: string[] };
  'seat.proved': { seat: string; servedModel: string };
  'seat.rested': { seat: string } & Rest;
  'seat.woken': { seat: string };
  'spend.reserved': { seat: string; purpose: string } & Spend;
  'spend.settled': { seat: string; purpose: string; basis: Basis } & Spend;
  'night.started': { generation: number };
  /** `dueAt` is the end of the window that it belongs to. */
  'night.late': { dueAt: number; worked: boolean };
  'night.finished': { generation: number };
  'step.failed': { step: NightStep; cause: string };
  'queue.opened': { queue: QueueKind };
  'up.started': { generation: number };
  'config.reloaded': { keys: string };
  'trouble.began': { kind: TroubleKind; cause: string };
  'trouble.ended': { kind: TroubleKind };
  'dispatch.stopped': { recalled: number };
  'dispatch.resumed': Record<never, never>;
  'errand.asked': { errand: string; kind: string };
  'errand.taken': { errand: string; generation: number };
  'worker.joined': { machine: string; pid: number; room: number };
  'awake.unavailable': { cause: string };
  'job.loaded': { job: string; schedule: string | null };
  'job.paused': { job: string };
  'job.resumed': { job: string };
  'slot.due': { job: string; slot: string; origin: Slot['origin']; late: boolean };
  'slot.ended': { job: string; slot: string; result: SlotResult; note: string | null };
  'notice.queued': { notice: string; channel: string; title: string };
  'notice.failed': { notice: string; channel: string; cause: string };
  'notice.sent': { notice: string; channel: string; tries: number };
  'notice.abandoned': { notice: string; channel: string; cause: string };
  'retention.ran': { audio: number; branches: number; checkouts: number };
  'store.restored': { from: string };
  'source.read': { source: string; warnings: string[] } & ImportCounts;
  'source.written': { source: string; file: string; items: number };
  'source.unwritable': { source: string; cause: string };
  'source.unavailable': { source: string; cause: string };
  'source.forgotten': { source: string };
  'watch.read': { examined: number; staged: number; blank: number; unreadable: number };
  'history.read': { commits: number; signals: number };
  'item.added': { item: string; title: string };
  'item.noted': { item: string };
  'item.moved': { item: string; from: ItemState; to: ItemState; by: MovedBy };
  'commission.added': { commission: string; title: string };
  'commission.requeued': { commission: string };
  /** What it had done is taken back. */
  'commission.recalled': { commission: string; cause: string };
  'commission.cancelled': { commission: string; cause: string };
  'attempt.queued': { attempt: string };
  'attempt.started': { attempt: string };
  'attempt.finished': { attempt: string };
  'attempt.recalled': { attempt: string; cause: string };
  'attempt.stopped': { attempt: string; cause: string };
  /** Its work is kept, for the next attempt to go on with. */
  'attempt.paused': { attempt: string; cause: string; cutOff: boolean };
  'attempt.lost': { attempt: string; cause: string };
  'attempt.judged': { attempt: string; verdict: VerdictResult };
  'integrity.offence': { attempt: string; requested: string; served: string[] };
  'integrity.reconciled': { attempt: string; substituted: string; agree: boolean; comparison: string };
  /** Of the models that a commission allows, the one with the best record. */
  'model.chosen': { attempt: string; model: string; records: string };
  'failure.seen': { attempt: string; commission: string; signature: string };

  'trial.registered': { trial: string; name: string; prediction: string };
  'trial.corrected': { trial: string; voids: string | null };
  'trial.ended': { trial: string; name: string; verdict: TrialVerdict; finding: string; report: string };

  'drill.ran': Drilled;
  'detector.ran': DetectorRun;
  'finding.snoozed': { finding: string; until: number };
  /** `basis` is a digest of the candidates, so that the same ones are not put to a model twice. */
  'plan.made': { basis: string; by: 'model' | 'rules'; cause: string | null };
  'change.recorded': { change: string; kind: ChangeSubject['kind']; text: string };
  'change.checked': { change: string; days: number; result: Measured['result'] };
  'change.mended': { change: string };
  'drain.ran': { carded: number; queued: number; commissioned: number; snoozed: number };
  'backlog.counted': Backlog;
  'card.opened': { card: string; question: string };
  'card.narrowed': { card: string; rows: number };
  'card.withdrawn': { card: string; cause: string };
  'card.repeated': { card: string; count: number };
  'card.retracted': { card: string };
  'card.reopened': { card: string; cause: string };
  'card.answered': { card: string; ruling: string; choice: string; by: Warrant };
  /** It was asked again, and the asker was given the ruling. */
  'card.spared': { ruling: string; question: string };
  'ruling.made': { ruling: string; by: Warrant; channel: RulingChannel; text: string };
  'ruling.enacted': {
    ruling: string;
    card: string | null;
    move: string | null;
    moved: number;
    left: number;
    did: string;
  };
  'ruling.ended': { ruling: string; how: RulingEnd['how']; note: string | null };
  'ruling.pinned': { ruling: string; pinned: boolean };
  'clause.ratified': { clause: string; title: string; hash: string };
  'clause.repealed': { clause: string; title: string };
  'mandate.granted': { mandate: string; topics: string; until: number };
  'mandate.revoked': { mandate: string };
  'stand-in.left': { card: string; mandate: string; cause: string };
  'merge.intended': { merge: string; commission: string; forced: boolean };
  'merge.built': { merge: string; from: string; to: string };
  'merge.done': { merge: string; commission: string; branch: string; tip: string; forced: boolean };
  'merge.refused': { merge: string; commission: string; cause: string };
  'action.started': { run: string; action: string; target: string };
  'action.ended': { run: string; action: string; target: string; result: ActionRun['state']; cause: string | null };
  /** `refused` is the sections that went back to the plain wording. `cause` is why there was no prose at all. */
  'prose.written': { model: string | null; kept: string[]; refused: string[]; cause: string | null };
  'report.staged': { report: string; kind: ReportKind; title: string };
  'report.corrected': { report: string; by: Correction['by'] };
  'report.voiced': { report: string; seconds: number };
  'report.announced': { report: string };
  'report.read': { report: string };
}

export type EventType = keyof EventData;
export type EventBody = { [Type in EventType]: { type: Type } & EventData[Type] }[EventType];
export type Event = EventBody & { id: number; at: number };
export type EventOf<Type extends EventType> = Extract<Event, { type: Type }>;

export function eventsOf<Type extends EventType>(events: readonly Event[], type: Type): EventOf<Type>[] {
  return events.filter((event): event is EventOf<Type> => event.type === type);
}
