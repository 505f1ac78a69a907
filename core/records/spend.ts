import { z } from 'zod';
import { figure } from '../text/words.js';

const amount = z.number().min(0);

/** The tokens of one call. The four do not overlap, whichever way the provider counts them. */
export const Usage = z.object({ input: amount, output: amount, cacheRead: amount, cacheWrite: amount });
export type Usage = z.infer<typeof Usage>;

/** Dollars for a million tokens of each kind. */
export const Price = Usage;
export type Price = Usage;

/** What budgets count. Tokens are all but cache reads. Dollars are null where the model has no price. */
export const Spend = z.object({ tokens: amount, usd: amount.nullable() });
export type Spend = z.infer<typeof Spend>;

/**
 * How a spend is known, from the surest. `cut-off` and `unreported` calls are charged the most that they could have
 * used, and an attempt that was `lost` its whole reservation.
 */
export const BASES = ['measured', 'cut-off', 'unreported', 'lost'] as const;
export type Basis = (typeof BASES)[number];

export const NO_USAGE: Usage = { input: 0, output: 0, cacheRead: 0, cacheWrite: 0 };

export function spendOf(usages: readonly Usage[], price: Price | null): Spend {
  const total = (kind: keyof Usage): number => usages.reduce((sum, usage) => sum + usage[kind], 0);
  const kinds = ['input', 'output', 'cacheRead', 'cacheWrite'] as const;
  return {
    tokens: total('input') + total('output') + total('cacheWrite'),
    usd: price && kinds.reduce((sum, kind) => sum + total(kind) * price[kind], 0) / 1e6,
  };
}

/** A total that is only partly priced has no price. */
export function totalOf(spends: readonly Spend[]): Spend {
  return spends.reduce<Spend>(
    (sum, { tokens, usd }) => ({
      tokens: sum.tokens + tokens,
      usd: sum.usd === null || usd === null ? null : sum.usd + usd,
    }),
    { tokens: 0, usd: 0 },
  );
}

/** The dearest that a call of this size could be: no input is read from the cache, and all of it may be written there. */
export function worstUsage(input: number, output: number, price: Price | null): Usage {
  return { ...NO_USAGE, output, [price && price.cacheWrite > price.input ? 'cacheWrite' : 'input']: input };
}

export function sayDollars(usd: number): string {
  return usd > 0 && usd < 0.005 ? 'under $0.01' : usd.toLocaleString('en-US', { style: 'currency', currency: 'USD' });
}

export function saySpend({ tokens, usd }: Spend): string {
  return `${figure(tokens)} tokens${usd === null ? '' : ` (${sayDollars(usd)})`}`;
}
