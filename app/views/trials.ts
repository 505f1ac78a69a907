import { iso } from '../../core/time/calendar.js';
import type { TrialDetails } from '../usecases/trials.js';

export function trialJson(details: TrialDetails): object {
  const { trial, cells, judgement, corrections, state, finding, report } = details;
  const { id, name, item, plan, base, replacedBy } = trial;
  const { verdict, n, against, level, needs, luck } = judgement;
  return {
    id,
    name,
    item,
    state,
    replacedBy,
    verdict,
    finding,
    prediction: plan.prediction,
    falsifier: plan.falsifier,
    expect: plan.expect,
    n,
    for: judgement.for,
    against,
    level,
    needs,
    luck,
    arms: plan.arms.map(([arm, settings]) => ({ name: arm, ...settings })),
    base: base.kind === 'git' ? base.commit : null,
    registeredAt: iso(trial.at),
    report,
    cells: cells.map((cell) => ({ ...cell, void: cell.state === 'void' })),
    corrections: corrections.map((correction) => ({ ...correction, at: iso(correction.at) })),
  };
}
