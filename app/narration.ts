import { existsSync } from 'node:fs';
import { homedir } from 'node:os';
import { join } from 'node:path';
import { environment } from '../core/environment.js';
import type { Workspace } from '../core/workspace.js';
import type { Narrator } from '../orchestrator/runtime/context.js';

/** Narrates with a workspace's sentence cache. */
export function narratorFor(workspace: Workspace): Narrator {
  return async (markdown, voice, progress, signal) => {
    const { narrateInChild } = await import('../audio/narrate-in-child.js');
    const place = { root: workspace.root, cacheFolder: cacheFolder(workspace) };
    return narrateInChild({ markdown, voice, ...place, variables: environment() }, progress, signal);
  };
}

/** No state folder is created for the cache, because that would turn the current folder into a workspace. */
function cacheFolder({ state }: Workspace): string {
  if (existsSync(state)) return join(state, 'speech');
  return join(environment().XDG_CACHE_HOME || join(homedir(), '.cache'), 'steward', 'speech');
}
