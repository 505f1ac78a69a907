import { eventsOf } from '../../core/records/event.js';
import { capitalize, countInWords, listOf, pluralize, someOf } from '../../core/text/words.js';
import { localStamp, localTime } from '../../core/time/calendar.js';
import { sayDuration } from '../../core/time/duration.js';
import type { Facts } from '../facts/facts.js';
import { toEvents, toPage } from '../render/links.js';
import { plain, prose } from '../render/markdown.js';
import { type Entry, spokenEntry, toldOnce } from './section.js';
import { STEP_NAMES, TROUBLE_NAMES } from './what-broke.js';
import { toWork } from './work-news.js';

/** For the short version: what is wrong with Steward itself. Each thing keeps a clause for as long as it lasts. */
export function troubleSummary(facts: Facts): Entry[] {
  const { periodEvents, span, seats, troubles, undelivered, haltedAt, zone } = facts;
  const unfinished = facts.unfinished.filter(({ id }) => !seats.waiting.some(({ commission }) => commission.id === id));
  const unread = eventsOf(periodEvents, 'source.unavailable');
  const failed = eventsOf(periodEvents, 'step.failed');
  const failedRuns = eventsOf(periodEvents, 'detector.ran').filter(({ result }) => result === 'unavailable');
  const sources = someOf([...new Set(unread.map(({ source }) => plain(source)))], 3);
  const broken = [...new Set(failedRuns.flatMap(({ name }) => (name === 'silence' ? [] : name)))];
  const detectors = `${listOf(broken)} ${pluralize(broken.length, 'detector')}`;
  const steps = listOf([...new Set(failed.map(({ step }) => STEP_NAMES[step]))]);
  const lasting = (text: string | false, reminder: string, links = [toPage('log')]): Entry[] =>
    toldOnce(spokenEntry(text, links), reminder);
  return [
    lasting(
      haltedAt !== null && `Steward has started nothing since you stopped it, at ${localStamp(haltedAt, zone)}.`,
      'Steward is stopped',
    ),
    ...troubles.map(({ kind }) => lasting(`${TROUBLE_NAMES[kind][0]}.`, 'Steward has a trouble that its status names')),
    lasting(undelivered.length > 0 && 'Some notices are not getting through.', 'notices are not getting through'),
    lasting(
      sources !== '' && `Steward could not read ${sources}, so what follows may be out of date.`,
      `${sources} cannot be read`,
      toEvents(unread),
    ),
    lasting(
      steps !== '' && `Part of ${span.kind === 'night' ? 'the' : 'a'} night did not finish: ${steps}.`,
      `${steps} did not finish`,
      toEvents(failed),
    ),
    lasting(
      facts.backlog.silence?.result === 'unavailable' &&
        'The silence detector broke, so nobody knows what has gone quiet.',
      'the silence detector is broken',
      toEvents(failedRuns),
    ),
    lasting(broken.length > 0 && `The ${detectors} broke.`, `the ${detectors} broke`, toEvents(failedRuns)),
    lasting(
      unfinished.length > 0 &&
        `${capitalize(countInWords(unfinished.length, 'commission'))} ${haltedAt === null ? 'must wait for the next night' : `${pluralize(unfinished.length, 'waits', 'wait')} until you resume it`}.`,
      `${countInWords(unfinished.length, 'commission is', 'commissions are')} unfinished`,
      toWork(unfinished),
    ),
  ].flat();
}

export function latenessSummary(facts: Facts): Entry[] {
  return spokenEntry(sayLateness(facts), toEvents(eventsOf(facts.periodEvents, 'night.late')));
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
