export const DEFAULT_WINDOW = 128_000;
export const MIN_WINDOW = 16_000;
/** A reply limited to fewer tokens than this would be useless. */
export const MIN_OUTPUT_TOKENS = 1000;

/**
 * A cautious estimate, for sizing a request before a provider has counted it. Prose and code have nearer four bytes for
 * each token.
 */
export const BYTES_PER_TOKEN = 3;

/** How a model's context window is divided. */
export interface ContextLimits {
  /** In tokens: the longest reply, and the largest request. */
  output: number;
  input: number;
  /**
   * This field and all below are in bytes. `carried` is for what every request contains in full: the contract, the
   * tools, the brief and the rules.
   */
  carried: number;
  /** The part of `carried` for optional rulings. */
  rulings: number;
  instructions: number;
  contents: number;
  /** The limits for one tool result, and for all results of one turn. Every later call pays for these results again. */
  result: number;
  turn: number;
}

/** `maxOutput` is the seat's setting. The window may have turned out smaller than the one that it was set for. */
export function contextLimitsOf(window: number, maxOutput?: number): ContextLimits {
  const output = Math.floor(maxOutput === undefined ? Math.min(16_000, window / 4) : Math.min(maxOutput, window / 2));
  const input = window - output;
  const share = (divisor: number, limit = Number.POSITIVE_INFINITY): number =>
    Math.min(limit, Math.floor((input * BYTES_PER_TOKEN) / divisor));
  return {
    output,
    input,
    carried: share(2),
    rulings: share(8, 24_000),
    instructions: share(8, 32_000),
    contents: share(16, 12_000),
    result: share(6, 16_000),
    turn: share(3),
  };
}
