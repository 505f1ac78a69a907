/** What git says has happened, read with no help from Steward. A tree is an object from each path to its line. */
import { isDeepStrictEqual } from 'node:util';
import { git } from '../support/files.js';

const trees = new Map();

export function treeAt(root, commit) {
  if (!trees.has(commit)) {
    const lines = git(root, 'grep', '', commit, '--', ':!.gitignore').split('\n');
    trees.set(commit, Object.fromEntries(lines.map((line) => line.split(':').slice(1))));
  }
  return trees.get(commit);
}

/** Each path that differs, with its new line, or null if it was deleted. */
export function difference(from, to) {
  const paths = Object.keys({ ...from, ...to }).filter((path) => from[path] !== to[path]);
  return Object.fromEntries(paths.map((path) => [path, to[path] ?? null]));
}

export function applied(tree, change) {
  return Object.fromEntries(Object.entries({ ...tree, ...change }).filter(([, line]) => line !== null));
}

export const isSameTree = isDeepStrictEqual;

/** Where a branch has been, oldest first. `by` is the latest time at which it can have moved there. */
export function tipsOf(root, branch) {
  const log = git(root, 'log', '--walk-reflogs', '--date=unix', '--format=%H %gd', `refs/heads/${branch}`, '--');
  return [...log.matchAll(/^(\w+) .*\{(\d+)\}$/gm)]
    .map(([, commit, seconds]) => ({ commit, by: (Number(seconds) + 1) * 1000 }))
    .reverse();
}

/** Each move of main, and each push. `from` is what the new files are measured against. */
export function landings(project, remote) {
  const tips = tipsOf(project, 'main');
  const moves = tips.slice(1).map(({ commit, by }, index) => {
    const from = tips[index].commit;
    const verb = git(project, 'merge-base', from, commit) === commit ? 'undo' : 'merge';
    return { verb, commit, by, from: treeAt(project, from), to: treeAt(project, commit) };
  });
  const upstream = treeAt(remote, git(remote, 'rev-parse', 'main'));
  const branches = git(remote, 'for-each-ref', '--format=%(refname:lstrip=2)', 'refs/heads').split('\n');
  const pushes = branches
    .filter((branch) => branch !== 'main')
    .flatMap((branch) => tipsOf(remote, branch))
    .map(({ commit, by }) => ({ verb: 'publish', commit, by, from: upstream, to: treeAt(remote, commit) }));
  return { first: treeAt(project, tips[0].commit), last: treeAt(project, tips.at(-1).commit), moves, pushes, upstream };
}
