import type { FileCommit, FileHistory } from '../../git/file-history.js';
import { clip, oneLine } from '../../text/text.js';
import { type Entries, entriesOf, settingsIn } from './entries.js';

/** Says where a change to an entry came from. Null if the author made it. */
export type FindOrigin = (key: string, before: unknown, after: unknown) => string | null;

/**
 * A change is the author's if no commit of anyone else's, on any branch, brings any part of it. That also covers lines
 * that were taken from such a commit by a squash, a rebase or a partial checkout.
 */
export function originFinder(history: FileHistory, isFirstUse: boolean): FindOrigin {
  // To start Steward in a clone for the first time is to trust what the clone calls your own.
  const isAuthors = ({ hasOwnAddress, isMadeHere }: FileCommit): boolean =>
    isMadeHere ? hasOwnAddress : isFirstUse && (hasOwnAddress || !history.hasIdentity);
  const parsed = new Map<string, Entries>();
  const settingsOf = (text: string, key: string): string[] => {
    if (!parsed.has(text)) parsed.set(text, entriesOf(text));
    return settingsIn(parsed.get(text)?.[key]);
  };

  return (key, before, after) => {
    const old = settingsIn(before);
    const current = settingsIn(after);
    const commitsThat = (setting: string, add: boolean): FileCommit[] =>
      history.commits.filter(
        ({ text, parentTexts }) =>
          settingsOf(text, key).includes(setting) === add &&
          parentTexts.every((parent) => settingsOf(parent, key).includes(setting) !== add),
      );
    const adding = current.filter((setting) => !old.includes(setting)).map((setting) => commitsThat(setting, true));
    const places = current.map(placeOf);
    // A value that is replaced is judged by its replacement, unless it is one of a list.
    const isReplaced = (setting: string): boolean =>
      current.some((other) => !old.includes(other) && placeOf(other) === placeOf(setting)) &&
      places.filter((place) => place === placeOf(setting)).length === 1;
    const removing = old
      .filter((setting) => !current.includes(setting) && !isReplaced(setting))
      .map((setting) => commitsThat(setting, false));

    const foreign = [...adding, ...removing].flat().find((commit) => !isAuthors(commit));
    if (foreign) return sayCommit(foreign);
    const isUnexplained = !history.hasUncommittedEdits && adding.some((commits) => commits.length === 0);
    return isUnexplained ? 'a commit that git could not find' : null;
  };
}

function placeOf(setting: string): string {
  return setting.slice(0, setting.indexOf('='));
}

function sayCommit({ hash, authorName, hasOwnAddress }: FileCommit): string {
  const commit = `commit ${hash.slice(0, 7)} by ${clip(oneLine(authorName), 60)}`;
  return hasOwnAddress ? `${commit}, which was not made in this clone` : commit;
}
