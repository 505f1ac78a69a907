import { sayBytes } from '../../../core/limits.js';
import { type InstallPlan, installVoice, listVoices, planInstall, type VoiceSources } from '../../usecases/voice.js';
import type { Invocation } from '../invocation.js';
import { columns, paragraphs } from '../layout.js';
import type { Output } from '../output.js';

export async function install(
  { progress, signal }: Invocation,
  flags: VoiceSources & { dryRun?: boolean },
): Promise<Output> {
  const plan = await planInstall(flags, signal);
  const { folder, installed } = plan;
  const packages = plan.packages.map(({ name, url, sha256, bytes, licence }) => ({
    name,
    url,
    sha256,
    bytes,
    licence,
  }));
  const unchanged = { folder, packages, installed, changed: false };
  if (installed) return { json: unchanged, text: `The neural voice is already installed in ${folder}, and it works.` };
  if (flags.dryRun) return { json: unchanged, text: sayPlan(plan) };

  progress.done(`${sayPlan(plan)}\n`);
  await installVoice(plan, progress, signal);
  return {
    json: { folder, packages, installed: true, changed: true },
    text: 'The neural voice is installed, and it spoke. Workspaces whose voice is "auto", the default, now use it.',
  };
}

function sayPlan({ folder, packages }: InstallPlan): string {
  const downloads = packages.map(
    ({ name, bytes, licence, url }) =>
      `${name} (${bytes === null ? 'size unknown' : sayBytes(bytes)})\n  Licence: ${licence}\n  From: ${url}`,
  );
  return paragraphs(`To be downloaded into ${folder}:`, ...downloads);
}

export async function list({ session, progress, signal }: Invocation): Promise<Output> {
  const voices = await listVoices(session, progress, signal);
  const rows = voices.map(({ name, state, used, problem }) => [
    name,
    `${state.replace('-', ' ')}${used ? ', in use' : ''}`,
    problem ?? '',
  ]);
  const [neural] = voices;
  return {
    json: voices,
    text: paragraphs(columns(rows), neural?.state !== 'works' && 'For a neural voice, run "steward voice install".'),
  };
}
