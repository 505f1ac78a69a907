import { existsSync, mkdirSync, renameSync, rmdirSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { isDeepStrictEqual } from 'node:util';
import which from 'which';
import { codeOf, messageOf, StewardError } from '../../core/errors.js';
import { liesWithin } from '../../core/paths.js';
import type { Progress } from '../../core/progress.js';
import { clearDeadScratch, makeScratch } from '../../core/scratch.js';
import { faultOf } from '../sample.js';
import { download } from './download.js';
import { readInstalled, SUMS_FILE } from './installed.js';
import { MODEL_FOLDER, type VoicePackage } from './packages.js';
import { unpack } from './unpack.js';
import { piperVoice } from './voice.js';

/** Whether `folder` was made from just these packages, and still speaks. */
export async function isInstalled(
  packages: readonly VoicePackage[],
  folder: string,
  signal: AbortSignal,
): Promise<boolean> {
  const speaks = (await faultOf(() => piperVoice(folder), signal)) === null;
  return speaks && isDeepStrictEqual(readInstalled(folder).sums, sumsOf(packages));
}

/** Builds the voice beside `folder`, and moves it there only once it has spoken. A failure leaves nothing behind. */
export async function install(
  packages: readonly VoicePackage[],
  folder: string,
  progress: Progress,
  signal: AbortSignal,
): Promise<void> {
  if (!(await which('bzip2', { nothrow: true }))) {
    throw new StewardError('unavailable', 'Unpacking the voice needs the program bzip2. Install it, and try again.');
  }
  const downloads = `${folder}-downloads`;
  const firstCreated = mkdirSync(downloads, { recursive: true }) ?? downloads;
  await clearDeadScratch(downloads);
  const scratch = makeScratch(downloads, downloads);
  try {
    const built = join(scratch.path, 'new');
    for (const voicePackage of packages) await addPackage(voicePackage, built, progress, signal);
    writeFileSync(join(built, SUMS_FILE), JSON.stringify(sumsOf(packages)));
    progress.doing('Trying the voice');
    const fault = await faultOf(() => piperVoice(built), signal);
    if (fault) throw new StewardError('unavailable', `${fault} Nothing was changed. The present voice stays in use.`);
    // Another install may have finished meanwhile, and a narration may be using its files.
    if (!(await isInstalled(packages, folder, signal))) replace(folder, built, join(scratch.path, 'old'));
  } catch (error) {
    throw signal.aborted ? new StewardError('interrupted', 'The install was interrupted. Nothing was changed.') : error;
  } finally {
    await scratch.remove();
    removeEmptyFolders(downloads, firstCreated);
  }
}

function sumsOf(packages: readonly VoicePackage[]): string[] {
  return packages.map(({ sha256 }) => sha256);
}

async function addPackage(
  voicePackage: VoicePackage,
  built: string,
  progress: Progress,
  signal: AbortSignal,
): Promise<void> {
  const { name, folder, url } = voicePackage;
  const archive = join(dirname(built), `${folder}.archive`);
  try {
    await download(voicePackage, archive, progress, signal);
    progress.done(`Downloaded ${name}, and its sum is right.`);
    progress.doing(`Unpacking ${name}`);
    await unpack(archive, folder === MODEL_FOLDER ? 'bzip2' : 'gzip', join(built, folder), signal);
  } catch (error) {
    const cause = error instanceof TypeError && error.cause ? error.cause : error;
    const problem = `${name} was not installed from ${new URL(url).host}: ${messageOf(cause) || codeOf(cause)}`;
    const flag = folder === MODEL_FOLDER ? '--url' : '--registry';
    throw new StewardError('unavailable', `${problem}. Nothing was changed. Try again, or name a mirror with ${flag}.`);
  }
}

function replace(folder: string, built: string, old: string): void {
  if (existsSync(folder)) renameSync(folder, old);
  try {
    renameSync(built, folder);
  } catch (error) {
    if (existsSync(folder))
      throw new StewardError('refused', 'Another install finished first. See "steward voice list".');
    if (existsSync(old)) renameSync(old, folder);
    throw error;
  }
}

function removeEmptyFolders(innermost: string, outermost: string): void {
  try {
    for (let folder = innermost; liesWithin(outermost, folder); folder = dirname(folder)) rmdirSync(folder);
  } catch {
    // The folder holds the voice, or another install's downloads.
  }
}
