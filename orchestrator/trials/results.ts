import type { Arm, Measure, Trial, TrialCorrection, TrialVerdict } from '../../core/records/trial.js';
import { sayCell } from '../../core/records/trial.js';
import { clip } from '../../core/text/text.js';
import {
  asSentence,
  capitalize,
  count,
  countInWords,
  formatNumber,
  listOf,
  pluralize,
  someOf,
} from '../../core/text/words.js';
import { localStamp } from '../../core/time/calendar.js';
import { markdownLinks, toCommission } from '../../reports/render/links.js';
import { blocks, bullets, plain, prose, table } from '../../reports/render/markdown.js';
import type { Store } from '../../store/store.js';
import { correctionsOf } from '../../store/trials.js';
import type { CellResult } from './cell-results.js';
import { readCells } from './cell-results.js';
import type { Judgement } from './judge.js';
import { judgeTrial } from './judge.js';

export interface Results {
  trial: Trial;
  cells: CellResult[];
  judgement: Judgement;
  corrections: TrialCorrection[];
  /** The verdict before the author made any cell void. */
  uncorrected: TrialVerdict;
}

const MEASURE_WORDS: Record<Measure, string> = {
  passed: 'passing the gate',
  found: 'how much of the key it named',
  figure: 'the figure in its deliverable',
  tokens: 'the tokens that it used',
  seconds: 'the seconds that it took',
};
const VERDICT_WORDS: Record<TrialVerdict, string> = {
  held: 'The prediction held',
  falsified: 'The prediction was falsified',
  undecided: 'Undecided',
};
const FILES_SHOWN = 12;

/**
 * The author makes a cell void after seeing the results. So a correction can remove a verdict, but never create one.
 */
export function resultsOf(store: Store, trial: Trial): Results {
  const corrections = correctionsOf(store, trial.id);
  const cells = readCells(store, trial, corrections);
  const judged = judgeTrial(trial.plan.expect, cells);
  const isCorrected = corrections.some(({ voids }) => voids);
  const { verdict: uncorrected } = isCorrected ? judgeTrial(trial.plan.expect, readCells(store, trial, [])) : judged;
  const judgement: Judgement =
    judged.verdict === uncorrected ? judged : { ...judged, verdict: 'undecided', luck: null };
  return { trial, cells, judgement, corrections, uncorrected };
}

/** Says in plain text what the trial shows, and claims no more. */
export function sayFinding({ trial, cells, judgement, corrections, uncorrected }: Results): string {
  const { verdict, ended, n, needs, luck, level } = judgement;
  const { arm, than, is, chance } = trial.plan.expect;
  const countIn = (state: CellResult['state']): number => cells.filter((cell) => cell.state === state).length;
  if (trial.replacedBy) return `It was registered again, as ${trial.replacedBy}, before any cell had run.`;
  if (!ended)
    return `Undecided: ${formatNumber(countIn('pending'))} of ${count(cells.length, 'cell')} ${pluralize(countIn('pending'), 'has', 'have')} yet to run, and nothing is claimed until all have.`;
  const sayFrequency = (share: number): string =>
    share > 0.5 ? 'more often than not' : `about 1 time in ${formatNumber(Math.round(1 / share))}`;
  const leftOut = [
    ...(countIn('void') > 0 ? [`${countInWords(countIn('void'), 'cell is', 'cells are')} void`] : []),
    ...(countIn('not-read') > 0 ? [`${countInWords(countIn('not-read'), 'cell was', 'cells were')} not read`] : []),
  ];
  const opposite = is === 'higher' ? 'lower' : 'higher';
  const hasEnoughPairs = n >= needs;
  return prose(
    `${VERDICT_WORDS[verdict]}, on n = ${count(n, 'pair')}.`,
    n > 0 &&
      `The arm ${arm} was ${is} than ${than} in ${formatNumber(judgement.for)}, ${opposite} in ${formatNumber(judgement.against)} and level in ${formatNumber(level)}.`,
    leftOut.length > 0 && `${capitalize(listOf(leftOut))}, and never counted.`,
    !hasEnoughPairs &&
      `It takes at least ${count(needs, 'pair')} to decide, so this says nothing about which arm is better.`,
    hasEnoughPairs &&
      verdict !== 'falsified' &&
      luck !== null &&
      `Two equal arms would do so ${sayFrequency(luck)}, and the registered bar is ${sayFrequency(chance).replace('about ', '')}.`,
    verdict === 'falsified' && `That does not show that the arms are equal, or that ${than} is better.`,
    verdict !== 'undecided' &&
      `It rests on ${countInWords(judgement.tasks, 'task')}, and may not carry over to others.`,
    verdict === 'undecided' &&
      corrections.some(({ voids }) => voids) &&
      `Before you made any cell void, the verdict was “${uncorrected}”. That can take a verdict away, and cannot give one.`,
  );
}

/** The results page below its title, in Markdown. */
export function resultsPage(results: Results, zone: string): string {
  const { trial, cells, corrections } = results;
  const { prediction, falsifier, expect, arms, repeats } = trial.plan;
  const rule = `${expect.arm} is ${expect.is} than ${expect.than}, by ${MEASURE_WORDS[expect.measure]}${expect.label ? ` (“${expect.label}”)` : ''}.`;
  const exclusions = cells.flatMap((cell) => {
    if (!cell.cause) return [];
    const status = cell.state === 'void' ? 'is void' : 'was not read';
    const explanation = plain(`(${sayCell(cell, repeats)}) ${status}: ${cell.cause}.`);
    return `${markdownLinks([toCommission(cell.commission)])} ${explanation}`;
  });
  return blocks(
    plain(sayFinding(results)),
    ...corrections.map(
      ({ text, voids, at }) =>
        `> **Correction, ${localStamp(at, zone)}.** ${plain(prose(asSentence(text), voids && `It makes ${voids} void.`))}`,
    ),
    '## What was registered',
    bullets([
      `**Prediction.** ${plain(prediction)}`,
      `**Falsifier.** ${plain(falsifier)}`,
      `**Judged by.** ${plain(rule)}`,
      `**Fixed.** On ${localStamp(trial.at, zone)}, before any cell ran${trial.base.kind === 'git' ? `, at ${trial.base.commit.slice(0, 10)}` : ''}.`,
      ...arms.map(([name, arm]) => `**Arm ${plain(name)}.** ${plain(sayArm(arm))}`),
    ]),
    '## Cells',
    cellTable(results),
    exclusions.length > 0 && bullets(exclusions),
    results.judgement.ended && agreementSection(results),
  );
}

function sayArm(arm: Arm): string {
  if ('run' in arm) return clip(arm.run, 300);
  return `${arm.model} on the seat ${arm.seat}${arm.prompt ? `, told first: “${clip(arm.prompt, 300)}”` : '.'}`;
}

/** The cells of each task and round, in the order of the arms. */
function rowsOf({ trial: { plan }, cells }: Results): [label: string, cells: CellResult[]][] {
  const label = ({ task, round }: CellResult): string => (plan.repeats > 1 ? `${task} #${round}` : task);
  return [...new Set(cells.map(label))].map((row) => [
    plain(row),
    plan.arms.flatMap(([arm]) => cells.filter((cell) => cell.arm === arm && label(cell) === row)),
  ]);
}

function cellTable(results: Results): string {
  const { arms, expect } = results.trial.plan;
  const sayValue = ({ state, value }: CellResult): string => {
    if (value === null) return state === 'pending' ? 'to come' : state.replace('-', ' ');
    if (expect.measure !== 'passed') return String(value);
    return value ? 'passed' : 'did not pass';
  };
  return table(
    ['Task', ...arms.map(([name]) => plain(name))],
    rowsOf(results).map(([label, cells]) => [
      label,
      ...cells.map((cell) => `${sayValue(cell)} ${markdownLinks([toCommission(cell.commission)])}`),
    ]),
  );
}

/**
 * Lists the files that the arms cite in common, and the files that only some cite. The arms could not see each other.
 */
function agreementSection(results: Results): string | false {
  const lines = rowsOf(results).flatMap(([label, all]) => {
    const cells = all.filter(({ state, verdict }) => state !== 'void' && verdict === 'passed');
    if (cells.length < 2 || cells.some(({ cites }) => cites.length === 0)) return [];
    const shared = cells[0]?.cites.filter((file) => cells.every(({ cites }) => cites.includes(file))) ?? [];
    const differences = cells.flatMap(({ arm, cites }) => {
      const extra = cites.filter((file) => !shared.includes(file));
      return extra.length > 0 ? `${arm} also cites ${someOf(extra, FILES_SHOWN)}.` : [];
    });
    const common =
      shared.length > 0
        ? `${cells.length > 2 ? 'All' : 'Both'} cite ${someOf(shared, FILES_SHOWN)}.`
        : 'They cite no file in common.';
    return `**${label}.** ${plain(prose(common, ...differences))}`;
  });
  return lines.length > 0 && blocks('## Where they agree', bullets(lines));
}
