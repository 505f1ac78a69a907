import { distance } from 'fastest-levenshtein';
import { clip } from '../text/text.js';
import { listOf } from '../text/words.js';
import { tryGit } from './git.js';

const MOST_SUGGESTIONS = 3;

/** A clause that says that there is no such branch, and names the nearest ones. */
export async function sayMissingBase(root: string, named: string): Promise<string> {
  const listed = await tryGit(root, ['for-each-ref', '--format=%(refname)', 'refs/heads', 'refs/remotes']);
  const names = (listed?.split('\n') ?? [])
    .filter((ref) => !/^refs\/(heads|remotes\/[^/]+)\/(steward\/|HEAD$)/.test(ref))
    .map((ref) => ref.replace(/^refs\/(heads|remotes\/origin|remotes)\//, ''));
  const wanted = clip(named, 100);
  const distanceTo = (name: string): number => distance(wanted.toLowerCase(), name.toLowerCase());
  const nearest = [...new Set(names.filter(Boolean))]
    .toSorted((a, b) => distanceTo(a) - distanceTo(b))
    .slice(0, MOST_SUGGESTIONS)
    .map((name) => `"${name}"`);
  const hint = nearest.length > 0 ? ` (nearest: ${listOf(nearest, 'disjunction')})` : '';
  return `there is no branch "${wanted}" to start from${hint}`;
}
