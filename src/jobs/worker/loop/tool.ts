import { z } from 'zod';
import type { LoopEnding, Ran } from '../../../core/records/receipt.js';
import { sha256 } from '../../../core/text.js';
import type { ToolSpec } from '../../../models/model.js';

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
}

export interface Tool extends ToolSpec {
  /** It throws `Refused` for what is not allowed, and anything else for what did not work. */
  use(input: unknown, signal: AbortSignal): Used | Promise<Used>;
}

export class Refused extends Error {}

/** One result is kept to this many bytes, since every later call pays for it again. */
export const RESULT_BYTES = 16_000;

export function tool<Shape extends z.ZodRawShape>(
  name: string,
  description: string,
  shape: Shape,
  use: (input: z.output<z.ZodObject<Shape>>, signal: AbortSignal) => Used | Promise<Used>,
): Tool {
  const schema = z.object(shape);
  const { $schema: _, ...parameters } = z.toJSONSchema(schema, { io: 'input' });
  return {
    name,
    description,
    parameters: { ...parameters, type: 'object' },
    use(input, signal) {
      const { data, error } = schema.safeParse(input);
      if (error) throw new Error(z.prettifyError(error));
      return use(data, signal);
    },
  };
}

/** Sets off text that is not the author's or Steward's. The tag holds the text's own hash, so the text cannot close it. */
export function untrusted(source: string, text: string): string {
  const tag = `untrusted-${sha256(text).slice(0, 12)}`;
  return `<${tag} source=${JSON.stringify(source)}>\n${text}\n</${tag}>`;
}
