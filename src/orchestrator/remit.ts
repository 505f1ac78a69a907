const SCHEDULES = ['none', 'finish', 'fire'] as const;
const SCOPES = ['none', 'urgent', 'all'] as const;

/** Which commissions may be started. */
export type Scope = (typeof SCOPES)[number];

/** What a pass may set going. Whatever is going already is seen to regardless. */
export interface Remit {
  /** `fire`: new slots come due. `finish`: only those that are due already run. */
  schedules: (typeof SCHEDULES)[number];
  commissions: Scope;
}

export const NO_REMIT: Remit = { schedules: 'none', commissions: 'none' };

export function widest(remits: readonly Remit[]): Remit {
  return {
    schedules: SCHEDULES.findLast((level) => remits.some(({ schedules }) => schedules === level)) ?? 'none',
    commissions: SCOPES.findLast((level) => remits.some(({ commissions }) => commissions === level)) ?? 'none',
  };
}
