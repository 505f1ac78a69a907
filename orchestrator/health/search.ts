import { commitOf } from '../../core/git/git.js';
import type { Breakage, Cause, Mark } from '../../core/records/health.js';
import { distanceTo, firstParents, isShallow, parentsOf, summaryOf } from './history.js';
import { searchLine } from './line-search.js';

/** How far back a search goes when no good commit is known. */
const MAX_DEPTH = 256;

/** What the marks show so far, and the commit to test next. `next` is null once the search is over. */
export interface SearchState {
  cause: Cause;
  next: string | null;
}

/**
 * Works out the next step of a search from its marks alone, so that any night can go on with it. It follows first
 * parents, and then the merged branch if it arrives at a merge. A commit is blamed only when it has failed twice and
 * its parent has passed twice.
 */
export async function nextStep(root: string, { bad, good, marks }: Breakage): Promise<SearchState> {
  const resultsAt = (commit: string): Mark['result'][] =>
    marks.flatMap((mark) => (mark.commit === commit ? mark.result : []));
  const unsteady = marks.find(({ commit, result }) => result === 'good' && resultsAt(commit).includes('bad'));
  if (unsteady) return { cause: { kind: 'flaky', commit: await summaryOf(root, unsteady.commit) }, next: null };

  // Rewritten history may have taken the last good commit away.
  const lastGood = good && (await commitOf(root, good));
  if (lastGood && resultsAt(lastGood).length === 0) return { cause: { kind: 'unknown' }, next: lastGood };
  if (lastGood && resultsAt(lastGood)[0] === 'bad')
    return { cause: { kind: 'outside', commit: await summaryOf(root, lastGood) }, next: null };

  const depth = MAX_DEPTH + (lastGood ? await distanceTo(root, bad, lastGood) : 0);
  return searchBranch(root, await firstParents(root, bad, depth), resultsAt);
}

type ResultsAt = (commit: string) => Mark['result'][];

async function searchBranch(root: string, line: readonly string[], resultsAt: ResultsAt): Promise<SearchState> {
  const at = (index: number): string => line[index] ?? '';
  const { bad, good, next } = searchLine(line.map((commit) => resultsAt(commit)[0]));
  const newest = await summaryOf(root, at(bad));
  if (good === null) {
    if (next !== null) return { cause: { kind: 'unknown' }, next: at(next) };
    return { cause: { kind: 'older', commit: newest, isShallow: await isShallow(root) }, next: null };
  }

  const range = { kind: 'range', oldest: await summaryOf(root, at(good - 1)), newest, count: good - bad } as const;
  const goOnAt = (commit: string): SearchState => ({ cause: { ...range, isFinal: false }, next: commit });
  if (next !== null) return goOnAt(at(next));
  if (range.count > 1) return { cause: { ...range, isFinal: true }, next: null };

  for (const merged of (await parentsOf(root, at(bad))).slice(1)) {
    const [result] = resultsAt(merged);
    if (result === undefined) return goOnAt(merged);
    if (result !== 'bad') continue;
    const branch = await firstParents(root, merged, await distanceTo(root, merged, at(good)));
    const inBranch = await searchBranch(root, branch, resultsAt);
    if (inBranch.cause.kind === 'unknown' && inBranch.next) return goOnAt(inBranch.next);
    // If the branch was bad from its start, it is the merge that brought the failure in.
    if (inBranch.cause.kind !== 'older') return inBranch;
  }
  const unconfirmed = [at(bad), at(good)].find((commit) => resultsAt(commit).length < 2);
  return unconfirmed ? goOnAt(unconfirmed) : { cause: { kind: 'commit', commit: newest }, next: null };
}
