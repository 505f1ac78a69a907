import { CHECKBACK_DAYS, type Change, type CheckbackResult } from '../../core/records/change.js';
import { clip } from '../../core/text/text.js';
import {
  asSentence,
  capitalize,
  countInWords,
  listOf,
  numberInWords,
  pluralize,
  someOf,
} from '../../core/text/words.js';
import { localDay } from '../../core/time/calendar.js';
import { DAY } from '../../core/time/duration.js';
import type { Facts } from '../facts/facts.js';
import { markdownLinks, toChange, toPage } from '../render/links.js';
import { blocks, plain, prose, quoted, table } from '../render/markdown.js';
import { capped, type Entry, routine, type Section, spokenEntry } from './section.js';

const OUTCOMES: Record<CheckbackResult['result'], string> = {
  holds: 'holds',
  drifted: 'has drifted',
  unknown: 'is not known to hold',
};

const CHANGES_SHOWN = 12;

/** Lists the new changes with their check-back dates, then the results of check-backs on earlier changes. */
export function intentions(facts: Facts): Section {
  return {
    heading: 'Intentions and outcomes',
    seconds: 20,
    entries: [...routine(newChangeEntries(facts)), ...checkbackEntries(facts)],
  };
}

function newChangeEntries({ changes, zone, span }: Facts): Entry[] {
  if (changes.length === 0) return [];
  const resultOrDueDate = ({ at, checkbacks }: Change, days: number): string =>
    checkbacks.find((made) => made.days === days)?.result ?? localDay(at + days * DAY, zone);
  const rows = changes
    .slice(0, CHANGES_SHOWN)
    .map((change) => [
      `${plain(clip(change.text, 140))} ${markdownLinks([toChange(change.id)])}`,
      plain(clip(change.intent, 200)),
      ...CHECKBACK_DAYS.map((days) => resultOrDueDate(change, days)),
    ]);
  const n = changes.length;
  const lead = `${capitalize(countInWords(n, 'change was', 'changes were'))} made on purpose, and ${pluralize(n, 'it', 'each')} is looked at again after ${listOf(CHECKBACK_DAYS.map(String))} days.`;
  const notes = prose(
    n > rows.length && `The first ${numberInWords(rows.length)} are shown.`,
    !span.isCurrent &&
      changes.some(({ checkbacks }) => checkbacks.length > 0) &&
      'A result in the table was found after this day.',
  );
  const head = ['What changed', 'Intent', ...CHECKBACK_DAYS.map((days) => `+${days} days`)];
  return [{ page: blocks(prose(lead, notes), table(head, rows)), aloud: lead, links: [toPage('changes')] }];
}

function checkbackEntries({ checkbacks }: Facts): Entry[] {
  const latest = [...new Map(checkbacks.map((made) => [made.change.id, made])).values()];
  const order = ['drifted', 'unknown', 'holds'];
  const measured = latest
    .filter(({ checkback }) => checkback.method !== null)
    .sort((a, b) => order.indexOf(a.checkback.result) - order.indexOf(b.checkback.result));
  const unmeasured = latest.filter(({ checkback }) => checkback.method === null);
  const entries = measured.map(({ change, checkback: { days, result, method, limit } }): Entry => {
    const lead = `After ${countInWords(days, 'day')}, it ${OUTCOMES[result]}.`;
    return {
      page: blocks(
        `### ${plain(clip(change.text, 140))}`,
        change.subject.kind !== 'configuration' && `**Intent.** ${plain(asSentence(clip(change.intent, 300)))}`,
        `**Outcome.** ${lead} ${plain(method ?? '')}`,
        `**Limit.** ${plain(limit)}`,
      ),
      aloud: result === 'holds' ? null : `${plain(asSentence(clip(change.text, 100)))} ${lead}`,
      isRoutine: result === 'holds',
      links: [toChange(change.id)],
    };
  });
  const titles = unmeasured.map(({ change }) => quoted(change.text, 60));
  const rest =
    unmeasured.length > 0 &&
    `Nothing could be measured about ${someOf(titles, 3)}, so ${pluralize(unmeasured.length, 'it stands', 'they stand')} as unknown.`;
  return [
    ...routine(spokenEntry(rest, toPage('changes'))),
    ...capped(entries, 'steward change list', toPage('changes')),
  ];
}
