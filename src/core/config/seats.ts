import { z } from 'zod';
import type { SandboxMode } from '../records/order.js';
import { LEAST_WINDOW, USUAL_WINDOW } from '../records/room.js';
import { AGENTS, type Agent, type Endpoint, PERIODS } from '../records/seat.js';
import type { Price } from '../records/spend.js';
import { list, NAME, NAME_HELP, serverAddress, text, tokenCount, variable, word } from './fields.js';

const dollars = z.number({ error: 'must be a number of dollars, with no currency sign' }).min(0);
const percent = z.number({ error: 'must be a number from 1 to 100, with no percent sign' }).min(1).max(100);

const Budget = z
  .strictObject({ usd: dollars.optional(), tokens: tokenCount.optional(), per: word(PERIODS), model: text.optional() })
  .refine(({ usd, tokens }) => (usd === undefined) !== (tokens === undefined), 'needs either usd or tokens');
export type Budget = z.output<typeof Budget>;

const agentNamed = (provider: string): Agent['name'] | null => AGENTS.find((name) => name === provider) ?? null;

const Seat = z
  .strictObject({
    provider: word(['anthropic', 'openai', ...AGENTS]),
    model: text,
    keyEnv: variable.optional(),
    baseUrl: serverAddress.optional(),
    api: word(['responses', 'chat']).optional(),
    command: list(text).pipe(z.array(z.string()).min(1)).optional(),
    home: text.optional(),
    budgets: z.array(Budget).default([]),
    stopAt: percent.optional(),
    contextWindow: tokenCount.pipe(z.int().min(LEAST_WINDOW)).default(USUAL_WINDOW),
    provenance: word(['proven', 'unproven-ok']).default('proven'),
  })
  .superRefine((seat, context) => {
    const refuse = (message: string, key: string): void => context.addIssue({ code: 'custom', message, path: [key] });
    const isAgent = agentNamed(seat.provider) !== null;
    for (const key of ['command', 'home'] as const)
      if (seat[key] && !isAgent) refuse(`is only for the providers ${AGENTS.join(' and ')}`, key);
    if (seat.home && seat.keyEnv) refuse('cannot go with home: a seat has either a login or a key', 'keyEnv');
    if (!seat.keyEnv && !seat.baseUrl && !seat.home) {
      if (isAgent) refuse('is missing: name the folder that the agent is logged in to, or give keyEnv', 'home');
      else refuse('is missing: name the variable that holds the key', 'keyEnv');
    }
    if (seat.api && seat.provider !== 'openai') refuse('is only for the provider openai', 'api');
    if (budgetsFor(seat, seat.model).length === 0) {
      refuse(`must hold a budget that covers ${seat.model}, as in [{ tokens: 1000000, per: day }]`, 'budgets');
    }
  });
export type SeatConfig = z.output<typeof Seat>;

/** A name that is a number would be moved to the front, and the order of seats matters. */
export const Seats = z.record(
  z.string().regex(NAME, `is not a seat's name, which ${NAME_HELP}`).regex(/\D/, 'must hold a letter'),
  Seat,
);

export const Prices = z.record(
  z.string(),
  z.strictObject({ input: dollars, output: dollars, cacheRead: dollars.optional(), cacheWrite: dollars.optional() }),
);

const ASSISTS = ['classify', 'prose', 'plan', 'diagnose'] as const;

export const Orchestrator = z.strictObject({
  models: list(text).optional(),
  bands: z
    .strictObject({ schedule: percent.default(85), act: percent.default(95) })
    .refine(({ schedule, act }) => schedule <= act, 'must not have schedule above act')
    .prefault({}),
  assist: list(word(ASSISTS)).default([...ASSISTS]),
});

export const Autopilot = z.strictObject({ label: text.default('steward'), checks: list(text).optional() });

export interface SeatSettings {
  timezone: string;
  sandbox: SandboxMode;
  seats: z.output<typeof Seats>;
  prices: z.output<typeof Prices>;
  orchestrator: z.output<typeof Orchestrator>;
}

export function seatNamed({ seats }: Pick<SeatSettings, 'seats'>, name: string | null): SeatConfig | null {
  return (name !== null && Object.hasOwn(seats, name) && seats[name]) || null;
}

export function budgetsFor({ budgets }: { budgets: Budget[] }, model: string): Budget[] {
  return budgets.filter((budget) => (budget.model ?? model) === model);
}

/** A cache price that is not given is taken on the dear side. */
export function priceOf({ prices }: Pick<SeatSettings, 'prices'>, model: string): Price | null {
  const price = Object.hasOwn(prices, model) ? prices[model] : null;
  if (!price) return null;
  return { ...price, cacheRead: price.cacheRead ?? price.input, cacheWrite: price.cacheWrite ?? price.input * 1.25 };
}

/** Why a seat's budgets could not hold a model in check, as a clause about the seat. */
export function whyUnbounded(settings: Pick<SeatSettings, 'prices'>, seat: SeatConfig, model: string): string | null {
  const budgets = budgetsFor(seat, model);
  if (budgets.length === 0) return `has no budget that covers ${model}`;
  if (priceOf(settings, model) || budgets.every(({ usd }) => usd === undefined)) return null;
  return `has a budget in dollars, and "prices" has no entry for ${model}`;
}

const PROGRAMS: Record<Agent['name'], string> = { 'claude-code': 'claude', codex: 'codex' };

export function endpointOf({ provider, api, baseUrl, keyEnv, command, home }: SeatConfig): Endpoint {
  const name = agentNamed(provider);
  const usual = baseUrl && provider === 'openai' ? 'chat' : 'responses';
  return {
    api: provider === 'anthropic' || provider === 'claude-code' ? 'messages' : (api ?? usual),
    baseUrl: baseUrl ?? null,
    keyEnv: keyEnv ?? null,
    agent: name && { name, command: command ?? [PROGRAMS[name]], home: home ?? null },
  };
}

/** Codex names no model in its own output, and with a login there is no witness to read one. */
export function canProve({ provider, home }: SeatConfig): boolean {
  return provider !== 'codex' || home === undefined;
}
