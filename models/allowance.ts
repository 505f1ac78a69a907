import type { ReceiptOf } from '../core/records/receipt.js';
import { type Price, type Spend, spendOf, type Usage, worstUsage } from '../core/records/spend.js';

/** What one attempt may spend, and the receipts of what it has. */
export class Allowance {
  private readonly used: Usage[] = [];

  constructor(
    private readonly limit: Spend,
    readonly price: Price | null,
    private readonly note: (receipt: ReceiptOf<'call'>) => void,
  ) {}

  /** The share that is used, with `more` on top. */
  share(...more: Usage[]): number {
    const { tokens, usd } = spendOf([...this.used, ...more], this.price);
    return Math.max(tokens / this.limit.tokens, usd && this.limit.usd ? usd / this.limit.usd : 0);
  }

  /** How long a reply there is room for, after an input of at most this many tokens. */
  outputRoom(input: number): number {
    const { limit, price } = this;
    const { tokens, usd } = spendOf([...this.used, worstUsage(input, 0, price)], price);
    if (!price || usd === null || limit.usd === null) return limit.tokens - tokens;
    // The dollars are sums of fractions, and must not lose the last token to rounding.
    const left = (limit.usd - usd) * 1e6 + 1e-6;
    return left < 0 ? 0 : Math.min(limit.tokens - tokens, Math.floor(left / price.output));
  }

  charge(call: Omit<ReceiptOf<'call'>, 'type'>): void {
    this.used.push(call.usage);
    this.note({ type: 'call', ...call });
  }
}
