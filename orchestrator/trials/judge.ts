import type { TrialPlan, TrialVerdict } from '../../core/records/trial.js';
import type { Reading } from './reading.js';

/** The predicted arm against the other, on each task and round that both were read on. */
export interface Judgement {
  verdict: TrialVerdict;
  /** No cell is still to run. */
  ended: boolean;
  n: number;
  /** How many tasks those pairs are of. */
  tasks: number;
  for: number;
  against: number;
  level: number;
  /** The fewest pairs with which the prediction could hold. */
  needs: number;
  /** How often two equal arms would do at least this well by the prediction. Null with no pair that differs. */
  luck: number | null;
}

/** The sign test: the chance of at least `wins` heads in `wins + losses` tosses. */
export function luckOf(wins: number, losses: number): number {
  const tosses = wins + losses;
  let [term, sum] = [0.5 ** tosses, 0];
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
 * It holds if luck would do as well no more often than was registered. It is falsified if there were enough pairs for that,
 * and the arm did not come out ahead at all. Nothing is decided while a cell is to come, or one could stop at a good moment.
 */
export function judgeTrial({ arm, is, than, chance }: TrialPlan['expect'], readings: readonly Reading[]): Judgement {
  const pairs = readings.flatMap((own) => {
    const other = readings.find((cell) => cell.arm === than && cell.task === own.task && cell.round === own.round);
    if (own.arm !== arm || own.value === null || !other || other.value === null) return [];
    return { task: own.task, sign: Math.sign(own.value - other.value) * (is === 'higher' ? 1 : -1) };
  });
  const signs = pairs.map(({ sign }) => sign);
  const tasks = new Set(pairs.map(({ task }) => task)).size;
  const wins = signs.filter((sign) => sign > 0).length;
  const losses = signs.filter((sign) => sign < 0).length;
  const n = signs.length;
  const [ended, needs] = [readings.every(({ state }) => state !== 'pending'), pairsNeeded(chance)];
  const luck = wins + losses > 0 ? luckOf(wins, losses) : null;
  let verdict: TrialVerdict = 'undecided';
  if (ended && n >= needs && wins <= losses) verdict = 'falsified';
  else if (ended && luck !== null && luck <= chance) verdict = 'held';
  return { verdict, ended, n, tasks, for: wins, against: losses, level: n - wins - losses, needs, luck };
}
