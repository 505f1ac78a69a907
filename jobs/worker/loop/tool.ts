import { z } from 'zod';
import type { WorkerAccount } from '../../../core/records/account.js';
import type { Effect } from '../../../core/records/effect.js';
import type { LoopEnding, Ran } from '../../../core/records/receipt.js';
import type { ToolSpec } from '../../../models/model.js';
import { toolSpec } from '../../../models/prompt.js';

/** What a use of a tool came to. */
export interface Used {
  /** For the model. */
  text: string;
  /** For the receipt, where it is more exact than what the model wrote. */
  target?: string;
  note?: string;
  ran?: Ran;
  checkpoint?: string;
  /** The work is over, and `text` is its deliverable. */
  ending?: LoopEnding;
  account?: WorkerAccount;
}

/** What a tool has at hand during one use. */
export interface Use {
  signal: AbortSignal;
  /** How large its result may be. */
  bytes: number;
  /** Text from outside, fenced. If it is too large it becomes an artifact, and this gives the stub. */
  show(source: string, text: string): Promise<string>;
  /** Call it before the effect. It returns only if the effect is admitted. */
  needs(effect: Effect, host?: string): void;
}

export interface Tool extends ToolSpec {
  /** It throws `Refused` for what is not allowed, and anything else for what did not work. */
  use(input: unknown, use: Use): Used | Promise<Used>;
}

export class Refused extends Error {
  constructor(
    message?: string,
    /** The ruling that it rests on, where admission did not decide it. */ readonly ruling: string | null = null,
  ) {
    super(message);
  }
}

/** As many whole lines as fit in one result, and at least one. */
export function fitting(lines: readonly string[], bytes: number): string[] {
  let taken = 0;
  const end = lines.findIndex((line) => {
    taken += Buffer.byteLength(line) + 1;
    return taken > bytes;
  });
  return end < 0 ? [...lines] : lines.slice(0, Math.max(1, end));
}

/** What a model leaves for whoever goes on with its work. */
export const notes = z.string().min(1).max(8000);

export function tool<Shape extends z.ZodRawShape>(
  name: string,
  description: string,
  shape: Shape,
  act: (input: z.output<z.ZodObject<Shape>>, use: Use) => Used | Promise<Used>,
): Tool {
  const schema = z.object(shape);
  return {
    ...toolSpec(name, description, schema),
    use(input, use) {
      const { data, error } = schema.safeParse(input);
      if (error) throw new Error(z.prettifyError(error));
      return act(data, use);
    },
  };
}
