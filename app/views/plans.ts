import type { PlanProgress } from '../../decisions/plans/progress.js';

export function planJson({ planner, steps, leavesOut }: PlanProgress): object {
  return {
    commission: planner,
    leavesOut,
    steps: steps.map(({ number, item, commission, state, status }) => ({
      number,
      item: item.id,
      title: item.title,
      commission: commission.id,
      state,
      status,
    })),
  };
}
