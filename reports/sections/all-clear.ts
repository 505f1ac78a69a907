import { eventsOf } from '../../core/records/event.js';
import { resultOfBase } from '../../core/records/health.js';
import type { Facts } from '../facts/facts.js';
import { toPage } from '../render/links.js';
import { prose } from '../render/markdown.js';
import { decisionSummary } from './decisions.js';
import { jobsAreHealthy } from './jobs.js';
import { projectNews } from './project.js';
import { remoteNews } from './remote.js';
import { seatsAreHealthy } from './seats.js';
import { type Section, spokenEntry } from './section.js';
import { trialSummary } from './trials.js';
import { troubleSummary } from './trouble-news.js';

/** Says so in the short version if all is clear, or if there is no news. `rest` are the report's other sections. */
export function withAllClear(facts: Facts, short: Section, rest: readonly Section[]): Section {
  const hasHeadline = short.entries.some(({ isReminder, aloud }) => !isReminder && aloud !== null);
  const hasOtherNews = rest.some(({ entries }) => entries.some(({ isRoutine }) => !isRoutine));
  const hasReminder = short.entries.some(({ isReminder }) => isReminder);
  const opening = !hasHeadline && (hasOtherNews ? !hasReminder && 'Little is new.' : 'No news.');
  const text = isAllClear(facts)
    ? prose(opening, 'All clear: the checks pass, and nothing needs you.')
    : opening && prose(opening, sayChecks(facts));
  const entries = spokenEntry(text, toPage('findings'));
  // The first sentence is the notice's headline, and "No news" must not stand for a red base.
  const comesLast = hasHeadline || resultOfBase(facts.health) === 'fail';
  return { ...short, entries: comesLast ? [...short.entries, ...entries] : [...entries, ...short.entries] };
}

/** A red or flaky check has a clause of its own. */
function sayChecks({ health }: Facts): string | false {
  if (health.greenAt !== null) return 'The checks pass.';
  return resultOfBase(health) === null && 'The checks were not run, so this is not an all-clear.';
}

/** It takes green checks, and a sweep that examined at least one item and found none quiet. */
function isAllClear(facts: Facts): boolean {
  const { work, interruptions, cards, awaiting, events } = facts;
  const { silence, counts, faults, vanished } = facts.backlog;
  const swept = silence?.result === 'ok' && silence.examined > 0 && silence.found === 0;
  const { overdue, longOverdue, dueSoon } = facts.deadlines;
  const hasDeadline = [overdue, longOverdue, dueSoon].some(({ count }) => count > 0);
  // A past day's result may be from before its commits.
  const isResultInDoubt = !facts.span.isCurrent && projectNews(facts).some(({ rank }) => rank === 'commits');
  const news = [
    troubleSummary(facts),
    remoteNews(facts).filter(({ rank }) => rank !== 'other'),
    trialSummary(facts),
    decisionSummary(facts),
    faults,
    work,
    interruptions,
    cards,
    vanished,
    awaiting,
    facts.pullRequests.waiting,
    facts.pullRequests.moved,
    facts.handedIn,
  ];
  return (
    facts.health.greenAt !== null &&
    !isResultInDoubt &&
    !hasDeadline &&
    swept &&
    counts !== null &&
    counts.undated < counts.open &&
    jobsAreHealthy(facts) &&
    seatsAreHealthy(facts) &&
    [...news, eventsOf(events, 'trouble.began')].every(({ length }) => length === 0)
  );
}
