import { sayOriginal } from '../text/base.js';
import { asSentence } from '../text/words.js';
import { CONFIG_FILE } from '../workspace.js';
import { type BaseBranch, findBase } from './base-branch.js';
import { tryGit } from './git.js';
import { remotesOf, trackingRef } from './remote.js';

/** What a fork's clone usually calls the repository that it was forked from. */
const ORIGINAL_REMOTE = 'upstream';

const DEVELOP_BRANCHES = ['develop', 'development'];

async function checkedOutBranch(root: string): Promise<string | null> {
  return (await tryGit(root, ['branch', '--show-current'])) || null;
}

/** The base's branch in the repository that was forked, unless the base follows that. It is not fetched for this. */
export async function originalOf(root: string, base: BaseBranch): Promise<{ name: string; behind: number } | null> {
  const { upstream, commit } = base;
  if (!upstream || upstream.remote === ORIGINAL_REMOTE || !(await remotesOf(root)).includes(ORIGINAL_REMOTE))
    return null;
  const ref = trackingRef({ ...upstream, remote: ORIGINAL_REMOTE });
  const lacking = await tryGit(root, ['rev-list', '--count', `${commit}..${ref}`, '--']);
  return { name: `${ORIGINAL_REMOTE}/${upstream.branch}`, behind: Number(lacking ?? 0) };
}

/** The branch that is checked out, if it is git-flow's shared branch and has gone on from the default branch. */
export async function checkedOutDevelop(root: string, defaultBase: BaseBranch): Promise<string | null> {
  const branch = await checkedOutBranch(root);
  if (branch === null || branch === defaultBase.name) return null;
  const isDevelop =
    DEVELOP_BRANCHES.includes(branch) || branch === (await tryGit(root, ['config', '--get', 'gitflow.branch.develop']));
  const develop = isDevelop ? await findBase(root, branch) : null;
  if (!develop?.upstreamTip) return null;
  return (await tryGit(root, ['rev-list', '-1', `${defaultBase.commit}..${develop.commit}`])) ? branch : null;
}

/** Sentences for an author who may expect another base. `named` is the one that they have chosen, if any. */
export async function adviceOnBase(root: string, base: BaseBranch, named: string | undefined): Promise<string[]> {
  const branch = await checkedOutBranch(root);
  const original = await originalOf(root, base);
  const advice: string[] = [];
  if (branch !== null && branch !== base.name && !branch.startsWith('steward/')) {
    const forAll = `${named === undefined ? 'add' : 'set'} "base: ${branch}" in ${CONFIG_FILE}`;
    advice.push(
      `You have ${branch} checked out, but work starts from ${base.name}. To start from ${branch}, ${forAll}, or give one commission --base ${branch}.`,
    );
  }
  if (original && (named === undefined || original.behind > 0))
    advice.push(asSentence(`your ${sayOriginal(base.name, original)}`));
  return advice;
}
