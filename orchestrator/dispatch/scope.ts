import type { Commission } from '../../core/records/commission.js';

const SCHEDULES = ['none', 'finish', 'fire'] as const;
const SCOPES = ['none', 'submitted', 'urgent', 'all'] as const;

/** Which commissions may be started. Each takes in those before it, and spare work goes with the urgent. */
export type Scope = (typeof SCOPES)[number];

export function isWithin(scope: Scope, { urgent, spare, carryOver }: Commission): boolean {
  const least: Scope = carryOver.submission ? 'submitted' : urgent || spare ? 'urgent' : 'all';
  return SCOPES.indexOf(scope) >= SCOPES.indexOf(least);
}

/** What a pass may set going. Whatever is going already is seen to regardless. */
export interface DispatchScope {
  /** `fire`: new slots come due. `finish`: only those that are due already run. */
  schedules: (typeof SCHEDULES)[number];
  commissions: Scope;
}

export const START_NOTHING: DispatchScope = { schedules: 'none', commissions: 'none' };

export function widest(remits: readonly DispatchScope[]): DispatchScope {
  return {
    schedules: SCHEDULES.findLast((level) => remits.some(({ schedules }) => schedules === level)) ?? 'none',
    commissions: SCOPES.findLast((level) => remits.some(({ commissions }) => commissions === level)) ?? 'none',
  };
}
