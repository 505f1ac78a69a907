import type { CommissionState } from '../../core/records/commission.js';
import { eventsOf, type NightStep } from '../../core/records/event.js';
import { clip } from '../../core/text.js';
import { capital, sentence, several } from '../../core/words.js';
import { type Mishap, type NightFacts, type Work, workThat } from '../facts.js';
import { blocks, plain, quoted } from '../markdown.js';
import { capped, type Entry, type Section } from './section.js';
import { outputOf, reasonsOf, recordOf } from './work.js';

export const STEP_NAMES: Record<NightStep, string> = {
  sources: 'reading the sources',
  work: 'the commissioned work',
  sweep: 'the sweep',
  report: 'writing the report',
  narration: 'the narration',
};

export function whatBroke(facts: NightFacts): Section {
  return {
    heading: 'What broke',
    spokenWords: 130,
    entries: [
      ...capped(ownFaults(facts), 'steward log'),
      ...capped(workThat(facts, 'failed').map(failedEntry), 'steward commission list --state failed'),
      ...capped(facts.mishaps.map(mishapEntry), 'steward log'),
    ],
  };
}

function entry(heading: string, what: string, done: string): Entry {
  const page = blocks(`### ${heading}`, `**What happened.** ${what}`, `**What was done.** ${done}`);
  return { page, aloud: `${heading}. ${what} ${done}` };
}

function ownFaults({ events, tonight, began, silence }: NightFacts): Entry[] {
  const cause = (text: string): string => plain(clip(text, 500).replace(/\.?$/, '.'));
  const earlier = events.filter(({ id }) => id < began.id);
  const cutShort = eventsOf(earlier, 'night.started').filter(
    ({ generation }) => !eventsOf(earlier, 'night.finished').some((end) => end.generation === generation),
  ).length;
  const fallback = eventsOf(tonight, 'queue.opened').at(-1)?.fallback;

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
  if (silence?.result === 'unavailable') {
    faults.push(
      entry('The silence detector broke', cause(capital(silence.cause)), 'Its earlier findings stand as they were.'),
    );
  }
  if (fallback)
    faults.push(entry('Redis was not used', cause(fallback), 'The night ran on the embedded queue instead.'));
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
      `**How it was detected.** ${reasons}`,
      outputOf(work),
      '**What caused it.** Unknown beyond that: nothing has diagnosed it.',
      `**What was done.** It was not accepted${attempt.branch ? ' or merged' : ''}, and it will not be run again. ${recordOf(work)}`,
    ),
    aloud: `${quoted(commission.title, 70)} failed. ${reasons} Nothing of it was merged.`,
  };
}

const WHERE_IT_STANDS: Record<CommissionState, string> = {
  queued: 'It is back in line.',
  running: 'It was started again.',
  waiting: 'It waits for your answer.',
  passed: 'It was run again, and passed.',
  failed: 'It was run again, and failed.',
  unverified: 'It was run again, and could not be verified.',
  cancelled: 'It is cancelled.',
};

function mishapEntry({ commission, cause }: Mishap): Entry {
  const heading = `${quoted(commission.title)} did not reach a verdict`;
  return entry(heading, plain(sentence(cause)), WHERE_IT_STANDS[commission.state]);
}
