import type { CommissionOrder } from '../../core/records/order.js';

/**
 * The variables that tell a command which work it is for. A set-up or a check gets them only if its command names one,
 * because one run of it otherwise serves many commissions.
 */
export function workVariables({ commission, item, title }: CommissionOrder): NodeJS.ProcessEnv {
  return { STEWARD_COMMISSION: commission, STEWARD_ITEM: item, STEWARD_TITLE: title };
}

export function namesWorkVariable(command: string): boolean {
  return /\bSTEWARD_(COMMISSION|ITEM|TITLE)\b/.test(command);
}
