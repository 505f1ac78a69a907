import { type ErrorCode, StewardError } from '../../core/errors.js';
import type { ActionRun } from '../../core/records/action.js';
import { actionJson } from '../views/decisions.js';
import type { OperationResult } from './merge.js';

export function actionResult(runs: readonly ActionRun[]): OperationResult {
  const lines = runs.map(({ id, offer: { action, target }, cause }) =>
    cause ? `${action} did not succeed for ${target}: ${cause} (${id}).` : `${action} ran for ${target} (${id}).`,
  );
  const undo = runs.find(({ state }) => state === 'passed')?.offer.undo;
  const said = [...lines, ...(undo ? [`To undo it: ${undo}.`] : [])].join('\n');
  if (runs.every(({ state }) => state === 'passed')) return { said, fault: null };
  const isAny = (wanted: ActionRun['state']): boolean => runs.some(({ state }) => state === wanted);
  let code: ErrorCode = 'refused';
  if (isAny('failed')) code = 'failed';
  else if (isAny('unknown')) code = 'unavailable';
  return { said: '', fault: new StewardError(code, said, { actions: runs.map(actionJson) }) };
}
