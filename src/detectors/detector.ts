import type { Config } from '../core/config/schema.js';
import type { Commission } from '../core/records/commission.js';
import type { DetectorName, Observation } from '../core/records/finding.js';
import type { Item, Signal } from '../core/records/item.js';
import type { Job } from '../core/records/job.js';
import { commissionsOf } from '../store/commissions.js';
import { listItems } from '../store/items.js';
import { listJobs } from '../store/jobs.js';
import { signalsOf } from '../store/signals.js';
import type { Store } from '../store/store.js';

export type Settings = Pick<Config, 'detectors' | 'jobs' | 'timezone'>;

/** All that a detector may see. It can change nothing. */
export interface View {
  now: number;
  settings: Config['detectors'];
  openItems(): Item[];
  /** Newest first. */
  signalsOf(item: string): Signal[];
  commissionsOf(item: string): Commission[];
  jobs(): Job[];
}

export interface Detection {
  observations: Observation[];
  examined: number;
  /** What it should have examined and could not. */
  skipped: number;
}

export interface Detector {
  name: DetectorName;
  detect(view: View): Detection;
}

export function viewOf(store: Store, settings: Settings): View {
  return {
    now: store.clock.now(),
    settings: settings.detectors,
    jobs: () => listJobs(store, settings),
    openItems: () => listItems(store, 'open'),
    signalsOf: (item) => signalsOf(store, item),
    commissionsOf: (item) => commissionsOf(store, item),
  };
}
