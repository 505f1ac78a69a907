import { z } from 'zod';
import type { ItemState } from './item.js';

/** In the order that they run. The watchdog is last, because it checks the other detectors. */
export const DETECTOR_NAMES = [
  'silence',
  'health',
  'closure',
  'deadlines',
  'queues',
  'rulings',
  'jobs',
  'visibility',
  'ceilings',
  'checkbacks',
  'leftovers',
  'watchdog',
] as const;
export type DetectorName = (typeof DETECTOR_NAMES)[number];

export const SILENCE_CLASSES = ['looks-finished', 'waiting-on-author', 'stalled'] as const;
export type SilenceClass = (typeof SILENCE_CLASSES)[number];

/** The classes for a job that has a problem now. The other job classes are about its history. */
const JOB_TROUBLES = ['job-failed', 'job-unverified', 'job-unknown', 'job-overdue'] as const;

/** The classes for the author's own work that could be lost or forgotten. */
const AT_RISK = ['unpushed', 'forgotten-branch', 'old-stash'] as const;
export type AtRiskClass = (typeof AT_RISK)[number];

export type FindingClass =
  | SilenceClass
  | 'base-red'
  | 'check-flaky'
  | 'check-unavailable'
  | 'check-slower'
  | AtRiskClass
  | 'due-soon'
  | 'overdue'
  | 'long-overdue'
  | 'overdue-taken-up'
  | 'closed-without-evidence'
  | 'closed-on-your-word'
  | 'finished-by-commit'
  | 'vanished'
  | 'answered'
  | 'queue-unconsumed'
  | 'drain-behind'
  | 'ruling-broken'
  | 'probe-unavailable'
  | 'not-enacted'
  | (typeof JOB_TROUBLES)[number]
  | 'job-inert'
  | 'job-unreliable'
  | 'job-missed'
  | 'job-costly'
  | 'unvoiced'
  | 'unannounced'
  | 'over-ceiling'
  | 'unwatched'
  | 'drifted'
  | 'checkback-unknown'
  | 'idle-agent'
  | 'orphan'
  | 'old-checkout'
  | 'unsaved-work'
  | 'detector-stopped'
  | 'detector-skipping'
  | 'detector-blind';

export function isJobTrouble({ class: name }: Pick<Observation, 'class'>): boolean {
  return JOB_TROUBLES.some((trouble) => trouble === name);
}

export function isAtRisk({ class: name }: Pick<Observation, 'class'>): boolean {
  return AT_RISK.some((risk) => risk === name);
}

/** Every finding is in exactly one state, so no finding can be lost. */
export type FindingState = 'queued' | 'carded' | 'commissioned' | 'snoozed' | 'resolved';

/** What a detector saw in one sweep. */
export interface Observation {
  /** The same problem has the same key in every sweep. */
  key: string;
  class: FindingClass;
  /**
   * `item` is the item that the finding is about. If there is no item, `about` names the subject: a job, a file or a
   * queue.
   */
  item?: string | null;
  about?: string | null;
  /** When the problem began. If null, the time when it was first found is used. */
  since: number | null;
  /** True if the age is only an upper bound: the item has no signal, so it may have moved without Steward knowing. */
  upperBound?: boolean;
  /** The evidence for the class, as a clause. Null if the only evidence is that the item is quiet. */
  because: string | null;
  classifiedBy?: 'rules' | 'model';
}

export interface Finding extends Required<Observation> {
  id: string;
  detector: DetectorName;
  since: number;
  state: FindingState;
  card: string | null;
  /** The work that was ordered for a finding that has no item. */
  commission: string | null;
  snoozedUntil: number | null;
  /** When the finding was last opened or reopened. */
  foundAt: number;
}

/** A `snoozedUntil` value that lasts until the finding is resolved. */
export const DISMISSED: number = 8_640_000_000_000_000;

/** How many of a sweep's cases a model classified, and why the rest were left to the rules. */
export const ClassificationSummary = z.object({
  byModel: z.number(),
  withheld: z.number(),
  cause: z.string().nullable(),
});
export type ClassificationSummary = z.infer<typeof ClassificationSummary>;

/** What one detector did in one sweep. A detector that threw has no counts, because its result is unknown. */
export const DetectorRun = z.lazy(() =>
  z.discriminatedUnion('result', [
    z.object({
      name: z.enum(DETECTOR_NAMES),
      result: z.literal('ok'),
      examined: z.number(),
      skipped: z.number(),
      found: z.number(),
      opened: z.number(),
      resolved: z.number(),
      classifying: ClassificationSummary.optional(),
    }),
    z.object({ name: z.enum(DETECTOR_NAMES), result: z.literal('unavailable'), cause: z.string() }),
  ]),
);
export type DetectorRun = z.infer<typeof DetectorRun>;

/** Counts of the registry after a sweep. The fields from `quiet` to `snoozed` count quiet items. */
export const Backlog = z.lazy(() =>
  z.object({
    open: z.number(),
    parked: z.number(),
    done: z.number(),
    dropped: z.number(),
    /** Open items with no date of their own and no signal. */
    undated: z.number(),
    quiet: z.number(),
    'looks-finished': z.number(),
    'waiting-on-author': z.number(),
    stalled: z.number(),
    started: z.number(),
    urgent: z.number(),
    upperBounds: z.number(),
    byModel: z.number(),
    carded: z.number(),
    queued: z.number(),
    snoozed: z.number(),
    oldestMs: z.number(),
    oldestIsBound: z.boolean(),
  }),
) satisfies z.ZodType<Record<ItemState | SilenceClass, number>>;
export type Backlog = z.infer<typeof Backlog>;
