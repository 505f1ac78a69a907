import { findBase } from '../core/git/base-branch.js';
import { isBy, type LoggedCommit, logCommits, ownIdentity, subjectOf } from '../core/git/branch-commits.js';
import { findRepository, git, tryGit } from '../core/git/git.js';
import { hasLanded } from '../core/git/landed.js';
import { isNamedOnBase } from '../core/git/named-on-base.js';
import type { Identity } from '../core/records/identity.js';
import { redactorFor } from '../core/secrets/workspace-secrets.js';
import { DAY, SECOND } from '../core/time/duration.js';
import type { OwnWork } from './inputs.js';

const UNPUSHED_AFTER = 7 * DAY;
const FORGOTTEN_AFTER = 14 * DAY;
const OLD_STASH_AFTER = 30 * DAY;
const MAX_BRANCHES = 50;
const MAX_COMMITS = 200;
/** Branches that are not meant to be merged. */
const LONG_LIVED =
  /^(main|master|dev|develop|next|staging|production|gh-pages|(release|stable|maint)\b.*|v?\d+\.[\dx].*)$/;

type Risk = OwnWork['atRisk'][number];

interface Branch {
  name: string;
  tip: string;
}

interface Context {
  top: string;
  now: number;
  author: Identity | null;
  base: string;
  /** The base's tip, and its upstream's, which may be ahead. */
  baseTips: string[];
  hasRemote: boolean;
}

/** Looks at the author's branches and stashes. Nothing is fetched, so a remote is as it was last seen. */
export async function findOwnWork(root: string, now: number, named?: string): Promise<OwnWork | undefined> {
  const repository = await findRepository(root);
  const base = repository && (await findBase(root, named));
  if (!repository || !base) return undefined;
  const ownTip = base.localTip ?? base.commit;
  const { top } = repository;
  const format = '--format=%(objectname) %(refname)';
  const listed = await git(top, [
    'for-each-ref',
    '--sort=-committerdate',
    format,
    'refs/heads',
    'refs/remotes',
    'refs/stash',
  ]);
  const refs = listed.split('\n').map((line) => line.split(' '));
  const has = (prefix: string): boolean => refs.some(([, ref]) => ref?.startsWith(prefix));
  const hasRemote = has('refs/remotes/');
  const branches = refs.flatMap(([tip = '', ref = '']): Branch[] => {
    const name = /^refs\/heads\/(?!steward\/)(.+)/.exec(ref)?.[1];
    return name && (name === base.name ? hasRemote : tip !== ownTip) ? [{ name, tip }] : [];
  });
  const stashes = has('refs/stash') ? await listStashes(top) : [];
  const atRisk = stashes.filter(({ since }) => now - since >= OLD_STASH_AFTER);
  if (branches.length === 0) return { atRisk: redacted(root, atRisk), examined: stashes.length, skipped: [] };

  const baseTips = [...new Set([ownTip, base.upstreamTip ?? ownTip])];
  const context = { top, now, hasRemote, baseTips, base: base.name, author: await ownIdentity(top) };
  const unmerged = await git(top, [
    'for-each-ref',
    '--format=%(refname:lstrip=2)',
    `--no-merged=${ownTip}`,
    'refs/heads',
  ]);
  const names = new Set(unmerged.split('\n'));
  const candidates = [
    ...branches.filter(({ name }) => name === base.name),
    ...branches.filter(({ name }) => names.has(name)),
  ];
  const examined = candidates.slice(0, MAX_BRANCHES);
  for (const [index, branch] of examined.entries()) {
    // Work that a newer branch also holds belongs to that one.
    const newer = examined.slice(0, index).map(({ tip }) => tip);
    const risk = await riskOf(branch, newer, context);
    if (risk) atRisk.push(risk);
  }
  return {
    atRisk: redacted(root, atRisk),
    examined: examined.length + stashes.length,
    skipped: candidates.slice(MAX_BRANCHES).map(({ name }) => name),
  };
}

async function riskOf({ name, tip }: Branch, newer: readonly string[], context: Context): Promise<Risk | null> {
  const { top, now, author, base, baseTips, hasRemote } = context;
  const range = [tip, ...(name === base ? [] : [...baseTips, ...newer].map((other) => `^${other}`))];
  const log = (...options: string[]): Promise<LoggedCommit[]> =>
    logCommits(top, range, [`-n${MAX_COMMITS}`, '--no-merges', ...options]);
  const canBeForgotten = name !== base && !LONG_LIVED.test(name);
  // If git does not know who the author is, only what is on no remote can be taken as theirs.
  const isOwn = (commit: LoggedCommit): boolean => author === null || isBy(author, commit);
  const all = canBeForgotten && author ? await log() : await log('--not', '--remotes');
  const own = all.filter(isOwn);
  const [latest] = own;
  if (!latest) return null;

  const lastActive = Math.max(...all.map(({ committedAt }) => committedAt));
  const about = { name, subject: subjectOf(latest) };
  let risk: Risk | null = null;
  if (canBeForgotten && now - lastActive >= FORGOTTEN_AFTER) {
    risk = { ...about, class: 'forgotten-branch', commits: own.length, since: lastActive };
  } else if (hasRemote) {
    const unpushed = (canBeForgotten && author ? await log('--not', '--remotes') : all).filter(isOwn);
    // A rebase renews the committer's date, and makes the work no safer.
    const since = Math.min(...unpushed.map(({ authoredAt }) => authoredAt));
    if (now - since >= UNPUSHED_AFTER) risk = { ...about, class: 'unpushed', commits: unpushed.length, since };
  }
  if (!risk || name === base) return risk;
  for (const baseTip of baseTips) {
    const landed = await isOnBase(top, tip, own, baseTip);
    // Work that cannot be compared with the base is not known to have been left out of it.
    if (landed || (landed === null && risk.class === 'forgotten-branch')) return null;
  }
  return risk;
}

/** Null if git lacks the history to tell. */
async function isOnBase(top: string, tip: string, own: readonly LoggedCommit[], base: string): Promise<boolean | null> {
  const fork = await tryGit(top, ['merge-base', base, tip]);
  if (fork === null) return null;
  const work = { from: fork, to: tip };
  return (await isNamedOnBase(top, work, own, base)) || hasLanded(top, work, base);
}

async function listStashes(top: string): Promise<Risk[]> {
  const listed = await tryGit(top, ['log', '-g', '--format=%H %ct %gs', 'refs/stash', '--']);
  return [...(listed ?? '').matchAll(/^(\w+) (\d+) (.*)$/gm)].map(([, name = '', seconds, subject = '']) => ({
    class: 'old-stash',
    name,
    subject,
    commits: 1,
    since: Number(seconds) * SECOND,
  }));
}

function redacted(root: string, risks: readonly Risk[]): Risk[] {
  return risks.map((risk) => ({ ...risk, subject: redactorFor(root).redact(risk.subject) }));
}
