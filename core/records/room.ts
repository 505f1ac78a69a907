export const USUAL_WINDOW = 128_000;
export const LEAST_WINDOW = 16_000;

/** For sizing a request before any provider has counted it. Prose and code take nearer four. */
export const BYTES_A_TOKEN = 3;

/** How a model's context window is shared out. */
export interface Room {
  /** In tokens: the longest reply, and the largest request. */
  output: number;
  input: number;
  /** The rest are bytes. This is for what every request holds whole: the contract, the tools, the brief and the law. */
  carried: number;
  /** Of that, for the rulings that need not be carried. */
  rulings: number;
  instructions: number;
  contents: number;
  /** One tool's result, and all of one turn's. Every later call pays for them again. */
  result: number;
  turn: number;
}

export function roomIn(window: number): Room {
  const output = Math.min(16_000, Math.floor(window / 4));
  const input = window - output;
  const share = (parts: number, most = Number.POSITIVE_INFINITY): number =>
    Math.min(most, Math.floor((input * BYTES_A_TOKEN) / parts));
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
