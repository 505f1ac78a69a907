import type { Measured } from '../../core/records/change.js';
import type { FindingClass } from '../../core/records/finding.js';
import { clip } from '../../core/text.js';
import { agree, capital, sentence, several, someOf } from '../../core/words.js';
import type { NightFacts } from '../facts.js';
import { blocks, plain, prose, quoted } from '../markdown.js';
import { capped, type Entry, type Section, said } from './section.js';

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
export function faultsIn({ faults, quiet }: NightFacts): string {
  const isQuiet = new Set(quiet.map(({ finding }) => finding.item));
  const fresh = faults.filter(({ finding }) => finding.item === null || !isQuiet.has(finding.item));
  const told = [...new Set(fresh.map(({ finding }) => finding.class))].map((name) => {
    const [own, words] = [fresh.filter(({ finding }) => finding.class === name), WORDS[name]];
    if (words) return sentence(several(own.length, ...words));
    const more = own.length > 1 ? ` ${capital(several(own.length - 1, 'other is', 'others are'))} like it.` : '';
    return `About ${plain(clip(own[0]?.finding.about ?? '', 80))}: ${plain(sentence(clip(own[0]?.finding.because ?? '', 240)).replace(/^\p{Lu}/u, (first) => first.toLowerCase()))}${more}`;
  });
  return prose(
    ...told.slice(0, 3),
    told.length > 3 &&
      `There ${agree(told.length - 3, 'is', 'are')} ${several(told.length - 3, 'more kind')} of finding.`,
  );
}

const OUTCOMES: Record<Measured['result'], string> = {
  holds: 'holds',
  drifted: 'has drifted',
  unknown: 'is not known to hold',
};

export function intentions({ checkbacks }: NightFacts): Section {
  const latest = [...new Map(checkbacks.map((made) => [made.change.id, made])).values()];
  const order = ['drifted', 'unknown', 'holds'];
  const measured = latest
    .filter(({ checkback }) => checkback.method !== null)
    .sort((a, b) => order.indexOf(a.checkback.result) - order.indexOf(b.checkback.result));
  const unmeasured = latest.filter(({ checkback }) => checkback.method === null);
  const entries = measured.map(({ change, checkback: { days, result, method, limit } }): Entry => {
    const lead = `After ${several(days, 'day')}, it ${OUTCOMES[result]}.`;
    return {
      page: blocks(
        `### ${plain(clip(change.text, 140))}`,
        change.subject.kind !== 'configuration' && `**Intent.** ${plain(sentence(clip(change.intent, 300)))}`,
        `**Outcome.** ${lead} ${plain(method ?? '')}`,
        `**Limit.** ${plain(limit)}`,
      ),
      aloud: `${plain(sentence(clip(change.text, 100)))} ${lead}`,
    };
  });
  const rest =
    unmeasured.length > 0 &&
    `Nothing could be measured about ${someOf(
      unmeasured.map(({ change }) => quoted(change.text, 60)),
      3,
    )}, so ${agree(unmeasured.length, 'it stands', 'they stand')} as unknown.`;
  return {
    heading: 'Intentions and outcomes',
    spokenWords: 60,
    entries: [...(rest ? [said(rest)] : []), ...capped(entries, 'steward change list')],
  };
}
