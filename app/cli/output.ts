import { toStewardError } from '../../core/errors.js';
import { printable } from '../../core/text/text.js';
import { errorJson } from '../views/error.js';

/** A command's result, as JSON for programs and as text for people. */
export interface Output {
  json: unknown;
  text: string;
  /** Printed to standard error, after the text. */
  warnings?: string[];
  exit?: number;
  /** The text may be piped to another program, so control characters are removed only when it goes to a terminal. */
  verbatim?: boolean;
  /** Work that continues after the output is printed, such as a server. */
  keepRunning?: () => Promise<void>;
}

export function print({ json, text, verbatim, warnings = [] }: Output, asJson: boolean): void {
  if (asJson) process.stdout.write(`${JSON.stringify(json)}\n`);
  else if (text !== '') process.stdout.write(`${verbatim && !process.stdout.isTTY ? text : printable(text)}\n`);
  for (const warning of warnings) process.stderr.write(`steward: ${printable(warning)}\n`);
}

/** Prints an error and sets the exit code. The stack trace is shown only with STEWARD_DEBUG=1. */
export function printError(error: unknown, asJson: boolean): void {
  const stewardError = toStewardError(error);
  if (asJson) process.stdout.write(`${JSON.stringify(errorJson(stewardError))}\n`);
  else process.stderr.write(`steward: ${printable(stewardError.message).replaceAll('\n', '\n         ')}\n`);
  if (process.env.STEWARD_DEBUG && error instanceof Error) process.stderr.write(`${error.stack}\n`);
  process.exitCode = stewardError.exit;
}
