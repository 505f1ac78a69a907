import type { CommandUnknownOpts } from '@commander-js/extra-typings';
import type { Servers } from '../servers.js';
import type { GlobalFlags, Invocation } from './invocation.js';
import type { Output } from './output.js';

type Handler<Args extends unknown[]> = (invocation: Invocation, ...args: Args) => Output | Promise<Output | null>;

/** A Commander action that loads its module only when it runs, so that every command starts quickly. */
export function lazyAction<Name extends string, Args extends unknown[]>(
  load: () => Promise<NoInfer<Record<Name, Handler<Args>>>>,
  name: Name,
): (this: CommandUnknownOpts, ...args: Args) => Promise<void> {
  return async function (...args) {
    const flags: GlobalFlags = this.optsWithGlobals();
    const [{ Invocation }, module] = await Promise.all([import('./invocation.js'), load()]);
    await new Invocation(flags).run((invocation) => module[name](invocation, ...args));
  };
}

/** `lazyAction`, for a command that starts the web server or the MCP server. */
export function lazyServerAction<Name extends string, Args extends unknown[]>(
  servers: Servers,
  load: () => Promise<NoInfer<Record<Name, Handler<[Servers, ...Args]>>>>,
  name: Name,
): (this: CommandUnknownOpts, ...args: Args) => Promise<void> {
  const action = lazyAction<Name, [Servers, ...Args]>(load, name);
  return function (...args) {
    return action.call(this, servers, ...args);
  };
}
