import { eventsOf } from '../../core/records/event.js';
import { capitalize, countInWords, someOf } from '../../core/text/words.js';
import type { Facts } from '../facts/facts.js';
import { toPage, toReport, toTrial } from '../render/links.js';
import { plain } from '../render/markdown.js';
import type { Entry } from './section.js';
import { spokenEntry } from './section.js';

const MAX_TRIALS = 3;

/** A trial is reported as a whole, because the result of a single cell means nothing. */
export function trialSummary({ events, trialsUnderWay }: Facts): Entry[] {
  const ended = eventsOf(events, 'trial.ended');
  const more = ended.length - MAX_TRIALS;
  const running = trialsUnderWay.map(({ name }) => `the trial ${name}`);
  return [
    ...ended
      .slice(0, MAX_TRIALS)
      .flatMap(({ trial, name, finding, report }) =>
        spokenEntry(plain(`The trial ${name} has ended. ${finding}`), toTrial(trial), toReport(report)),
      ),
    ...spokenEntry(
      more > 0 && `${capitalize(countInWords(more, 'more trial has', 'more trials have'))} ended.`,
      toPage('reports'),
    ),
    ...spokenEntry(
      running.length > 0 && `Cells of ${plain(someOf(running, MAX_TRIALS))} ran, and more are to come.`,
      trialsUnderWay.slice(0, MAX_TRIALS).map(({ id }) => toTrial(id)),
    ),
  ];
}
