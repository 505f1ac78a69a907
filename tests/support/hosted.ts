/**
 * What the two forge rigs, `gitea` and `github`, share. Both have the same functions:
 *
 *   describe.each([gitea, github])('on $name', (rig) => {
 *     rig.setUp();
 *     test('…', async () => {
 *       const hosted = await rig.host(root); // `origin` now leads there, and hosted.settings is the `forge` setting
 *
 * Steward is logged in as `author`, who owns the repository. `writer` has write access, and `outsider` can only read.
 * The variables that Steward needs are set in `process.env` until the test ends.
 */
import { onTestFinished } from 'vitest';
import { commit, folder, git } from './files.js';

export function setVariables(variables) {
  const before = Object.keys(variables).map((name) => [name, process.env[name]]);
  Object.assign(process.env, variables);
  onTestFinished(() => {
    for (const [name, value] of before) {
      if (value === undefined) delete process.env[name];
      else process.env[name] = value;
    }
  });
}

/** Makes `url` the origin of `root`, with all its branches. */
export function connect(root, url) {
  git(root, 'remote', 'add', 'origin', url);
  git(root, 'push', '--set-upstream', 'origin', '--all');
  git(root, 'remote', 'set-head', 'origin', git(root, 'branch', '--show-current'));
}

/** What another person does with git, in a clone of their own. */
export function gitFunctions(url) {
  return {
    /** Commits these files on a branch, which is new if `from` is given. `amend` rewrites its last commit. */
    async push(branch, files, { message = 'Change it by hand', from = branch, amend = false } = {}) {
      const clone = folder();
      git(clone, 'clone', '--branch', from, url, '.');
      commit(clone, message, files);
      if (amend) {
        git(clone, 'reset', '--soft', 'HEAD^');
        git(clone, 'commit', '--amend', '--allow-empty', '-m', message);
      }
      git(clone, 'push', 'origin', `${amend ? '+' : ''}HEAD:refs/heads/${branch}`);
      return git(clone, 'rev-parse', 'HEAD');
    },
    /** Null if there is no such branch. */
    tip: async (branch) => git(folder(), 'ls-remote', url, `refs/heads/${branch}`).split('\t')[0] || null,
  };
}
