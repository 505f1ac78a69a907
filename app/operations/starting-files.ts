import { existsSync, readFileSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { stringify } from 'yaml';
import { STARTER_CONSTITUTION } from '../../constitution/starter.js';
import { codeOf } from '../../core/errors.js';
import { nearestFolderWith, writeAtomically } from '../../core/paths.js';
import { CONFIG_FILE, CONSTITUTION_FILE } from '../../core/workspace.js';
import { choresText, type SuggestedChore, suggestChores } from './suggested-chores.js';
import { sourceEntry, suggestSources } from './suggested-sources.js';
import { nodeManagerOf } from './suggested-updates.js';
import { detectToolchains } from './toolchains/detect.js';
import { filesAt } from './toolchains/project.js';
import type { Proposal, Toolchain } from './toolchains/proposal.js';

/** The settings that `init` detects from a workspace's files. */
export interface DetectedSettings {
  sources: string[];
  /** How many notes with unchecked boxes were left out of `sources`. */
  notesLeftOut: number;
  toolchains: Toolchain[];
  /** Null if no test command was found. */
  proposal: Proposal | null;
  chores: SuggestedChore[];
}

/**
 * The seats that `init` can offer. A budget in tokens needs no price. Each has room for five attempts that use their
 * whole cap, with a third as much again for each review.
 */
export const STARTER_SEATS = {
  anthropic: {
    provider: 'anthropic',
    model: 'claude-opus-5',
    keyEnv: 'ANTHROPIC_API_KEY',
    cap: '300k',
    budgets: [{ tokens: '2M', per: 'day' }],
  },
  openai: {
    provider: 'openai',
    model: 'gpt-5.6-sol',
    keyEnv: 'OPENAI_API_KEY',
    cap: '300k',
    budgets: [{ tokens: '2M', per: 'day' }],
  },
  'claude-code': {
    provider: 'claude-code',
    model: 'claude-opus-5',
    // On macOS a login is in the keychain, which the sandbox hides.
    ...(process.platform === 'darwin' ? { tokenEnv: 'CLAUDE_CODE_OAUTH_TOKEN' } : { home: '~/.claude-night' }),
    stopAt: 60,
    cap: '300k',
    budgets: [{ tokens: '2M', per: 'day' }],
  },
  ollama: {
    provider: 'openai',
    model: 'qwen3',
    baseUrl: 'http://127.0.0.1:11434/v1',
    // Ollama reports no cached tokens, so every turn counts the whole conversation again.
    cap: '6M',
    budgets: [{ tokens: '40M', per: 'day' }],
  },
};
export type StarterSeat = (typeof STARTER_SEATS)[keyof typeof STARTER_SEATS];

export function detectSettings(root: string, zone: string, now: number): DetectedSettings {
  const isRepository = nearestFolderWith(root, ['.git']) !== null;
  const files = filesAt(root);
  const toolchains = detectToolchains(files);
  const proposal = toolchains[0]?.proposals[0] ?? null;
  const hasNodePackages = nodeManagerOf(files) !== null || files.hasFolder('node_modules');
  return {
    ...suggestSources(root, zone, now),
    toolchains,
    proposal,
    chores: isRepository ? suggestChores({ ...files, hasNodePackages }, proposal !== null) : [],
  };
}

function configText({ sources, proposal, chores }: DetectedSettings, zone: string, seat: StarterSeat | null): string {
  const { test = 'make test', junit, setup, setupInputs, link = [] } = proposal ?? {};
  const section = (comment: string, value: object, found: boolean): string =>
    `# ${comment}\n${stringify(value, { lineWidth: 0 }).replace(/^(?=.)/gm, found ? '' : '# ')}`;
  return [
    section('Every key is optional.', { timezone: zone }, true),
    section(
      'Where your work is listed: a file, a folder or a glob.',
      { sources: (sources.length > 0 ? sources : ['TODO.md']).map(sourceEntry) },
      sources.length > 0,
    ),
    section(
      'Commands that show whether work is good. Use one with --check NAME.',
      { checks: { test: junit ? { run: test, junit } : test } },
      proposal !== null,
    ),
    section(
      'A model for briefs, and for items tagged #steward. With no seat, none is called.',
      { seats: { main: seat ?? STARTER_SEATS.anthropic } },
      seat !== null,
    ),
    ...(link.length > 0
      ? [section('Work runs in a fresh checkout. It may read these from the workspace.', { checkout: { link } }, true)]
      : []),
    ...(setup
      ? [section('Work runs in a fresh checkout. This prepares each one.', { checkout: { setup, setupInputs } }, true)]
      : []),
    ...(chores.length > 0 ? [choresText(chores)] : []),
  ].join('\n');
}

/** Writes steward.yaml and constitution.md. An existing file is not changed. */
export function writeStartingFiles(
  root: string,
  found: DetectedSettings,
  zone: string,
  seat: StarterSeat | null,
): { written: string[]; kept: string[] } {
  const result: { written: string[]; kept: string[] } = { written: [], kept: [] };
  for (const [name, text] of [
    [CONFIG_FILE, configText(found, zone, seat)] as const,
    [CONSTITUTION_FILE, STARTER_CONSTITUTION] as const,
  ]) {
    try {
      writeFileSync(join(root, name), text, { flag: 'wx' });
      result.written.push(name);
    } catch (error) {
      if (codeOf(error) !== 'EEXIST') throw error;
      result.kept.push(name);
    }
  }
  return result;
}

/** Puts another proposal in the steward.yaml that `init` wrote. False if the author has changed that file meanwhile. */
export function replaceProposal(
  root: string,
  found: DetectedSettings,
  proposal: Proposal,
  zone: string,
  seat: StarterSeat | null,
): boolean {
  const path = join(root, CONFIG_FILE);
  if (!existsSync(path) || readFileSync(path, 'utf8') !== configText(found, zone, seat)) return false;
  writeAtomically(path, configText({ ...found, proposal }, zone, seat), statSync(path).mode);
  return true;
}
