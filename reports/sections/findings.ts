import type { Finding, FindingClass } from '../../core/records/finding.js';
import { clip } from '../../core/text/text.js';
import { asSentence, capitalize, countInWords, pluralize } from '../../core/text/words.js';
import type { Facts } from '../facts/facts.js';
import { toPage } from '../render/links.js';
import { plain } from '../render/markdown.js';
import { type Entry, spokenEntry, toldOnce } from './section.js';

/** The singular and the plural wording for each class. */
const WORDS: Partial<Record<FindingClass, [one: string, many: string]>> = {
  'closed-without-evidence': ['item was closed with no evidence', 'items were closed with no evidence'],
  'finished-by-commit': [
    'item is finished by a commit and still open',
    'items are finished by a commit and still open',
  ],
  'ruling-broken': ['place breaks a ruling', 'places break a ruling'],
  'not-enacted': ['approval has not been acted on', 'approvals have not been acted on'],
};

const MAX_KINDS = 3;

/** For the short version: what the detectors other than silence found, the worst first. Each finding is told once. */
export function faultSummary({ backlog: { faults }, cards }: Facts): Entry[] {
  const kinds = [...new Set(faults.map((finding) => finding.class))];
  // The questions that wait have a clause of their own.
  const reminder = cards.length > 0 ? null : `${countInWords(faults.length, 'finding is', 'findings are')} open`;
  const entries = kinds.slice(0, MAX_KINDS).flatMap((name) => {
    const findings = faults.filter((finding) => finding.class === name);
    const key = findings
      .map(({ id }) => id)
      .sort()
      .join();
    return spokenEntry(sayFindings(name, findings), toPage('findings')).map((entry) => ({
      ...entry,
      once: { key, reminder },
    }));
  });
  const withheld = kinds.length - MAX_KINDS;
  const more =
    withheld > 0 && `There ${pluralize(withheld, 'is', 'are')} ${countInWords(withheld, 'more kind')} of finding.`;
  return [...entries, ...toldOnce(spokenEntry(more, toPage('findings')), reminder)];
}

function sayFindings(name: FindingClass, findings: readonly Finding[]): string {
  const words = WORDS[name];
  if (words) return asSentence(countInWords(findings.length, ...words));
  const more =
    findings.length > 1 ? ` ${capitalize(countInWords(findings.length - 1, 'other is', 'others are'))} like it.` : '';
  const because = asSentence(clip(findings[0]?.because ?? '', 240)).replace(/^\p{Lu}/u, (first) => first.toLowerCase());
  return `About ${plain(clip(findings[0]?.about ?? '', 80))}: ${plain(because)}${more}`;
}
