import { eventsOf, type NightStep, type TroubleKind } from '../../core/records/event.js';
import { clip } from '../../core/text/text.js';
import { asSentence, capitalize, countInWords } from '../../core/text/words.js';
import type { Facts } from '../facts/facts.js';
import type { Work } from '../facts/work.js';
import { type Interruption, workWithResult } from '../facts/work.js';
import { type Link, toCommission, toEvents, toPage, toReport } from '../render/links.js';
import { blocks, plain, prose, quoted } from '../render/markdown.js';
import { healthEntries } from './health.js';
import { jobFaults } from './jobs.js';
import { seatFaults } from './seats.js';
import { capped, type Entry, type Section, STATE_SENTENCES, toldOnce } from './section.js';
import {
  failureOutput,
  quoteWorker,
  sayBranch,
  sayByline,
  sayCause,
  sayCauseAloud,
  sayClaimResults,
  sayCrossesMidnight,
  sayLaterState,
  sayLesson,
  sayReasons,
} from './work.js';

export const STEP_NAMES: Record<NightStep, string> = {
  sources: 'reading the sources',
  autopilot: 'commissioning the labelled items',
  health: 'checking the base',
  work: 'the commissioned work',
  'waiting-changes': 'checking waiting changes against their base',
  diagnosis: 'the diagnosis',
  publishing: 'publishing the work reports',
  drills: 'the drills',
  sweep: 'the sweep',
  'day-report': 'writing the day’s report',
  report: 'writing the report',
  narration: 'the narration',
  export: 'copying the reports to reports.exportTo',
  announcement: 'the announcement',
  retention: 'clearing away old files',
};

export function whatBroke(facts: Facts): Section {
  return {
    heading: 'What broke',
    seconds: 40,
    entries: [
      ...toldOnce(healthEntries(facts)),
      ...capped(
        [...toldOnce([...nightFaults(facts), ...troubles(facts)]), ...seatFaults(facts)],
        'steward log',
        toPage('log'),
      ),
      ...capped(jobFaults(facts), 'steward job list', toPage('jobs')),
      ...capped(
        workWithResult(facts, 'failed')
          .filter(({ attempt }) => !facts.seats.offences.some(({ offence }) => offence.attempt === attempt.id))
          .map((work) => failedEntry(work, facts)),
        'steward commission list --state failed',
        toPage('work'),
      ),
      ...capped(facts.interruptions.map(interruptionEntry), 'steward log', toPage('log')),
    ],
  };
}

function entry(heading: string, what: string, done: string, links: Link[]): Entry {
  const page = blocks(`### ${heading}`, `**What happened.** ${what}`, `**What was done.** ${done}`);
  return { page, aloud: `${heading}. ${what} ${done}`, links: links.length > 0 ? links : [toPage('log')] };
}

function cause(text: string): string {
  return plain(clip(text, 500).replace(/\.?$/, '.'));
}

export const TROUBLE_NAMES: Record<TroubleKind, [heading: string, done: string]> = {
  redis: ['Redis was not used', 'The embedded queue did its work instead.'],
  config: ['An edit to the configuration was refused', 'The last good one stayed in force.'],
  pass: ['The orchestrator could not do all its steps', 'It tried again at every pass.'],
  workers: ['No worker took the work', 'The work stayed in line.'],
  rota: ['A night or a report was held up', 'It was tried again each minute.'],
  updated: ['Steward was updated while it ran', 'It asked to be started again.'],
  heartbeat: ['The heartbeat did not get through', 'It was sent again at each interval.'],
  clock: ['The clock jumped', 'The times on record were corrected, and schedules and budgets follow the new time.'],
};

/** Steward's internal troubles, once for each kind, and the notices that were not delivered. */
function troubles({ events, troubles: open, undelivered, span }: Facts): Entry[] {
  const began = eventsOf(events, 'trouble.began');
  const latest = new Map([...began, ...open].map((trouble) => [trouble.kind, trouble.cause]));
  const stuck = new Map(undelivered.map(({ channel, fault }) => [channel, fault ?? '']));
  const abandoned = new Map(eventsOf(events, 'notice.abandoned').map((notice) => [notice.channel, notice.cause]));
  return [
    ...[...latest].map(([kind, text]) => {
      const [heading, done] = TROUBLE_NAMES[kind];
      const occurrences = began.filter((trouble) => trouble.kind === kind);
      const times = occurrences.length;
      const status = open.some((trouble) => trouble.kind === kind) ? 'It is still so.' : 'It has been fixed since.';
      return entry(
        heading,
        `${cause(kind === 'config' ? text : capitalize(text))}${times > 1 ? ` It happened ${countInWords(times, 'time')}.` : ''}`,
        prose(done, span.isCurrent && kind !== 'clock' && status),
        toEvents(occurrences),
      );
    }),
    ...[...stuck].map(([channel, text]) =>
      entry(
        `Notices are not reaching ${channel}`,
        cause(capitalize(text)),
        'They are still being tried.',
        toEvents(eventsOf(events, 'notice.failed')),
      ),
    ),
    ...[...abandoned].map(([channel, text]) =>
      entry(
        `A notice never reached ${channel}`,
        cause(capitalize(text)),
        'It is no longer tried.',
        toEvents(eventsOf(events, 'notice.abandoned')),
      ),
    ),
  ];
}

/** A night finishes after it writes its report. So these events can include that night's end without its start. */
function finishesEarlierNight(events: Facts['events']): boolean {
  return events.find(({ type }) => type === 'night.started' || type === 'night.finished')?.type === 'night.finished';
}

/** The newest fault for each key, because the same fault can occur at every sweep of a day. */
function latestBy<Fault>(faults: readonly Fault[], keyOf: (fault: Fault) => string): Fault[] {
  return [...new Map(faults.map((fault) => [keyOf(fault), fault])).values()];
}

function nightFaults({ events, periodEvents }: Facts): Entry[] {
  const earlier = events.slice(0, events.length - periodEvents.length);
  const starts = eventsOf(earlier, 'night.started');
  let finished = eventsOf(earlier, 'night.finished').length;
  if (finishesEarlierNight(earlier)) finished -= 1;
  const cutShort = starts.length - finished;
  const broken = eventsOf(periodEvents, 'detector.ran').flatMap((run) => (run.result === 'unavailable' ? run : []));

  const faults = [
    ...latestBy(eventsOf(periodEvents, 'source.unavailable'), ({ source }) => source).map((fault) =>
      entry(
        `Steward could not read ${plain(fault.source)}`,
        cause(fault.cause),
        'Nothing was taken from it, and what was known of it stands as it was.',
        toEvents([fault]),
      ),
    ),
    ...eventsOf(events, 'step.failed').map((fault) =>
      entry(
        `${capitalize(STEP_NAMES[fault.step])} did not finish${earlier.includes(fault) ? ' on an earlier night' : ''}`,
        cause(capitalize(fault.cause)),
        'The night went on to its next step. Each night tries this one again.',
        toEvents([fault]),
      ),
    ),
    ...latestBy(broken, ({ name }) => name).map((run) =>
      entry(
        `The ${run.name} detector broke`,
        cause(capitalize(run.cause)),
        'Its earlier findings stand as they were.',
        toEvents([run]),
      ),
    ),
    ...latestBy(eventsOf(events, 'source.unwritable'), ({ source }) => source).map((fault) =>
      entry(
        'A tracker could not be ticked',
        cause(fault.cause),
        'The item stands here as you decided, and each sweep tries again.',
        toEvents([fault]),
      ),
    ),
  ];
  if (cutShort > 0) {
    const heading = `${capitalize(countInWords(cutShort, 'earlier night was', 'earlier nights were'))} cut short`;
    faults.push(
      entry(
        heading,
        'Steward was stopped before it had finished.',
        'This report covers that time too.',
        toEvents(starts),
      ),
    );
  }
  return faults;
}

function failedEntry(work: Work, { zone, cards }: Facts): Entry {
  const { commission, attempt, diagnosis, isOutdated } = work;
  const reasons = plain(asSentence(sayReasons(work)));
  return {
    page: blocks(
      `### ${plain(clip(commission.title, 140))}`,
      prose(`**How it was detected.** ${reasons}`, sayByline(work), sayCrossesMidnight(work, zone)),
      failureOutput(work),
      sayClaimResults(work),
      quoteWorker(work, cards),
      sayCause(diagnosis),
      prose(
        `**What was done.** It was not accepted${attempt.branch ? ' or merged' : ''}${isOutdated ? '' : ', and it is not run again unless you retry it'}.`,
        sayBranch(work),
      ),
      sayLesson(diagnosis),
      sayLaterState(work),
    ),
    aloud: `${quoted(commission.title, 70)} failed. ${prose(reasons, sayCauseAloud(diagnosis))} Nothing of it was merged.`,
    links: [
      ...[commission.id, ...(diagnosis ? [diagnosis.commission] : [])].map(toCommission),
      ...(work.report ? [toReport(work.report)] : []),
    ],
  };
}

function interruptionEntry({ commission, cause }: Interruption): Entry {
  const heading = `${quoted(commission.title)} did not reach a verdict`;
  return entry(heading, plain(asSentence(cause)), STATE_SENTENCES[commission.state], [toCommission(commission.id)]);
}
