import { toStewardError } from '../../core/errors.js';
import { printable } from '../../core/text/text.js';
import { errorJson } from '../views/error.js';

/** What a command has to say, for a program and for a person. */
export interface Output {
  json: unknown;
  text: string;
  /** Printed to standard error, after the text. */
  warnings?: string[];
  exit?: number;
  /** The text is meant for another program as well, so it is only made safe for a terminal when it goes to one. */
  verbatim?: boolean;
  /** What goes on after the output is printed, such as a server. */
  linger?: () => Promise<void>;
}

export function print({ json, text, verbatim, warnings = [] }: Output, asJson: boolean): void {
  if (asJson) process.stdout.write(`${JSON.stringify(json)}\n`);
  else if (text !== '') process.stdout.write(`${verbatim && !process.stdout.isTTY ? text : printable(text)}\n`);
  for (const warning of warnings) process.stderr.write(`steward: ${printable(warning)}\n`);
}

/** Says what went wrong, and sets the exit code. The stack is shown only on request, with STEWARD_DEBUG=1. */
export function printError(error: unknown, asJson: boolean): void {
  const known = toStewardError(error);
  if (asJson) process.stdout.write(`${JSON.stringify(errorJson(known))}\n`);
  else process.stderr.write(`steward: ${printable(known.message).replaceAll('\n', '\n         ')}\n`);
  if (process.env.STEWARD_DEBUG && error instanceof Error) process.stderr.write(`${error.stack}\n`);
  process.exitCode = known.exit;
}
