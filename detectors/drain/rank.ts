import type { Finding, FindingClass } from '../../core/records/finding.js';
import { DEFAULT_PRIORITY } from '../../core/records/item.js';
import { count } from '../../core/text/words.js';
import { DAY, sayDuration } from '../../core/time/duration.js';
import {
  cardCandidateFindings,
  type FindingWithItem,
  type ItemSummary,
  openFindingsWithItems,
} from '../../store/findings.js';
import type { Store } from '../../store/store.js';

export interface Ranked<About extends ItemSummary | null = ItemSummary | null> {
  finding: Finding;
  item: About;
  ageMs: number;
  /** Whole days since the finding was opened. */
  daysWaited: number;
  /** How much the finding matters, not counting the time that it has waited. */
  severity: number;
  /** The severity plus the points gained by waiting. */
  score: number;
}

/**
 * Highest are faults that stop Steward from checking or working, then ignored decisions, then work that only the author
 * can unblock.
 */
const CLASS_POINTS: Record<FindingClass, number> = {
  'detector-blind': 220,
  'detector-stopped': 220,
  'detector-skipping': 220,
  'base-red': 210,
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
  'check-unavailable': 110,
  'check-flaky': 80,
  'check-slower': 0,
  'checkback-unknown': 110,
  'drain-behind': 110,
  'job-unreliable': 80,
  'job-inert': 70,
  'job-costly': 70,
  'job-missed': 60,
  overdue: 100,
  'overdue-taken-up': 40,
  'due-soon': 40,
  'long-overdue': 25,
  unpushed: 15,
  'forgotten-branch': 10,
  'old-stash': 5,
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

/** After this many days of waiting, a finding is shown as escalated and its score rises three times as fast. */
const ESCALATED_AFTER = 7;

export function isQuiet(ranked: Ranked): ranked is Ranked<ItemSummary> {
  return ranked.finding.detector === 'silence';
}

export function rank(finding: Finding, item: ItemSummary | null, now: number): Ranked {
  const ageMs = Math.max(0, now - finding.since);
  const daysWaited = Math.max(0, Math.floor((now - finding.foundAt) / DAY));
  const severity =
    CLASS_POINTS[finding.class] +
    (DEFAULT_PRIORITY - Math.min(item?.priority ?? DEFAULT_PRIORITY, 4)) * 25 +
    (item?.started ? 12 : 0) +
    Math.min(ageMs / DAY, 60) / 6;
  // The score rises while a finding waits, so that no finding waits for ever.
  const score = severity + daysWaited + 2 * Math.max(0, daysWaited - ESCALATED_AFTER);
  return { finding, item, ageMs, daysWaited, severity, score };
}

/** One line with the reasons for the finding's rank and the evidence for its class. */
export function whyRanked(ranked: Ranked): string {
  const { finding, item, ageMs, daysWaited } = ranked;
  const reasons = [
    (item?.priority ?? DEFAULT_PRIORITY) !== DEFAULT_PRIORITY && `priority ${item?.priority}`,
    isQuiet(ranked) && `quiet for ${finding.upperBound ? 'up to ' : ''}${sayDuration(ageMs)}`,
    daysWaited >= ESCALATED_AFTER &&
      finding.state !== 'snoozed' &&
      `escalated after ${count(daysWaited, 'day')} undecided`,
  ];
  return [reasons.filter(Boolean).join(', '), finding.because].filter(Boolean).join('; ');
}

function rankAndSort(findings: readonly FindingWithItem[], now: number): Ranked[] {
  return findings.map(({ finding, item }) => rank(finding, item, now)).sort((a, b) => b.score - a.score);
}

/** Every open finding, the most urgent first. */
export function rankedFindings(store: Store): Ranked[] {
  return rankAndSort(openFindingsWithItems(store), store.clock.now());
}

/** The most rows that one card can have. Among findings that rank alike, at most this many are candidates at once. */
export const MAX_ROWS = 1000;

/**
 * Like `rankedFindings`, without the findings that rank too low for any card. Findings about `items` are always
 * included.
 */
export function topRankedFindings(
  store: Store,
  items: readonly string[] = [],
  limit = MAX_ROWS,
): { candidates: Ranked[]; omitted: number } {
  const stored = cardCandidateFindings(store, limit, items);
  return { candidates: rankAndSort(stored.contenders, store.clock.now()), omitted: stored.behind };
}
