import { DAY, sayDuration } from '../../core/duration.js';
import type { Finding, FindingClass } from '../../core/records/finding.js';
import { type Item, USUAL_PRIORITY } from '../../core/records/item.js';
import { openFindings } from '../../store/findings.js';
import { getItem } from '../../store/items.js';
import type { Store } from '../../store/store.js';

export interface Ranked<About extends Item | null = Item | null> {
  finding: Finding;
  item: About;
  ageMs: number;
  overdue: boolean;
  score: number;
  /** What put it where it is, and the evidence for its class, in one line. */
  why: string;
}

/** A job in trouble comes first, then what only the author can unblock, then what one word would clear away. */
const CLASS_POINTS: Record<FindingClass, number> = {
  'job-unverified': 200,
  'job-failed': 200,
  'job-unknown': 200,
  'job-overdue': 200,
  'waiting-on-author': 50,
  'looks-finished': 30,
  stalled: 0,
};

export function isAboutItem(ranked: Ranked): ranked is Ranked<Item> {
  return ranked.item !== null;
}

export function rank(finding: Finding, item: Item | null, now: number): Ranked {
  const ageMs = Math.max(0, now - finding.since);
  if (!item)
    return { finding, item, ageMs, overdue: false, score: CLASS_POINTS[finding.class], why: finding.because ?? '' };
  const priority = Math.min(item.priority ?? USUAL_PRIORITY, 4);
  const overdue = item.dueAt !== null && item.dueAt + DAY <= now;
  const factors: [points: number, reason: string | null][] = [
    [CLASS_POINTS[finding.class], null],
    [(USUAL_PRIORITY - priority) * 25, priority === USUAL_PRIORITY ? null : `priority ${item.priority}`],
    [overdue ? 25 : 0, overdue ? 'past its due date' : null],
    [item.started ? 12 : 0, null],
    [Math.min(ageMs / DAY, 60) / 6, `quiet for ${finding.upperBound ? 'up to ' : ''}${sayDuration(ageMs)}`],
    // The longer a finding has waited for its turn, the higher it goes, so that none waits for ever.
    [Math.max(0, Math.floor((now - finding.foundAt) / DAY)), null],
  ];
  const reasons = factors.flatMap(([, reason]) => reason ?? []).join(', ');
  return {
    finding,
    item,
    ageMs,
    overdue,
    score: factors.reduce((sum, [points]) => sum + points, 0),
    why: [reasons, finding.because].filter(Boolean).join('; '),
  };
}

/** Every open finding, the most pressing first. */
export function rankedFindings(store: Store): Ranked[] {
  const now = store.clock.now();
  return openFindings(store)
    .map((finding) => rank(finding, finding.item === null ? null : getItem(store, finding.item), now))
    .sort((a, b) => b.score - a.score);
}
