import { eventsOf } from '../../core/records/event.js';
import { capital, several, someOf } from '../../core/text/words.js';
import type { Facts } from '../facts/facts.js';
import { toPage, toReport, toTrial } from '../render/links.js';
import { plain } from '../render/markdown.js';
import type { Entry } from './section.js';
import { said } from './section.js';

const TRIALS_TOLD = 3;

/** A trial's cells are not told one by one: no single one means anything. */
export function trialsIn({ events, trialsUnderWay }: Facts): Entry[] {
  const ended = eventsOf(events, 'trial.ended');
  const more = ended.length - TRIALS_TOLD;
  return [
    ...ended
      .slice(0, TRIALS_TOLD)
      .flatMap(({ trial, name, finding, report }) =>
        said(plain(`The trial ${name} has ended. ${finding}`), toTrial(trial), toReport(report)),
      ),
    ...said(more > 0 && `${capital(several(more, 'more trial has', 'more trials have'))} ended.`, toPage('reports')),
    ...said(
      trialsUnderWay.length > 0 &&
        `Cells of ${plain(
          someOf(
            trialsUnderWay.map(({ name }) => `the trial ${name}`),
            TRIALS_TOLD,
          ),
        )} ran, and more are to come.`,
      trialsUnderWay.slice(0, TRIALS_TOLD).map(({ id }) => toTrial(id)),
    ),
  ];
}
