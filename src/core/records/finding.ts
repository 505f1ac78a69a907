export const DETECTOR_NAMES = ['silence', 'jobs'] as const;
export type DetectorName = (typeof DETECTOR_NAMES)[number];

export type SilenceClass = 'looks-finished' | 'waiting-on-author' | 'stalled';
export type FindingClass = SilenceClass | 'job-failed' | 'job-unverified' | 'job-unknown' | 'job-overdue';

/** Every finding is in exactly one of these, so none can drop out of sight. */
export type FindingState = 'queued' | 'carded' | 'commissioned' | 'snoozed' | 'resolved';

/** What a detector saw in one sweep. */
export interface Observation {
  /** The same trouble has the same key in every sweep. */
  key: string;
  /** Null for trouble that is not about an item. */
  item: string | null;
  class: FindingClass;
  /** When the trouble began. */
  since: number;
  /** The age is a bound, not a fact: the item never signalled, so it may have moved unseen. */
  upperBound: boolean;
  /** The evidence for the class, as a clause. Null when there is only the silence. */
  because: string | null;
}

export interface Finding extends Observation {
  id: string;
  detector: DetectorName;
  state: FindingState;
  card: string | null;
  snoozedUntil: number | null;
  /** When it was last opened. */
  foundAt: number;
}

/** What one detector did in one sweep. One that threw has no counts: it is not clean, it is unknown. */
export type DetectorRun = { name: DetectorName } & (
  | { result: 'ok'; examined: number; skipped: number; found: number; opened: number; resolved: number }
  | { result: 'unavailable'; cause: string }
);
