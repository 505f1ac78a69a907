import type { Commission } from '../../core/records/commission.js';

const SCHEDULES = ['none', 'finish', 'fire'] as const;
const SCOPES = ['none', 'submitted', 'urgent', 'all'] as const;

/** Which commissions may be started. Each scope includes the scopes before it. Spare work counts as urgent, and a recheck as submitted. */
export type Scope = (typeof SCOPES)[number];

function narrowestScopeFor({ urgent, spare, carryOver }: Commission): Scope {
  if (carryOver.submission || carryOver.revising?.recheck) return 'submitted';
  return urgent || spare ? 'urgent' : 'all';
}

export function isWithin(scope: Scope, commission: Commission): boolean {
  return SCOPES.indexOf(scope) >= SCOPES.indexOf(narrowestScopeFor(commission));
}

/** What a pass may start. Work that is already running is handled in any scope. */
export interface DispatchScope {
  /** `fire`: new slots come due. `finish`: only the slots that are already due run. */
  schedules: (typeof SCHEDULES)[number];
  commissions: Scope;
}

export const START_NOTHING: DispatchScope = { schedules: 'none', commissions: 'none' };

export function widestScope(scopes: readonly DispatchScope[]): DispatchScope {
  return {
    schedules: SCHEDULES.findLast((level) => scopes.some(({ schedules }) => schedules === level)) ?? 'none',
    commissions: SCOPES.findLast((level) => scopes.some(({ commissions }) => commissions === level)) ?? 'none',
  };
}
