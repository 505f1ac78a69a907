import type { FindingClass } from '../../core/records/finding.js';
import { clip } from '../../core/text/text.js';
import { agree, capital, sentence, several } from '../../core/text/words.js';
import type { Facts } from '../facts/facts.js';
import { plain, prose } from '../render/markdown.js';

/** For each class: how to say that there is one, and that there are several. */
const WORDS: Partial<Record<FindingClass, [one: string, many: string]>> = {
  'closed-without-evidence': ['item was closed with no evidence', 'items were closed with no evidence'],
  'finished-by-commit': [
    'item is finished by a commit and still open',
    'items are finished by a commit and still open',
  ],
  'ruling-broken': ['place breaks a ruling', 'places break a ruling'],
  'not-enacted': ['approval has not been acted on', 'approvals have not been acted on'],
};

/** For the short version: what the detectors other than silence found, the worst first. */
export function faultsIn({ backlog: { faults } }: Facts): string {
  const told = [...new Set(faults.map((finding) => finding.class))].map((name) => {
    const [own, words] = [faults.filter((finding) => finding.class === name), WORDS[name]];
    if (words) return sentence(several(own.length, ...words));
    const more = own.length > 1 ? ` ${capital(several(own.length - 1, 'other is', 'others are'))} like it.` : '';
    const because = sentence(clip(own[0]?.because ?? '', 240)).replace(/^\p{Lu}/u, (first) => first.toLowerCase());
    return `About ${plain(clip(own[0]?.about ?? '', 80))}: ${plain(because)}${more}`;
  });
  return prose(
    ...told.slice(0, 3),
    told.length > 3 &&
      `There ${agree(told.length - 3, 'is', 'are')} ${several(told.length - 3, 'more kind')} of finding.`,
  );
}
