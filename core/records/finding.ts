import { z } from 'zod';
import type { ItemState } from './item.js';

/** In the order that they run. The watchdog is last, since it looks at the others. */
export const DETECTOR_NAMES = [
  'silence',
  'closure',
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

/** A job that is in trouble now, as opposed to one with a poor record. */
const JOB_TROUBLES = ['job-failed', 'job-unverified', 'job-unknown', 'job-overdue'] as const;

export type FindingClass =
  | SilenceClass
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

/** Every finding is in exactly one of these, so none can drop out of sight. */
export type FindingState = 'queued' | 'carded' | 'commissioned' | 'snoozed' | 'resolved';

/** What a detector saw in one sweep. */
export interface Observation {
  /** The same trouble has the same key in every sweep. */
  key: string;
  class: FindingClass;
  /** The item that it is about or, with none, the name of whatever it is about: a job, a file, a queue. */
  item?: string | null;
  about?: string | null;
  /** When the trouble began. Null where that is not known, and then it dates from when it was first found. */
  since: number | null;
  /** The age is a bound, not a fact: the item never signalled, so it may have moved unseen. */
  upperBound?: boolean;
  /** The evidence for the class, as a clause. Null when there is only the silence. */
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
  /** When it was last opened. */
  foundAt: number;
}

/** A snooze that lasts as long as its finding does. */
export const DISMISSED: number = 8_640_000_000_000_000;

/** How many of a sweep's cases a model classified, and why the rest were left to the rules. */
export const Classifying = z.object({
  byModel: z.number(),
  withheld: z.number(),
  cause: z.string().nullable(),
});
export type Classifying = z.infer<typeof Classifying>;

/** What one detector did in one sweep. One that threw has no counts: it is not clean, it is unknown. */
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
      classifying: Classifying.optional(),
    }),
    z.object({ name: z.enum(DETECTOR_NAMES), result: z.literal('unavailable'), cause: z.string() }),
  ]),
);
export type DetectorRun = z.infer<typeof DetectorRun>;

/** The registry as a sweep left it. From `quiet` on, each figure is a number of quiet items, but for the oldest one's age. */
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
