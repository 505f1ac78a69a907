import { eventsOf } from '../../core/records/event.js';
import type { Facts } from '../facts/facts.js';
import { toPage } from '../render/links.js';
import { prose } from '../render/markdown.js';
import { decisionSummary } from './decisions.js';
import { jobsAreHealthy } from './jobs.js';
import { seatsAreHealthy } from './seats.js';
import { type Section, spokenEntry } from './section.js';
import { trialSummary } from './trials.js';
import { troubleSummary } from './trouble-news.js';

/** Says so in the short version if all is clear, or if there is no news. `rest` are the report's other sections. */
export function withAllClear(facts: Facts, short: Section, rest: readonly Section[]): Section {
  const isEmpty = short.entries.every(({ isReminder, isRoutine }) => isReminder || isRoutine);
  const hasNoNews = isEmpty && rest.every(({ entries }) => entries.every(({ isRoutine }) => isRoutine));
  const lead = isAllClear(facts) && 'All clear: the checks pass, and nothing needs you.';
  const text = prose(
    hasNoNews && 'No news.',
    lead || (isEmpty && prose(!hasNoNews && 'Little is new.', sayChecks(facts))),
  );
  const entries = spokenEntry(text, toPage('findings'));
  return { ...short, entries: isEmpty ? [...entries, ...short.entries] : [...short.entries, ...entries] };
}

function sayChecks(_facts: Facts): string {
  return '';
}

/** It takes green checks, and a sweep that examined at least one item and skipped none. */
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
