import type { ReceiptOf } from '../core/records/receipt.js';
import { type Price, type Spend, spendOf, type Usage, worstUsage } from '../core/records/spend.js';

/** Tracks an attempt's spending against its limit, and records a receipt for each call. */
export class Allowance {
  private readonly used: Usage[] = [];

  constructor(
    private readonly limit: Spend,
    readonly price: Price | null,
    private readonly onReceipt: (receipt: ReceiptOf<'call'>) => void,
  ) {}

  /** The fraction of the limit that is used, if `more` is added. */
  share(...more: Usage[]): number {
    const { tokens, usd } = spendOf([...this.used, ...more], this.price);
    return Math.max(tokens / this.limit.tokens, usd && this.limit.usd ? usd / this.limit.usd : 0);
  }

  /** How many output tokens still fit after an input of at most `input` tokens. */
  outputRoom(input: number): number {
    const { limit, price } = this;
    const { tokens, usd } = spendOf([...this.used, worstUsage(input, 0, price)], price);
    if (!price || usd === null || limit.usd === null) return limit.tokens - tokens;
    // Dollar amounts are sums of fractions. The small addition keeps rounding errors from losing the last token.
    const left = (limit.usd - usd) * 1e6 + 1e-6;
    return left < 0 ? 0 : Math.min(limit.tokens - tokens, Math.floor(left / price.output));
  }

  charge(call: Omit<ReceiptOf<'call'>, 'type'>): void {
    this.used.push(call.usage);
    this.onReceipt({ type: 'call', ...call });
  }
}
