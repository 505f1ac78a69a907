import type { Finding, FindingClass } from '../../core/records/finding.js';
import { USUAL_PRIORITY } from '../../core/records/item.js';
import { count } from '../../core/text/words.js';
import { DAY, sayDuration } from '../../core/time/duration.js';
import { contendingFindings, type ItemBrief, openFindingsWithItems, type WithItem } from '../../store/findings.js';
import type { Store } from '../../store/store.js';

export interface Ranked<About extends ItemBrief | null = ItemBrief | null> {
  finding: Finding;
  item: About;
  ageMs: number;
  /** Whole days since it was found. */
  waited: number;
  overdue: boolean;
  /** How much it matters in itself, and that with what it has gained by waiting. */
  gravity: number;
  score: number;
}

/** What keeps Steward from seeing or doing comes first, then what defies the author, then what only they can unblock. */
const CLASS_POINTS: Record<FindingClass, number> = {
  'detector-blind': 220,
  'detector-stopped': 220,
  'detector-skipping': 220,
  'job-unverified': 200,
  'job-failed': 200,
  'job-unknown': 200,
  'job-overdue': 200,
  'ruling-broken': 160,
  'not-enacted': 160,
  drifted: 150,
  'unsaved-work': 150,
  'queue-unconsumed': 140,
  'over-ceiling': 130,
  unwatched: 110,
  unannounced: 120,
  unvoiced: 110,
  'probe-unavailable': 110,
  'checkback-unknown': 110,
  'drain-behind': 110,
  'job-unreliable': 80,
  'job-inert': 70,
  'job-costly': 70,
  'job-missed': 60,
  'waiting-on-author': 50,
  'finished-by-commit': 45,
  'looks-finished': 30,
  vanished: 25,
  'closed-without-evidence': 20,
  'idle-agent': 10,
  orphan: 10,
  'old-checkout': 0,
  stalled: 0,
  answered: -50,
  'closed-on-your-word': -50,
};

/** A finding that has waited this many days is said to be escalated, and rises three times as fast. */
const ESCALATED_AFTER = 7;

export function isQuiet(ranked: Ranked): ranked is Ranked<ItemBrief> {
  return ranked.finding.detector === 'silence';
}

export function rank(finding: Finding, item: ItemBrief | null, now: number): Ranked {
  const ageMs = Math.max(0, now - finding.since);
  const waited = Math.max(0, Math.floor((now - finding.foundAt) / DAY));
  const overdue = item?.dueAt != null && item.dueAt + DAY <= now;
  const gravity =
    CLASS_POINTS[finding.class] +
    (USUAL_PRIORITY - Math.min(item?.priority ?? USUAL_PRIORITY, 4)) * 25 +
    (overdue ? 25 : 0) +
    (item?.started ? 12 : 0) +
    Math.min(ageMs / DAY, 60) / 6;
  // The longer a finding has waited for its turn, the higher it goes, so that none waits for ever.
  const score = gravity + waited + 2 * Math.max(0, waited - ESCALATED_AFTER);
  return { finding, item, ageMs, waited, overdue, gravity, score };
}

/** What put it where it is, and the evidence for its class, in one line. */
export function whyRanked(ranked: Ranked): string {
  const { finding, item, ageMs, waited, overdue } = ranked;
  const reasons = [
    (item?.priority ?? USUAL_PRIORITY) !== USUAL_PRIORITY && `priority ${item?.priority}`,
    overdue && 'past its due date',
    isQuiet(ranked) && `quiet for ${finding.upperBound ? 'up to ' : ''}${sayDuration(ageMs)}`,
    waited >= ESCALATED_AFTER && finding.state !== 'snoozed' && `escalated after ${count(waited, 'day')} undecided`,
  ];
  return [reasons.filter(Boolean).join(', '), finding.because].filter(Boolean).join('; ');
}

function inOrder(findings: readonly WithItem[], now: number): Ranked[] {
  return findings.map(({ finding, item }) => rank(finding, item, now)).sort((a, b) => b.score - a.score);
}

/** Every open finding, the most pressing first. */
export function rankedFindings(store: Store): Ranked[] {
  return inOrder(openFindingsWithItems(store), store.clock.now());
}

/** The most rows that one card can have. Of findings that rank alike, no more than this are in the running at once. */
export const MOST_ROWS = 1000;

/** The same, less those that are so far down the queue that no card could take them. `items` are never left out. */
export function rankedContenders(
  store: Store,
  items: readonly string[] = [],
  most = MOST_ROWS,
): { contenders: Ranked[]; behind: number } {
  const { contenders, behind } = contendingFindings(store, most, items);
  return { contenders: inOrder(contenders, store.clock.now()), behind };
}
