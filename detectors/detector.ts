import type { Config } from '../core/config/schema.js';
import type { Change } from '../core/records/change.js';
import type { Commission } from '../core/records/commission.js';
import type { EventOf } from '../core/records/event.js';
import type { Classifying, DetectorName, FindingClass, Observation } from '../core/records/finding.js';
import type { Item, Signal } from '../core/records/item.js';
import type { Job } from '../core/records/job.js';
import type { Notice } from '../core/records/notice.js';
import type { ListedReport } from '../core/records/report.js';
import type { Probe, Probed, Ruling } from '../core/records/ruling.js';
import type { Classify } from './classifier.js';
import type { Approval, Leftovers, WatchedQueue } from './inputs.js';
import type { JobHistory } from './job-scores.js';

export type Settings = Pick<Config, 'detectors' | 'jobs' | 'timezone' | 'watch' | 'voice'>;

/** All that a detector may see. It can change nothing. */
export interface View {
  now: number;
  silenceAfter: number;
  /** A page at a time, and less those that are just as they were when they were found quiet, which are only counted. */
  openItems(): { pages: AsyncIterable<Item[]> | Item[][]; stillQuiet: number };
  closedSince(at: number): Item[];
  vanishedItems(): Item[];
  /** The open items that a commit, a note, a verdict or an answer has touched. */
  touchedItems(): Item[];
  /** Newest first. */
  signalsOf(item: string): Signal[];
  commissionsOf(item: string): Commission[];
  blockersOf(item: Item): string[];
  rulings(): Ruling[];
  /** What the author said yes to, and that has not begun. */
  approvals(): Approval[];
  probe(probe: Probe): Promise<Probed>;
  jobs(): Job[];
  historyOf(job: Job): JobHistory;
  queues(): WatchedQueue[];
  drain(): { runs: EventOf<'drain.ran'>[]; queuedSince: number | null };
  reports(): { report: ListedReport; wantsVoice: boolean; notices: Notice[] }[];
  /** `bytes` is null for a path at which there is no file. */
  ceilings(): { path: string; bytes: number | null; ceiling: number }[];
  changes(): Change[];
  leftovers(): Promise<Leftovers>;
  /** Each detector, with its recent runs, oldest first. */
  detectors(): { detector: Detector; runs: EventOf<'detector.ran'>[] }[];
  /** Null where no model helps. */
  classify: Classify | null;
}

export interface Detection {
  observations: Observation[];
  examined: number;
  /** What it should have examined and could not. */
  skipped: number;
  /** The beginnings of the keys that it could not look at. Their findings stand as they were. */
  unseen?: string[];
  /** For a detector that looked afresh at only these keys: how many of its other findings it knows to hold still. */
  partly?: { keys: string[]; standing: number };
  classifying?: Classifying | undefined;
}

export interface Detector {
  name: DetectorName;
  detect(view: View): Detection | Promise<Detection>;
  /** A case that it must find, set in a view that is otherwise empty. The watchdog tries it at every sweep. */
  planted: { view: Partial<View>; finds: FindingClass };
}
