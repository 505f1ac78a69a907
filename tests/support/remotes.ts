import { folder, git, repository } from './files.js';

export function cloneOf(origin, ...flags) {
  const root = folder();
  git(root, 'clone', ...flags, `file://${origin}`, '.');
  return root;
}

/** The author's clone, and the repository that it came from, where others commit. */
export function cloned(files = { app: 'old\n' }) {
  const origin = repository(files);
  return { origin, root: cloneOf(origin) };
}

export const tipOf = (root, ref = 'HEAD') => git(root, 'rev-parse', ref);
