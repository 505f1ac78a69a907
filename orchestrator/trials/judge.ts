import type { TrialPlan, TrialVerdict } from '../../core/records/trial.js';
import type { CellResult } from './cell-results.js';

/** Compares the predicted arm with the other arm, on each task and round where both have a value. */
export interface Judgement {
  verdict: TrialVerdict;
  /** Whether every cell has ended. */
  ended: boolean;
  n: number;
  /** How many different tasks the `n` pairs come from. */
  tasks: number;
  for: number;
  against: number;
  level: number;
  /** The fewest pairs with which the prediction could hold. */
  needs: number;
  /** The p-value: how often two equal arms would favour the prediction at least this much. Null if no pair differs. */
  luck: number | null;
}

/** The sign test: the chance of at least `wins` heads in `wins + losses` tosses. */
export function signTestPValue(wins: number, losses: number): number {
  const tosses = wins + losses;
  let term = 0.5 ** tosses;
  let sum = 0;
  for (let tails = 0; tails <= losses; tails += 1) {
    sum += term;
    term *= (tosses - tails) / (tails + 1);
  }
  return Math.min(1, sum);
}

function pairsNeeded(chance: number): number {
  return Math.ceil(-Math.log2(chance));
}

/**
 * The prediction holds if the p-value is at most the registered `chance`. It is falsified if there were enough pairs
 * for it to hold, and the arm did not come out ahead at all. Nothing is decided while a cell is pending, because
 * otherwise a trial could be stopped at a favourable moment.
 */
export function judgeTrial({ arm, is, than, chance }: TrialPlan['expect'], readings: readonly CellResult[]): Judgement {
  const pairs = readings.flatMap((reading) => {
    const other = readings.find(
      (cell) => cell.arm === than && cell.task === reading.task && cell.round === reading.round,
    );
    if (reading.arm !== arm || reading.value === null || !other || other.value === null) return [];
    return { task: reading.task, sign: Math.sign(reading.value - other.value) * (is === 'higher' ? 1 : -1) };
  });
  const signs = pairs.map(({ sign }) => sign);
  const tasks = new Set(pairs.map(({ task }) => task)).size;
  const wins = signs.filter((sign) => sign > 0).length;
  const losses = signs.filter((sign) => sign < 0).length;
  const n = signs.length;
  const ended = readings.every(({ state }) => state !== 'pending');
  const needs = pairsNeeded(chance);
  const luck = wins + losses > 0 ? signTestPValue(wins, losses) : null;
  let verdict: TrialVerdict = 'undecided';
  if (ended && n >= needs && wins <= losses) verdict = 'falsified';
  else if (ended && luck !== null && luck <= chance) verdict = 'held';
  return { verdict, ended, n, tasks, for: wins, against: losses, level: n - wins - losses, needs, luck };
}
