import { z } from 'zod';
import type { Price } from './spend.js';

export const AGENTS = ['claude-code', 'codex'] as const;

/** The tokens that an agent may add to a call of its own accord: its instructions and its tools. */
export const AGENT_PREAMBLE = 20_000;

/** An agent's CLI. `home` holds its login. With none, it reaches its provider through the witness. */
export const Agent = z.object({ name: z.enum(AGENTS), command: z.array(z.string()), home: z.string().nullable() });
export type Agent = z.infer<typeof Agent>;

/** How to reach a seat. It names the key's variable, and never holds the key. */
export const Endpoint = z.object({
  api: z.enum(['messages', 'responses', 'chat']),
  /** Null for the maker's own service. */
  baseUrl: z.string().nullable(),
  keyEnv: z.string().nullable(),
  /** Null where Steward calls the API itself. */
  agent: Agent.nullable(),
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

/** A provider's own word on how much of one of the account's windows is used, by anyone. */
export const Figure = z.object({
  spanMs: z.number(),
  /** The family of models that it is for, such as `opus`. Null if it is for all. */
  family: z.string().nullable(),
  percent: z.number(),
  resetsAt: z.number(),
  /** Use is going on beyond the plan, and is being billed. */
  overage: z.boolean(),
});
export type Figure = z.infer<typeof Figure>;

/** One budget, in the window that it is in now. In tokens or dollars it is Steward's own use; in percent, a provider's figure. */
export interface BudgetWindow {
  /** For a provider's window, the nearest to its length. */
  per: Period;
  unit: 'tokens' | 'usd' | 'percent';
  model: string | null;
  limit: number;
  settled: number;
  reserved: number;
  percent: number;
  /** The percentage at which it allows nothing more. */
  actsAt: number;
  /** Null for five hours that no call has started yet. */
  beganAt: number | null;
  resetsAt: number | null;
}

/** A seat that is left alone for a while. `spent`: it has run out. `fault`: it does not work. `proof`: it serves another model. */
export const Rest = z.object({
  kind: z.enum(['spent', 'fault', 'proof']),
  cause: z.string(),
  until: z.number(),
});
export type Rest = z.infer<typeof Rest>;

export type Band = 'ok' | 'schedule' | 'act' | 'unmeasured';

/** As clauses about a seat. */
export const UNMEASURED = {
  calls: 'its replies do not say what they used, so each is charged the most that it could have',
  account: 'its provider has given no fresh figure for the account, so only the budgets here hold it',
} as const;

/** How a seat stands, for one model. */
export interface Standing {
  name: string;
  model: string;
  price: Price | null;
  windows: BudgetWindow[];
  /** Of the fullest window. */
  percent: number;
  /** What `percent` will be when the first of its windows allows nothing more, if they fill alike. */
  actsAt: number;
  band: Band;
  resetsAt: number | null;
  /** What is not known of it: what its last replies used, or, for a login, how full the account is. */
  unmeasured: keyof typeof UNMEASURED | null;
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

const ADJECTIVES: Record<Period, string> = { '5h': 'five-hour', day: 'daily', week: 'weekly', month: 'monthly' };

export function sayBudget({ per, unit, model }: BudgetWindow): string {
  return `its ${unit === 'percent' ? `account’s ${ADJECTIVES[per]} limit` : `${ADJECTIVES[per]} budget`}${model ? ` for ${model}` : ''}`;
}
