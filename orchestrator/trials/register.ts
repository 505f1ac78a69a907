import { isDeepStrictEqual } from 'node:util';
import { StewardError } from '../../core/errors.js';
import type { Terms } from '../../core/records/commission.js';
import { BY_COMMAND, PENDING_STATES } from '../../core/records/commission.js';
import type { Arm, Cell, Task, Trial, TrialPlan } from '../../core/records/trial.js';
import { sayCell } from '../../core/records/trial.js';
import { clip, shellLine } from '../../core/text/text.js';
import { cancelCommission } from '../../decisions/work.js';
import { addItem, moveItem } from '../../registry/items.js';
import { attemptsOf } from '../../store/attempts.js';
import { getCommission } from '../../store/commissions.js';
import { lastEntry } from '../../store/entries.js';
import { record } from '../../store/events.js';
import { getItem } from '../../store/items.js';
import { redactInput } from '../../store/redact.js';
import type { Store } from '../../store/store.js';
import { appendTrialCorrection, cellsOf, findTrial, insertCell, insertTrial } from '../../store/trials.js';
import { addCommission } from '../dispatch/add-commission.js';
import type { Base } from '../dispatch/base.js';

const NOBODY_TO_ASK = 'Nobody can be asked anything about this work. Where it is unclear, choose, and say so.';

export function resolveTrial(store: Store, name: string): Trial {
  const trial = findTrial(store, name.toLowerCase());
  if (trial) return trial;
  throw new StewardError('not-found', `There is no trial "${clip(name, 60)}". See "steward trial list".`);
}

/** The arms take turns to go first, so that the time of day, a warm cache or a seat's usage favours no arm. */
export function cellsFor({
  tasks,
  arms,
  repeats,
}: TrialPlan): (Omit<Cell, 'commission'> & { taskSpec: Task; armSpec: Arm })[] {
  return Array.from({ length: repeats }, (_, round) =>
    tasks.flatMap(([task, taskSpec], index) => {
      const first = (index + round) % arms.length;
      return [...arms.slice(first), ...arms.slice(0, first)].map(([arm, armSpec]) => ({
        task,
        round: round + 1,
        arm,
        taskSpec,
        armSpec,
      }));
    }),
  ).flat();
}

function termsOf({ cap, timeoutMs, arms }: TrialPlan, { key: _, brief, ...task }: Task, arm: Arm): Terms {
  // Every arm must give the same proof. Otherwise a command would pass more easily than the model it is compared with.
  const proof = task.proof ?? (arms.every(([, armSpec]) => 'run' in armSpec) ? 'no-regression' : 'demonstrated');
  const common = { ...task, proof, evidence: [], timeoutMs };
  if ('run' in arm) return { ...common, ...BY_COMMAND, run: `export STEWARD_TASK=${shellLine([brief])}\n${arm.run}` };
  const { seat, model, prompt } = arm;
  return { ...common, run: null, seat, model, cap, brief: [prompt, brief, NOBODY_TO_ASK].filter(Boolean).join('\n\n') };
}

/** Stores a trial's plan, and commissions its cells. Until a cell has run, the same name may be registered again. */
export function registerTrial(
  store: Store,
  name: string,
  plan: TrialPlan,
  base: Base,
): { trial: Trial; isNew: boolean } {
  return store.write(() => {
    const earlier = findTrial(store, name);
    if (earlier && isDeepStrictEqual(earlier.plan, plan)) return { trial: earlier, isNew: false };
    if (earlier) withdraw(store, earlier);

    const newestEntry = lastEntry(store);
    const item = addItem(store, `Trial: ${name}`).id;
    const id = insertTrial(store, { name, plan, item, base, lastEntry: newestEntry, at: store.clock.now() });
    record(store, { type: 'trial.registered', trial: id, name, prediction: clip(plan.prediction, 300) });
    for (const { taskSpec, armSpec, ...cell } of cellsFor(plan)) {
      const title = `${name}: ${sayCell(cell, plan.repeats)}`;
      const commission = addCommission(store, { item, title, origin: 'trial' }, termsOf(plan, taskSpec, armSpec));
      insertCell(store, id, { ...cell, commission: commission.id });
    }
    return { trial: resolveTrial(store, id), isNew: true };
  });
}

function withdraw(store: Store, { id, name, item }: Trial): void {
  const cells = cellsOf(store, id).map(({ commission }) => getCommission(store, commission));
  if (cells.some((cell) => attemptsOf(store, cell.id).length > 0)) {
    throw new StewardError(
      'refused',
      `A cell of ${id} (${name}) has run, so its prediction and plan cannot be edited. Append to it with "steward trial correct ${id} TEXT", or give the new plan another name.`,
    );
  }
  for (const cell of cells)
    if (PENDING_STATES.includes(cell.state)) cancelCommission(store, cell.id, 'its trial was registered again');
  moveItem(store, getItem(store, item), 'dropped', 'gate');
}

/** Adds a correction. The registered plan stays unchanged, and the correction is shown beside it. */
export function correctTrial(store: Store, { id }: Trial, text: string, voids: string | null): void {
  if (voids !== null && !cellsOf(store, id).some(({ commission }) => commission === voids))
    throw new StewardError('usage', `${voids} is no cell of ${id}. See "steward trial show ${id}".`);
  store.write(() => {
    appendTrialCorrection(store, id, { text: redactInput(store, text), voids, at: store.clock.now() });
    record(store, { type: 'trial.corrected', trial: id, voids });
  });
}
