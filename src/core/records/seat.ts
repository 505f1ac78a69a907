import { z } from 'zod';
import type { Price } from './spend.js';

/** How to reach a seat. It names the key's variable, and never holds the key. */
export const Endpoint = z.object({
  api: z.enum(['messages', 'responses', 'chat']),
  /** Null for the maker's own service. */
  baseUrl: z.string().nullable(),
  keyEnv: z.string().nullable(),
});
export type Endpoint = z.infer<typeof Endpoint>;

/** Why a call brought no reply. */
export const CallFault = z.object({
  /**
   * `passing`: worth another try in a moment. `exhausted`: the account has run out. `unusable`: the key or the server
   * is wrong. `rejected`: the request is. `too-long`: the conversation has outgrown the model.
   */
  class: z.enum(['passing', 'exhausted', 'unusable', 'rejected', 'too-long']),
  /** A clause about the provider, such as `it answered 401 (invalid x-api-key)`. */
  message: z.string(),
  retryAfterMs: z.number().nullable(),
});
export type CallFault = z.infer<typeof CallFault>;

export const PERIODS = ['5h', 'day', 'week', 'month'] as const;
export type Period = (typeof PERIODS)[number];

/** One budget, in the window that it is in now. The figures are Steward's own use. */
export interface BudgetWindow {
  per: Period;
  unit: 'tokens' | 'usd';
  model: string | null;
  limit: number;
  settled: number;
  reserved: number;
  percent: number;
  /** Null for five hours that no call has started yet. */
  resetsAt: number | null;
}

/** A seat that is left alone for a while. `spent`: it has run out. `fault`: it does not work. `proof`: it serves another model. */
export interface Rest {
  kind: 'spent' | 'fault' | 'proof';
  cause: string;
  until: number;
}

export type Band = 'ok' | 'schedule' | 'act' | 'unmeasured';

/** How a seat stands, for one model. */
export interface Standing {
  name: string;
  model: string;
  price: Price | null;
  windows: BudgetWindow[];
  /** Of the fullest window. */
  percent: number;
  /** The percentage at which nothing more is dispatched on it. */
  actsAt: number;
  band: Band;
  resetsAt: number | null;
  /** Its last replies did not say what they used. */
  unmeasured: boolean;
  rest: Rest | null;
  /** Why its budget allows nothing now, as a clause. */
  spent: string | null;
}

/** Why a seat can take no work now, as a clause. */
export function whyUnfit({ spent, rest }: Standing): string | null {
  return spent ?? rest?.cause ?? null;
}

/** Rounded down, so that a seat is never said to have reached a band that it has not. */
export function sayPercent(percent: number): string {
  return `${Math.floor(percent + 1e-9)}%`;
}
