import type { Commission } from '../../core/records/commission.js';
import { capitalize, countInWords, numberInWords, pluralize, someOf } from '../../core/text/words.js';
import { cardRules } from '../../decisions/card-rules.js';
import type { Facts } from '../facts/facts.js';
import { isInPullRequest } from '../facts/pull-requests.js';
import { type Work, workWithResult } from '../facts/work.js';
import { type Link, linksOrList, toCommission, toPage, toReport } from '../render/links.js';
import { plain, prose, quoted } from '../render/markdown.js';
import { type Entry, spokenEntry, toldOnce } from './section.js';

/** For the short version: the verdicts, and the work that was cancelled. */
export function workSummary(facts: Facts): Entry[] {
  return [
    ...spokenEntry(sayWork(facts), toWork(facts.work.map(({ commission }) => commission))),
    ...spokenEntry(sayCancellations(facts), toWork(facts.interruptions.map(({ commission }) => commission))),
  ];
}

/** Earlier work that waits with no card to ask about it. */
export function awaitingSummary({ awaiting, cards, pullRequests }: Facts): Entry[] {
  const asked = cards.flatMap((card) => cardRules(card).showsResultOf);
  const waiting = awaiting.filter(({ id }) => !asked.includes(id) && !isInPullRequest(pullRequests, id));
  const reminder = `${countInWords(waiting.length, 'earlier piece of work waits', 'earlier pieces of work wait')} for you`;
  return toldOnce(spokenEntry(sayAwaiting(waiting), toWork(waiting)), reminder);
}

export function toWork(commissions: readonly Commission[]): Link[] {
  return linksOrList([...new Set(commissions.map(({ id }) => id))].map(toCommission), toPage('work'));
}

export function handedInSummary({ handedIn: reports }: Facts): Entry[] {
  const n = reports.length;
  const titles = reports.map(({ title }) => quoted(title, 70));
  return spokenEntry(
    n > 0 &&
      `${capitalize(countInWords(n, 'report was', 'reports were'))} handed in, and no gate has checked ${pluralize(n, 'it', 'them')}: ${someOf(titles, 2)}.`,
    linksOrList(
      reports.map(({ id }) => toReport(id)),
      toPage('reports'),
    ),
  );
}

function sayAwaiting(awaiting: readonly Commission[]): string {
  const [first] = awaiting;
  if (!first) return '';
  const what = first.state === 'passed' ? 'passed, and is not merged' : 'could not be verified';
  const more =
    awaiting.length > 1 &&
    `So ${pluralize(awaiting.length - 1, 'does', 'do')} ${countInWords(awaiting.length - 1, 'more', 'more')}.`;
  return prose(`From an earlier night, ${quoted(first.title, 70)} still waits for you: it ${what}.`, more);
}

function sayWork(facts: Facts): string {
  if (facts.work.length === 0) return '';
  const passed = workWithResult(facts, 'passed');
  const toMerge = passed.filter(
    ({ commission: { id, terms, state } }) =>
      terms.kind === 'change' &&
      state === 'passed' &&
      !facts.pullRequests.waiting.some(({ commission }) => commission.id === id),
  ).length;
  const ready = toMerge > 0 ? `, and ${countInWords(toMerge, 'change is', 'changes are')} ready for you to merge` : '';
  return prose(
    `${sayPassCount(passed, facts.work.length)}${ready}.`,
    sayNotPassed('The gate stopped', workWithResult(facts, 'failed')),
    sayNotPassed('Steward could not verify', workWithResult(facts, 'unverified')),
  );
}

function sayCancellations({ interruptions, work, pullRequests }: Facts): string {
  const closed = pullRequests.moved.filter(({ event }) => event.to === 'closed');
  const told = new Set([
    ...work.map(({ commission }) => commission.id),
    ...closed.map(({ event }) => event.commission),
  ]);
  const ended = interruptions.filter(({ commission: { id, state } }) => state === 'cancelled' && !told.has(id));
  const titles = [...new Map(ended.map(({ commission }) => [commission.id, quoted(commission.title, 70)])).values()];
  return titles.length > 0 ? `${someOf(titles, 2)} ${pluralize(titles.length, 'was', 'were')} cancelled.` : '';
}

function sayPassCount(passed: Work[], total: number): string {
  const [first] = passed;
  if (!first && total === 2) return 'Neither commission passed';
  if (!first)
    return total === 1 ? 'The one commission did not pass' : `None of the ${numberInWords(total)} commissions passed`;
  if (total === 1) return `${quoted(first.commission.title, 70)} passed the gate`;
  if (passed.length === total)
    return `${total === 2 ? 'Both' : `All ${numberInWords(total)}`} commissions passed the gate`;
  return `${capitalize(numberInWords(passed.length))} of ${numberInWords(total)} commissions passed the gate`;
}

function sayNotPassed(lead: string, work: Work[]): string {
  const [first] = work;
  if (!first) return '';
  const among = work.length > 1 ? ` ${numberInWords(work.length)}, among them` : '';
  return `${lead}${among} ${quoted(first.commission.title, 70)}: ${plain(first.verdict.reasons[0]?.message ?? '')}.`;
}
