import { z } from 'zod';
import { formatNumber } from '../text/words.js';

const amount = z.number().min(0);

/** The tokens of one call. The four counts never overlap, however the provider counts them. */
export const Usage = z.object({ input: amount, output: amount, cacheRead: amount, cacheWrite: amount });
export type Usage = z.infer<typeof Usage>;

/** Dollars for a million tokens of each kind. */
export const Price = Usage;
export type Price = Usage;

/** What budgets count. `tokens` excludes cache reads. `usd` is null if the model has no price. */
export const Spend = z.object({ tokens: amount, usd: amount.nullable() });
export type Spend = z.infer<typeof Spend>;

/**
 * How a spend was determined, the most certain first. `cut-off` and `unreported` calls are charged the most that they
 * could have used. A `lost` attempt is charged its whole reservation.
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

/** If any spend has no price, the total has no price. */
export function totalOf(spends: readonly Spend[]): Spend {
  return spends.reduce<Spend>(
    (sum, { tokens, usd }) => ({
      tokens: sum.tokens + tokens,
      usd: sum.usd === null || usd === null ? null : sum.usd + usd,
    }),
    { tokens: 0, usd: 0 },
  );
}

/** The most expensive usage for a call of this size: no input is read from the cache, and all input may be written to it. */
export function worstUsage(input: number, output: number, price: Price | null): Usage {
  const inputKind = price && price.cacheWrite > price.input ? 'cacheWrite' : 'input';
  return { ...NO_USAGE, output, [inputKind]: input };
}

export function sayDollars(usd: number): string {
  return usd > 0 && usd < 0.005 ? 'under $0.01' : usd.toLocaleString('en-US', { style: 'currency', currency: 'USD' });
}

export function saySpend({ tokens, usd }: Spend): string {
  return `${formatNumber(tokens)} tokens${usd === null ? '' : ` (${sayDollars(usd)})`}`;
}
