import { existsSync } from 'node:fs';
import { isOnPath, systemVoices, voiceFor } from '../../audio/engines.js';
import { flite } from '../../audio/flite.js';
import { install, isInstalled } from '../../audio/piper/install.js';
import { voiceFolder } from '../../audio/piper/installed.js';
import { enginePackages, modelPackage, type VoicePackage } from '../../audio/piper/packages.js';
import { configuredRegistry } from '../../audio/piper/registry.js';
import { PIPER, piperVoice } from '../../audio/piper/voice.js';
import { faultOf } from '../../audio/sample.js';
import type { Voice } from '../../audio/voice.js';
import { StewardError } from '../../core/errors.js';
import type { Progress } from '../../core/progress.js';
import type { Session } from '../session.js';

export interface VoiceSources {
  registry?: string;
  url?: string;
  sha256?: string;
}

export interface InstallPlan {
  folder: string;
  packages: VoicePackage[];
  /** Whether just these packages are there already, and speak. */
  installed: boolean;
}

export interface ListedVoice {
  name: string;
  state: 'works' | 'broken' | 'not-installed';
  problem: string | null;
  /** Whether this workspace's reports are narrated with it. */
  used: boolean;
}

/** What an install would download. It takes no session, so that nothing in a workspace has a say. */
export async function planInstall({ registry, url, sha256 }: VoiceSources, signal: AbortSignal): Promise<InstallPlan> {
  if (sha256 && !url) throw new StewardError('usage', '--sha256 is the sum of another voice. Name it with --url.');
  const packages = [...enginePackages(registry ?? (await configuredRegistry(signal))), modelPackage(url, sha256)];
  const folder = voiceFolder();
  return { folder, packages, installed: await isInstalled(packages, folder, signal) };
}

export function installVoice(
  { packages, folder }: InstallPlan,
  progress: Progress,
  signal: AbortSignal,
): Promise<void> {
  return install(packages, folder, progress, signal);
}

/** Has each voice say a sentence. They are in the order that `auto` prefers, and then comes a configured one. */
export async function listVoices(
  { config, workspace }: Session,
  progress: Progress,
  signal: AbortSignal,
): Promise<ListedVoice[]> {
  const tryOut = async (name: string, isPresent: boolean, load: () => Voice): Promise<Omit<ListedVoice, 'used'>> => {
    if (!isPresent) return { name, state: 'not-installed', problem: null };
    progress.doing(`Trying ${name}`);
    const problem = await faultOf(load, signal);
    return { name, state: problem === null ? 'works' : 'broken', problem };
  };
  const folder = voiceFolder();
  const voices = [await tryOut(PIPER, existsSync(folder), () => piperVoice(folder))];
  for (const voice of systemVoices(workspace.root))
    voices.push(await tryOut(voice.name, await isOnPath(voice), () => voice));
  voices.push(await tryOut(flite.name, true, () => flite));

  const { engine } = config.voice;
  if (engine === 'command' || engine === 'openai') {
    const voice = await voiceFor(config.voice, workspace.root);
    voices.push(await tryOut(`${voice.name} (${engine})`, true, () => voice));
  }
  const chosen = engine === 'auto' ? voices.find(({ state }) => state === 'works') : voices.at(-1);
  return voices.map((voice) => ({ ...voice, used: engine !== 'off' && voice === chosen }));
}
