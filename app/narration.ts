import { existsSync } from 'node:fs';
import { homedir } from 'node:os';
import { join } from 'node:path';
import { SentenceCache } from '../audio/cache.js';
import { voiceFor } from '../audio/engines.js';
import { type Narration, narrate } from '../audio/narrate.js';
import type { VoiceConfig } from '../core/config/voice.js';
import type { Progress } from '../core/progress.js';
import type { Clock } from '../core/time/clock.js';
import type { Workspace } from '../core/workspace.js';

/** Narrates with a workspace's voice and its sentence cache. */
export function narrator(
  workspace: Workspace,
  voice: VoiceConfig,
  clock: Clock,
  progress: Progress,
  signal: AbortSignal,
): (markdown: string) => Promise<Narration> {
  const cache = new SentenceCache(cacheFolder(workspace), clock);
  return async (markdown) => narrate(markdown, await voiceFor(voice, workspace.root), progress, signal, cache);
}

/** A state folder would make a workspace of wherever one file happened to be narrated, so none is made for this. */
function cacheFolder({ state }: Workspace): string {
  if (existsSync(state)) return join(state, 'speech');
  return join(process.env.XDG_CACHE_HOME || join(homedir(), '.cache'), 'steward', 'speech');
}
