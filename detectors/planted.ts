import type { Item } from '../core/records/item.js';
import { DAY } from '../core/time/duration.js';
import type { View } from './detector.js';

/** The current time in every planted test case. A timestamp of 0 is therefore long ago. */
export const PLANTED_AT: number = 100 * DAY;

const none = (): never[] => [];

export const EMPTY_VIEW: View = {
  now: PLANTED_AT,
  silenceAfter: 3 * DAY,
  closedSince: none,
  vanishedItems: none,
  touchedItems: none,
  signalsOf: none,
  commissionsOf: none,
  blockersOf: none,
  zone: 'UTC',
  waits: () => new Map(),
  dueDates: none,
  hasPlanUnderWay: () => false,
  hasOpenPullRequest: () => false,
  base: () => ({ seen: { kind: 'off' }, checks: [] }),
  rulings: none,
  approvals: none,
  jobs: none,
  queues: none,
  reports: none,
  ceilings: none,
  changes: none,
  detectors: none,
  openItems: () => ({ pages: [], stillQuiet: 0 }),
  probe: async () => ({ result: 'pass', places: [], examined: 0, skipped: 0, cause: null }),
  historyOf: () => ({ runs: [], missed: 0 }),
  drain: () => ({ runs: [], queuedSince: null }),
  leftovers: async () => ({ processes: [], checkouts: [], agentsActiveAt: null }),
  classify: null,
};

export const PLANTED_ITEM: Item = {
  id: 'item-0',
  ref: null,
  title: 'A planted case',
  body: '',
  state: 'open',
  priority: null,
  labels: [],
  dependsOn: [],
  dueAt: null,
  started: false,
  parts: 0,
  partsClosed: 0,
  file: 'TODO.md',
  line: 1,
  source: 'TODO.md',
  sourceState: 'open',
  createdAt: 0,
  datedBy: 'content',
  lastSignalAt: null,
  vanishedAt: null,
  movedAt: null,
  movedBy: null,
};
