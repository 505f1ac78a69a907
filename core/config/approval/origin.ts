import { isDeepStrictEqual } from 'node:util';
import type { FileCommit, FileHistory } from '../../git/file-history.js';
import { clip, oneLine } from '../../text/text.js';
import { digestOf, type Entries, entriesOf, settingsIn } from './entries.js';

/** Says where a change to an entry came from. Null if the author made it. */
export type FindOrigin = (key: string, before: unknown, after: unknown) => string | null;

/**
 * A change is the author's if no commit of anyone else's, on any branch, brings any part of it. That also covers lines
 * that were taken from such a commit by a squash, a rebase or a partial checkout.
 *
 * The settings that a change ends are added to `accepted`, with the commits that brought them. So the author can undo
 * an edit, or go back to a branch, and a later commit that brings an old setting back still waits.
 */
export function originFinder(history: FileHistory, isFirstUse: boolean, accepted: Set<string>): FindOrigin {
  // To start Steward in a clone for the first time is to trust what the clone calls your own.
  const isForeign = ({ hasOwnAddress, isMadeHere }: FileCommit): boolean =>
    !(hasOwnAddress && (isMadeHere || isFirstUse));
  const parsed = new Map<string, Entries>();
  const entriesIn = (text: string): Entries => {
    const entries = parsed.get(text) ?? entriesOf(text);
    parsed.set(text, entries);
    return entries;
  };

  return (key, before, after) => {
    const commitsThatMake = (isTrue: (entry: unknown) => boolean): FileCommit[] =>
      history.commits.filter(
        ({ text, parentTexts }) =>
          isTrue(entriesIn(text)[key]) && !parentTexts.some((parent) => isTrue(entriesIn(parent)[key])),
      );
    const adding = (setting: string): FileCommit[] => commitsThatMake((entry) => settingsIn(entry).includes(setting));
    const removing = (setting: string): FileCommit[] =>
      commitsThatMake((entry) => !settingsIn(entry).includes(setting));
    const digestFor = (setting: string, { hash }: FileCommit): string => digestOf(key, [setting, hash]);

    const old = settingsIn(before);
    const current = settingsIn(after);
    const added = current.filter((setting) => !old.includes(setting));
    const ended = old.filter((setting) => !current.includes(setting));
    // A value that is replaced is judged by its replacement, unless it is one of a list.
    const isReplaced = (setting: string): boolean =>
      added.some((other) => placeOf(other) === placeOf(setting)) &&
      current.filter((other) => placeOf(other) === placeOf(setting)).length === 1;
    // The same words in another order can be another command.
    const isRearranged = added.length === 0 && ended.length === 0;

    const foreign = [
      ...added.flatMap((setting) => adding(setting).filter((commit) => !accepted.has(digestFor(setting, commit)))),
      ...ended.filter((setting) => !isReplaced(setting)).flatMap(removing),
      ...(isRearranged ? commitsThatMake((entry) => isDeepStrictEqual(entry, after)) : []),
    ].find(isForeign);
    if (foreign) return sayCommit(foreign);
    if (!history.hasUncommittedEdits && added.some((setting) => adding(setting).length === 0))
      return 'a commit that git could not find';

    // Turning the sandbox off again always needs a new yes.
    if (key !== 'sandbox')
      for (const setting of ended) for (const commit of adding(setting)) accepted.add(digestFor(setting, commit));
    return null;
  };
}

function placeOf(setting: string): string {
  return setting.slice(0, setting.indexOf('='));
}

function sayCommit({ hash, authorName, hasOwnAddress }: FileCommit): string {
  const commit = `commit ${hash.slice(0, 7)} by ${clip(oneLine(authorName), 60)}`;
  return hasOwnAddress ? `${commit}, which was not made in this clone` : commit;
}
