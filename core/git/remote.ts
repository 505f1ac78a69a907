import { environment } from '../environment.js';
import { runProcess } from '../process/run.js';
import { sayEnding, succeeded } from '../records/receipt.js';
import type { Redactor } from '../secrets/redactor.js';
import { clip, oneLine } from '../text/text.js';
import { MINUTE } from '../time/duration.js';
import { gitEnvironment, SAFE_SETTINGS } from './environment.js';
import { splitNul, tryGit } from './git.js';

/** A branch on one of the repository's remotes. */
export interface RemoteBranch {
  remote: string;
  branch: string;
}

export function trackingRef({ remote, branch }: RemoteBranch): string {
  return `refs/remotes/${remote}/${branch}`;
}

export interface RemoteAccess {
  root: string;
  redactor: Redactor;
  /** Variables that git and its helpers must not get: the keys of the seats and the voice. */
  keyVariables: readonly string[];
  signal?: AbortSignal | undefined;
}

/** `cause` is one redacted line, for the author. */
export type RemoteResult = { ok: true; stdout: string } | { ok: false; stdout: string; cause: string };

const TIME_LIMIT = 2 * MINUTE;

/** Git's own variables that say how to reach a remote. If Steward runs inside a hook, others name another repository. */
const CONNECTION_VARIABLE = /^GIT_(SSH|SSL_|PROXY_|ASKPASS$|HTTP_)/;

/** Runs a git command that contacts a remote, with the author's own credentials, a time limit and no prompt. */
export async function runRemoteGit(
  { root, redactor, keyVariables, signal }: RemoteAccess,
  args: readonly string[],
): Promise<RemoteResult> {
  const inherited = Object.entries(environment()).filter(
    ([name]) => !keyVariables.includes(name) && (!name.startsWith('GIT_') || CONNECTION_VARIABLE.test(name)),
  );
  const { ending, stdout, stderr } = await runProcess({
    argv: ['git', ...SAFE_SETTINGS, '-c', 'credential.interactive=false', ...args],
    cwd: root,
    env: {
      ...Object.fromEntries(inherited),
      ...gitEnvironment(),
      // An empty one also turns off core.askPass and SSH_ASKPASS. VS Code's own would open a dialog.
      GIT_ASKPASS: environment().VSCODE_GIT_ASKPASS_MAIN ? '' : (environment().GIT_ASKPASS ?? ''),
      GCM_INTERACTIVE: 'never',
      SSH_ASKPASS_REQUIRE: 'never',
    },
    timeoutMs: TIME_LIMIT,
    signal,
  });
  if (succeeded(ending)) return { ok: true, stdout };
  const said = clip(oneLine(redactor.redact(withoutLogins(stderr))), 400);
  return { ok: false, stdout: redactor.redact(withoutLogins(stdout)), cause: said || `git ${sayEnding(ending)}` };
}

/** A remote's address may hold a token: as its password, as its user, or in its query. */
export function withoutLogins(text: string): string {
  return text
    .replace(/\b((?:https?|ftps?):\/\/)\S*@/gi, '$1')
    .replace(/\b(ssh:\/\/[^\s:/@]*):\S*@/gi, '$1@')
    .replace(/\b(https?:\/\/[^\s?]*)\?[^\s']*/gi, '$1');
}

export async function remotesOf(root: string): Promise<string[]> {
  return (await tryGit(root, ['remote']))?.split('\n').filter(Boolean) ?? [];
}

/** The branch that a local branch tracks. If it tracks none, or does not exist, the one of its name on the usual remote. */
export async function upstreamOf(
  root: string,
  remotes: readonly string[],
  branch: string,
): Promise<RemoteBranch | null> {
  const listed = await tryGit(root, ['config', '-z', '--get-regexp', '^branch\\..*\\.(remote|merge)$']);
  const settings = splitNul(listed ?? '').map((entry) => entry.split('\n'));
  const [tracked, ref] = ['remote', 'merge'].map(
    (name) => settings.findLast(([key]) => key === `branch.${branch}.${name}`)?.[1],
  );
  if (tracked && ref && remotes.includes(tracked))
    return { remote: tracked, branch: ref.replace(/^refs\/heads\//, '') };
  const remote = usualRemote(remotes);
  return remote ? { remote, branch } : null;
}

/** Where the author pushes work that starts from `base`. In a fork, that is not the remote that `base` tracks. */
export async function pushRemoteOf(root: string, base: string): Promise<string | null> {
  const remotes = await remotesOf(root);
  for (const key of [`branch.${base}.pushRemote`, 'remote.pushDefault']) {
    const named = await tryGit(root, ['config', '--get', key]);
    if (named && remotes.includes(named)) return named;
  }
  return usualRemote(remotes) ?? (await upstreamOf(root, remotes, base))?.remote ?? null;
}

export function usualRemote(remotes: readonly string[]): string | undefined {
  return remotes.length === 1 ? remotes[0] : remotes.find((name) => name === 'origin');
}
