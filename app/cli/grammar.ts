import { type CommandUnknownOpts, InvalidArgumentError, Option } from '@commander-js/extra-typings';
import { parseCount } from '../../core/text/words.js';
import { DAY, parseDuration } from '../../core/time/duration.js';
import type { Servers } from '../servers.js';
import type { GlobalFlags, Invocation } from './invocation.js';
import type { Output } from './output.js';

type Handler<Args extends unknown[]> = (invocation: Invocation, ...args: Args) => Output | Promise<Output | null>;

/** An action whose code is loaded only if it is the one that runs, so that each command starts quickly. */
export function lazily<Name extends string, Args extends unknown[]>(
  load: () => Promise<NoInfer<Record<Name, Handler<Args>>>>,
  name: Name,
): (this: CommandUnknownOpts, ...args: Args) => Promise<void> {
  return async function (...args) {
    const flags: GlobalFlags = this.optsWithGlobals();
    const [{ Invocation }, module] = await Promise.all([import('./invocation.js'), load()]);
    await new Invocation(flags).run((invocation) => module[name](invocation, ...args));
  };
}

/** The same, for a command that starts the web server or the MCP server. */
export function lazilyWith<Name extends string, Args extends unknown[]>(
  servers: Servers,
  load: () => Promise<NoInfer<Record<Name, Handler<[Servers, ...Args]>>>>,
  name: Name,
): (this: CommandUnknownOpts, ...args: Args) => Promise<void> {
  const action = lazily<Name, [Servers, ...Args]>(load, name);
  return function (...args) {
    return action.call(this, servers, ...args);
  };
}

/** The values of a repeatable flag, each of which may be a list with commas. */
export function splitAtCommas(values: readonly string[] = []): string[] {
  return values.flatMap((value) => value.split(',')).map((value) => value.trim());
}

/** For a flag that may be given more than once. */
export function repeated(value: string, earlier: string[] | undefined): string[] {
  return [...(earlier ?? []), value];
}

export function repeatedOf<Choice extends string>(
  choices: readonly Choice[],
): (value: string, earlier: Choice[] | undefined) => Choice[] {
  return (value, earlier = []) => {
    const choice = choices.find((known) => known === value.toLowerCase());
    if (choice) return [...earlier, choice];
    throw new InvalidArgumentError(`It must be one of ${choices.join(', ')}.`);
  };
}

export function wholeNumber(least: number, most: number): (value: string) => number {
  return (value) => {
    if (/^\d+$/.test(value) && Number(value) >= least && Number(value) <= most) return Number(value);
    throw new InvalidArgumentError(`It must be a whole number from ${least} to ${most}.`);
  };
}

export function tokenCap(value: string): number {
  const tokens = parseCount(value);
  if (tokens) return tokens;
  throw new InvalidArgumentError('It must be a number of tokens, such as 50000 or 300k.');
}

export function timeLimit(value: string): number {
  const ms = parseDuration(value);
  if (ms !== null && ms <= DAY) return ms;
  throw new InvalidArgumentError('It must be a duration of at most 24h, such as 90s, 20m or 2h.');
}

export function oneOf<const Usage extends string, const Choices extends readonly string[]>(
  usage: Usage,
  description: string,
  choices: Choices,
) {
  return new Option(usage, description).choices(choices);
}
