import { toStewardError } from '../../core/errors.js';
import { withHiddenNamed } from '../../core/text/hidden-characters.js';
import { printable } from '../../core/text/text.js';
import { errorJson } from '../views/error.js';

/** A command's result, as JSON for programs and as text for people. */
export interface Output {
  json: unknown;
  text: string;
  /** Printed to standard error, after the text. */
  warnings?: string[];
  exit?: number;
  /** Every character counts: a pipe gets the text as it is, and a terminal gets the hidden ones by name. */
  verbatim?: boolean;
  /** Work that continues after the output is printed, such as a server. */
  keepRunning?: () => Promise<void>;
}

export function print({ json, text, verbatim, warnings = [] }: Output, asJson: boolean): void {
  if (asJson) process.stdout.write(`${JSON.stringify(json)}\n`);
  else if (text !== '') process.stdout.write(`${verbatim ? inFull(text) : printable(text)}\n`);
  for (const warning of warnings) process.stderr.write(`steward: ${printable(warning)}\n`);
}

function inFull(text: string): string {
  return process.stdout.isTTY ? withHiddenNamed(text) : text;
}

/** Prints an error and sets the exit code. The stack trace is shown only with STEWARD_DEBUG=1. */
export function printError(error: unknown, asJson: boolean): void {
  const stewardError = toStewardError(error);
  if (asJson) process.stdout.write(`${JSON.stringify(errorJson(stewardError))}\n`);
  else process.stderr.write(`steward: ${printable(stewardError.message).replaceAll('\n', '\n         ')}\n`);
  if (process.env.STEWARD_DEBUG && error instanceof Error) process.stderr.write(`${error.stack}\n`);
  process.exitCode = stewardError.exit;
}
