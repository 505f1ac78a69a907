/**
 * The environment variables that Steward's code may see. One process may serve several workspaces, and the variables
 * of one's env file must not reach another, so nothing reads `process.env` for a value that such a file could set.
 */

import { AsyncLocalStorage } from 'node:async_hooks';

const current = new AsyncLocalStorage<NodeJS.ProcessEnv>();

export function environment(): NodeJS.ProcessEnv {
  return current.getStore() ?? process.env;
}

/** This process's own variables, for a child that is a part of Steward. */
export function ownEnvironment(): NodeJS.ProcessEnv {
  return process.env;
}

/** Runs `task`, and all that it starts, with these variables. */
export function withEnvironment<Result>(variables: NodeJS.ProcessEnv, task: () => Result): Result {
  return current.run(variables, task);
}
