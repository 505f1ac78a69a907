import { eventsOf, type NightStep, type TroubleKind } from '../../core/records/event.js';
import { clip } from '../../core/text.js';
import { capital, sentence, several } from '../../core/words.js';
import { type Mishap, type NightFacts, type Work, workThat } from '../facts.js';
import { blocks, plain, prose, quoted } from '../markdown.js';
import { jobFaults } from './jobs.js';
import { seatFaults } from './seats.js';
import { capped, type Entry, type Section, WHERE_IT_STANDS } from './section.js';
import { bylineOf, causeAloud, causeOf, outputOf, reasonsOf, recordOf } from './work.js';

export const STEP_NAMES: Record<NightStep, string> = {
  sources: 'reading the sources',
  autopilot: 'commissioning the labelled items',
  work: 'the commissioned work',
  diagnosis: 'the diagnosis',
  sweep: 'the sweep',
  report: 'writing the report',
  narration: 'the narration',
  export: 'copying the reports to reports.exportTo',
  announcement: 'the announcement',
  retention: 'clearing away old files',
};

export function whatBroke(facts: NightFacts): Section {
  return {
    heading: 'What broke',
    spokenWords: 130,
    entries: [
      ...capped([...ownFaults(facts), ...troubles(facts), ...seatFaults(facts)], 'steward log'),
      ...capped(jobFaults(facts), 'steward job list'),
      ...capped(workThat(facts, 'failed').map(failedEntry), 'steward commission list --state failed'),
      ...capped(facts.mishaps.map(mishapEntry), 'steward log'),
    ],
  };
}

function entry(heading: string, what: string, done: string): Entry {
  const page = blocks(`### ${heading}`, `**What happened.** ${what}`, `**What was done.** ${done}`);
  return { page, aloud: `${heading}. ${what} ${done}` };
}

function cause(text: string): string {
  return plain(clip(text, 500).replace(/\.?$/, '.'));
}

export const TROUBLE_NAMES: Record<TroubleKind, [heading: string, done: string]> = {
  redis: ['Redis was not used', 'The embedded queue did its work instead.'],
  config: ['An edit to the configuration was refused', 'The last good one stayed in force.'],
  pass: ['The orchestrator could not do all its duties', 'It tried again at every pass.'],
  workers: ['No worker took the work', 'The work stayed in line.'],
  heartbeat: ['The heartbeat did not get through', 'It was sent again at each interval.'],
};

/** Steward's own troubles, once for each kind, and the notices that did not get through. */
function troubles({ events, troubles: open, undelivered }: NightFacts): Entry[] {
  const began = eventsOf(events, 'trouble.began');
  const latest = new Map([...began, ...open].map((trouble) => [trouble.kind, trouble.cause]));
  const stuck = new Map(undelivered.map(({ channel, fault }) => [channel, fault ?? '']));
  const abandoned = new Map(eventsOf(events, 'notice.abandoned').map((notice) => [notice.channel, notice.cause]));
  return [
    ...[...latest].map(([kind, text]) => {
      const [heading, done] = TROUBLE_NAMES[kind];
      const times = began.filter((trouble) => trouble.kind === kind).length;
      const stands = open.some((trouble) => trouble.kind === kind) ? 'It is still so.' : 'It has been mended since.';
      return entry(
        heading,
        `${cause(kind === 'config' ? text : capital(text))}${times > 1 ? ` It happened ${several(times, 'time')}.` : ''}`,
        `${done} ${stands}`,
      );
    }),
    ...[...stuck].map(([channel, text]) =>
      entry(`Notices are not reaching ${channel}`, cause(capital(text)), 'They are still being tried.'),
    ),
    ...[...abandoned].map(([channel, text]) =>
      entry(`A notice never reached ${channel}`, cause(capital(text)), 'It is no longer tried.'),
    ),
  ];
}

/** The night that wrote the last report ends after it, so its end is among these events and its start is not. */
function finishesEarlierNight(events: NightFacts['events']): boolean {
  return events.find(({ type }) => type === 'night.started' || type === 'night.finished')?.type === 'night.finished';
}

function ownFaults({ events, tonight, began }: NightFacts): Entry[] {
  const earlier = events.filter(({ id }) => id < began.id);
  const cutShort =
    eventsOf(earlier, 'night.started').length -
    eventsOf(earlier, 'night.finished').length +
    Number(finishesEarlierNight(earlier));

  const faults = [
    ...eventsOf(tonight, 'source.unavailable').map((fault) =>
      entry(
        `Steward could not read ${plain(fault.source)}`,
        cause(fault.cause),
        'Nothing was taken from it, and its items stand as they were.',
      ),
    ),
    ...eventsOf(events, 'step.failed').map((fault) =>
      entry(
        `${capital(STEP_NAMES[fault.step])} did not finish${fault.id < began.id ? ' on an earlier night' : ''}`,
        cause(capital(fault.cause)),
        'The night went on to its next step. Each night tries this one again.',
      ),
    ),
  ];
  for (const run of eventsOf(tonight, 'detector.ran')) {
    if (run.result === 'unavailable')
      faults.push(
        entry(`The ${run.name} detector broke`, cause(capital(run.cause)), 'Its earlier findings stand as they were.'),
      );
  }
  for (const fault of eventsOf(events, 'source.unwritable')) {
    faults.push(
      entry(
        'A tracker could not be ticked',
        cause(fault.cause),
        'The item stands here as you decided, and each sweep tries again.',
      ),
    );
  }
  if (cutShort > 0) {
    const heading = `${capital(several(cutShort, 'earlier night was', 'earlier nights were'))} cut short`;
    faults.push(entry(heading, 'Steward was stopped before it had finished.', 'This report covers that time too.'));
  }
  return faults;
}

function failedEntry(work: Work): Entry {
  const { commission, attempt } = work;
  const reasons = plain(sentence(reasonsOf(work)));
  return {
    page: blocks(
      `### ${plain(clip(commission.title, 140))}`,
      prose(`**How it was detected.** ${reasons}`, bylineOf(work)),
      outputOf(work),
      causeOf(work.diagnosis),
      `**What was done.** It was not accepted${attempt.branch ? ' or merged' : ''}, and it is not run again unless you retry it. ${recordOf(work)}`,
    ),
    aloud: `${quoted(commission.title, 70)} failed. ${prose(reasons, causeAloud(work.diagnosis))} Nothing of it was merged.`,
  };
}

function mishapEntry({ commission, cause }: Mishap): Entry {
  const heading = `${quoted(commission.title)} did not reach a verdict`;
  return entry(heading, plain(sentence(cause)), WHERE_IT_STANDS[commission.state]);
}
