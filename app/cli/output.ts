import { codeOf, EXIT, isDiskFull, messageOf, StewardError } from '../../core/errors.js';
import { printable } from '../../core/text/text.js';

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
  const known = error instanceof StewardError;
  const inStore = codeOf(error)?.startsWith('SQLITE_');
  const code = known ? error.code : inStore ? 'store-unavailable' : 'unexpected';
  const message = isDiskFull(error)
    ? 'The disk is full, so that was not recorded. What was on record before is whole. Free some space, and try again.'
    : `${inStore ? 'The store could not be used: ' : ''}${messageOf(error)}`;
  if (asJson) process.stdout.write(`${JSON.stringify({ error: { code, message, ...(known && error.details) } })}\n`);
  else process.stderr.write(`steward: ${printable(message).replaceAll('\n', '\n         ')}\n`);
  if (process.env.STEWARD_DEBUG && error instanceof Error) process.stderr.write(`${error.stack}\n`);
  process.exitCode = known ? error.exit : EXIT.unfinished;
}
