import { existsSync, readFileSync, statSync } from 'node:fs';
import { join, relative } from 'node:path';
import { readApprovals } from '../config/approval/approvals.js';
import { liesWithin } from '../paths.js';
import { clip, oneLine } from '../text/text.js';
import { workspaceAt } from '../workspace.js';
import { resolveBaseName } from './base-name.js';
import { readFileHistory } from './file-history.js';
import { findRepository, tryGit } from './git.js';
import { filesNamedBy } from './named-paths.js';

const SCRIPT_NAME = /\.(sh|bash|zsh|py|[cm]?[jt]s|rb|pl|php|awk)$/;
const RUN_THROUGH: [program: RegExp, file: string][] = [
  [/\b(npm|pnpm|yarn)\b/, 'package.json'],
  [/\bmake\b/, 'Makefile'],
];

/**
 * For a command that runs as the author, with no sandbox. Says why it may not run now: a script that it names is someone
 * else's version, and not the one on the author's own base branch. Null if it may.
 */
export async function whyScriptIsHeld(command: string, cwd: string): Promise<string | null> {
  const scripts = [
    ...filesNamedBy(command, cwd).filter((path) => SCRIPT_NAME.test(path) || statSync(path).mode & 0o100),
    ...RUN_THROUGH.flatMap(([program, file]) => (program.test(command) ? join(cwd, file) : [])).filter(existsSync),
  ];
  const repository = scripts.length > 0 ? await findRepository(cwd) : null;
  const inRepository = scripts.filter((path) => repository && liesWithin(repository.top, path));
  const branch = inRepository.length > 0 ? await ownBase(cwd) : null;
  if (!branch) return null;
  for (const path of inRepository) {
    if ((await tryGit(cwd, ['diff', '--quiet', branch.commit, '--', `:(literal)${path}`])) !== null) continue;
    const current = readFileSync(path, 'utf8').replaceAll('\r', '');
    const foreign = readFileHistory(path)?.commits.find(
      ({ text, hasOwnAddress, isMadeHere }) => text.replaceAll('\r', '') === current && !(hasOwnAddress && isMadeHere),
    );
    if (!foreign) continue;
    const origin = `commit ${foreign.hash.slice(0, 7)} by ${clip(oneLine(foreign.authorName), 60)}`;
    return `${relative(cwd, path)} is from ${origin}, and would run as you. It runs again once it is as on ${branch.name}`;
  }
  return null;
}

/** Never the upstream, which Steward fetches by itself: a script counts only once the author has taken it in. */
async function ownBase(root: string): Promise<{ name: string; commit: string } | null> {
  const configured = readApprovals(workspaceAt(root))?.inForce.base;
  for (const named of [typeof configured === 'string' ? configured : undefined, undefined, 'HEAD']) {
    const base = await resolveBaseName(root, named);
    if (base?.localTip) return { name: base.name, commit: base.localTip };
  }
  return null;
}
