import { z } from 'zod';
import type { WorkerAccount } from '../../../core/records/account.js';
import type { Effect } from '../../../core/records/effect.js';
import type { LoopEnding, ProcessRun } from '../../../core/records/receipt.js';
import type { Redactor } from '../../../core/secrets/redactor.js';
import { listOf } from '../../../core/text/words.js';
import type { ToolSpec } from '../../../models/model.js';
import { toolSpec } from '../../../models/prompt.js';
import type { TextKind } from '../archive.js';

/** The result of one tool use. */
export interface ToolOutput {
  /** For the model. */
  text: string;
  /** The target for the receipt, if the tool knows it more exactly than the model wrote it. */
  target?: string;
  note?: string;
  ran?: ProcessRun;
  /** The part of a page that was shown, with the addresses that led to it. */
  page?: { urls: string[]; text: string };
  checkpoint?: string;
  /** Set when the work is over. `text` is then its deliverable. */
  ending?: LoopEnding;
  account?: WorkerAccount;
}

/** What a tool can use during one call. */
export interface ToolContext {
  signal: AbortSignal;
  /** The size limit for the result. */
  maxBytes: number;
  /** Every result is redacted before it is sent. A tool that cuts a text must redact it first. */
  redactor: Redactor;
  /**
   * Wraps text from outside in untrusted tags. Text that is too large is stored as an artifact, and a stub is returned.
   */
  formatUntrusted(source: string, text: string, kind?: TextKind): Promise<string>;
  /** Call this before causing the effect. It throws unless the effect is admitted. */
  requireEffect(effect: Effect, host?: string): void;
}

export interface Tool extends ToolSpec {
  /** Throws `Refused` if the action is not allowed, and any other error if it failed. */
  use(input: unknown, context: ToolContext): ToolOutput | Promise<ToolOutput>;
}

export class Refused extends Error {
  constructor(
    message?: string,
    /** The ruling behind the refusal, if admission did not decide it. */
    readonly ruling: string | null = null,
  ) {
    super(message);
  }
}

/** As many whole lines as fit in one result, and at least one. */
export function linesThatFit(lines: readonly string[], maxBytes: number): string[] {
  let usedBytes = 0;
  for (const [index, line] of lines.entries()) {
    usedBytes += Buffer.byteLength(line) + 1;
    if (usedBytes > maxBytes) return lines.slice(0, Math.max(1, index));
  }
  return [...lines];
}

/** The notes that a model leaves for whoever continues its work. */
export const notes = z.string().min(1).max(8000);

export function tool<Shape extends z.ZodRawShape>(
  name: string,
  description: string,
  shape: Shape,
  run: (input: z.output<z.ZodObject<Shape>>, context: ToolContext) => ToolOutput | Promise<ToolOutput>,
): Tool {
  const schema = z.strictObject(shape);
  return {
    ...toolSpec(name, description, schema),
    use(input, context) {
      const { data, error } = schema.safeParse(input);
      if (error) throw new Error(sayBadArguments(name, error, Object.keys(shape)));
      return run(data, context);
    },
  };
}

/** An unknown argument is refused, because the call would do something else without it. */
function sayBadArguments(name: string, { issues }: z.ZodError, known: readonly string[]): string {
  const quoted = (names: readonly string[]): string => listOf(names.map((key) => JSON.stringify(key)));
  const faults = issues.map((issue) =>
    issue.code === 'unrecognized_keys'
      ? `there is no argument ${quoted(issue.keys)}`
      : `"${issue.path.join('.')}": ${issue.message}`,
  );
  return `${faults.join('; ')}. Nothing was done. Call ${name} again: it takes ${quoted(known)}`;
}
