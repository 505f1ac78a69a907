import type { Commission } from '../../core/records/commission.js';
import { eventsOf } from '../../core/records/event.js';
import { capitalize, countInWords, listOf, numberInWords, pluralize, someOf } from '../../core/text/words.js';
import { localStamp, localTime } from '../../core/time/calendar.js';
import { sayDuration } from '../../core/time/duration.js';
import type { Facts } from '../facts/facts.js';
import type { Work } from '../facts/work.js';
import { workWithResult } from '../facts/work.js';
import { type Link, linksOrList, toCommission, toEvents, toPage, toReport } from '../render/links.js';
import { plain, prose, quoted } from '../render/markdown.js';
import { firstQuietItemEntries, sayBacklog } from './backlog.js';
import { decisionSummary } from './decisions.js';
import { sayFaults } from './findings.js';
import { jobsAreHealthy, sayJobs } from './jobs.js';
import { seatsAreHealthy, seatTroubleSummary, spendSummary } from './seats.js';
import { type Entry, keptInPlace, type Section, spokenEntry } from './section.js';
import { trialSummary } from './trials.js';
import { STEP_NAMES, TROUBLE_NAMES } from './what-broke.js';

/** The span in a few statements, worst news first. Each is a short paragraph. */
export function shortVersion(facts: Facts): Section {
  const { periodEvents, events, work, awaiting, cards, backlog, span } = facts;
  const jobs = sayJobs(facts);
  const swept = toEvents([backlog.silence], eventsOf(periodEvents, 'backlog.counted').slice(-1));
  const jobLinks = jobs ? [toPage('jobs'), ...toEvents(eventsOf(events, 'slot.ended'))] : [];
  const late = spokenEntry(sayLateness(facts), toEvents(eventsOf(periodEvents, 'night.late')));
  const clear = prose(
    'All clear.',
    jobs ? 'Nothing needs you.' : 'There was no work to do, and nothing needs you.',
    jobs,
    sayBacklog(facts),
  );
  const points = [
    keptInPlace(
      troubleSummary(facts),
      seatTroubleSummary(facts),
      spokenEntry(sayWork(facts), toWork(work.map(({ commission }) => commission))),
    ),
    spokenEntry(sayCancellations(facts), toWork(facts.interruptions.map(({ commission }) => commission))),
    keptInPlace(trialSummary(facts)),
    spokenEntry(jobs, jobLinks),
    spokenEntry(sayFaults(facts), toPage('findings')),
    spendSummary(facts),
    spokenEntry(sayAwaiting(facts), toWork(awaiting)),
    handedIn(facts),
    spokenEntry(sayBacklog(facts), swept.length > 0 ? swept : toPage('findings')),
    keptInPlace(firstQuietItemEntries(facts)),
    decisionSummary(facts),
    spokenEntry(sayQuestions(facts), cards.length > 0 ? toPage('cards') : toPage('findings')),
  ];
  const spare = spokenEntry(
    facts.spare.length > 0 &&
      `${capitalize(countInWords(facts.spare.length, 'spare commission waits', 'spare commissions wait'))} for a seat to fall behind its pace.`,
    toWork(facts.spare),
  );
  const entries = [late, ...(isAllClear(facts) ? [spokenEntry(clear, jobLinks, swept)] : points), spare].flat();
  const isBlank = span.kind === 'day' && events.length === 0;
  const blank = spokenEntry(
    'Steward has no record of this day. It was not running, or did nothing, so this is not an all-clear.',
    toPage('log'),
  );
  return { heading: 'The short version', seconds: 120, isList: true, entries: isBlank ? blank : entries };
}

function toWork(commissions: readonly Commission[]): Link[] {
  return linksOrList([...new Set(commissions.map(({ id }) => id))].map(toCommission), toPage('work'));
}

function sayLateness({ periodEvents, now, zone, span }: Facts): string {
  const [late] = eventsOf(periodEvents, 'night.late');
  if (!late) return '';
  if (span.kind === 'day')
    return `The night that should have ended at ${localTime(late.dueAt, zone)} ran late: the machine was asleep, or Steward was not running.`;
  return prose(
    `This report is late: the night should have ended at ${localTime(late.dueAt, zone)}, but the machine was asleep or Steward was not running.`,
    now - late.dueAt >= 60_000 && `It comes ${sayDuration(now - late.dueAt)} after that.`,
    late.worked ? 'The night’s work was caught up on first.' : 'No work was begun after that time.',
  );
}

function sayAwaiting({ awaiting }: Facts): string {
  const [first] = awaiting;
  if (!first) return '';
  const what = first.state === 'passed' ? 'passed, and is not merged' : 'could not be verified';
  const more =
    awaiting.length > 1 &&
    `So ${pluralize(awaiting.length - 1, 'does', 'do')} ${countInWords(awaiting.length - 1, 'more', 'more')}.`;
  return prose(`From an earlier night, ${quoted(first.title, 70)} still waits for you: it ${what}.`, more);
}

/** A night is all clear only if its sweep examined at least one item and skipped none. */
function isAllClear(facts: Facts): boolean {
  const { work, interruptions, cards, awaiting, events } = facts;
  const { silence, counts, faults, vanished } = facts.backlog;
  const swept = silence?.result === 'ok' && silence.examined > 0 && silence.found + silence.skipped === 0;
  const news = [
    troubleSummary(facts),
    trialSummary(facts),
    decisionSummary(facts),
    faults,
    work,
    interruptions,
    cards,
    vanished,
    awaiting,
    facts.handedIn,
  ];
  return (
    swept &&
    counts !== null &&
    counts.undated < counts.open &&
    jobsAreHealthy(facts) &&
    seatsAreHealthy(facts) &&
    [...news, eventsOf(events, 'trouble.began')].every(({ length }) => length === 0)
  );
}

function troubleSummary(facts: Facts): Entry[] {
  const { periodEvents, span, seats, troubles, undelivered, haltedAt, zone } = facts;
  const { silence } = facts.backlog;
  const unfinished = facts.unfinished.filter(({ id }) => !seats.waiting.some(({ commission }) => commission.id === id));
  const unread = eventsOf(periodEvents, 'source.unavailable');
  const failed = eventsOf(periodEvents, 'step.failed');
  const failedRuns = eventsOf(periodEvents, 'detector.ran').filter(({ result }) => result === 'unavailable');
  const sources = [...new Set(unread.map(({ source }) => plain(source)))];
  const broken = [...new Set(failedRuns.flatMap(({ name }) => (name === 'silence' ? [] : name)))];
  const steps = [...new Set(failed.map(({ step }) => STEP_NAMES[step]))];
  const text = prose(
    haltedAt !== null && `Steward has started nothing since you stopped it, at ${localStamp(haltedAt, zone)}.`,
    ...troubles.map(({ kind }) => `${TROUBLE_NAMES[kind][0]}.`),
    undelivered.length > 0 && 'Some notices are not getting through.',
    sources.length > 0 && `Steward could not read ${someOf(sources, 3)}, so what follows may be out of date.`,
    steps.length > 0 && `Part of ${span.kind === 'night' ? 'the' : 'a'} night did not finish: ${listOf(steps)}.`,
    silence?.result === 'unavailable' && 'The silence detector broke, so nobody knows what has gone quiet.',
    broken.length > 0 && `The ${listOf(broken)} ${pluralize(broken.length, 'detector')} broke.`,
    unfinished.length > 0 &&
      `${capitalize(countInWords(unfinished.length, 'commission'))} ${haltedAt === null ? 'must wait for the next night' : `${pluralize(unfinished.length, 'waits', 'wait')} until you resume it`}.`,
  );
  const isOngoing = troubles.length + undelivered.length > 0 || haltedAt !== null;
  return spokenEntry(text, toEvents(unread, failed, failedRuns), isOngoing ? toPage('log') : [], toWork(unfinished));
}

function sayWork(facts: Facts): string {
  if (facts.work.length === 0) return '';
  const passed = workWithResult(facts, 'passed');
  const toMerge = passed.filter(
    ({ commission }) => commission.terms.kind === 'change' && commission.state === 'passed',
  ).length;
  const ready = toMerge > 0 ? `, and ${countInWords(toMerge, 'change is', 'changes are')} ready for you to merge` : '';
  return prose(
    `${sayPassCount(passed, facts.work.length)}${ready}.`,
    sayNotPassed('The gate stopped', workWithResult(facts, 'failed')),
    sayNotPassed('Steward could not verify', workWithResult(facts, 'unverified')),
  );
}

function sayCancellations({ interruptions, work }: Facts): string {
  const judged = new Set(work.map(({ commission }) => commission.id));
  const ended = interruptions.filter(({ commission: { id, state } }) => state === 'cancelled' && !judged.has(id));
  const titles = [...new Map(ended.map(({ commission }) => [commission.id, quoted(commission.title, 70)])).values()];
  return titles.length > 0 ? `${someOf(titles, 2)} ${pluralize(titles.length, 'was', 'were')} cancelled.` : '';
}

function handedIn({ handedIn: reports }: Facts): Entry[] {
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

function sayQuestions({ cards, backlog, span }: Facts): string {
  // The counts come from the sweep. Only a night report uses them, because it is written before the author can answer.
  const { quiet = 0, carded = 0, queued = 0, snoozed = 0 } = (span.kind === 'night' && backlog.counts) || {};
  const all = carded === quiet ? 'every quiet item' : `${numberInWords(carded)} of the quiet items`;
  const covers = carded > 1 ? `, and ${pluralize(cards.length, 'it covers', 'together they cover')} ${all}` : '';
  return prose(
    cards.length > 0 &&
      `${capitalize(countInWords(cards.length, 'question waits', 'questions wait'))} for you${span.isCurrent ? '' : ' still'}${covers}.`,
    queued > 0 && cards.length > 0 && `Another ${numberInWords(queued)} will come up as you answer.`,
    queued > 0 && cards.length === 0 && `No question was raised about ${countInWords(queued, 'quiet item')}.`,
    snoozed > 0 &&
      `You chose to keep ${numberInWords(snoozed)}, so Steward is not asking about ${pluralize(snoozed, 'it', 'them')} yet.`,
  );
}
