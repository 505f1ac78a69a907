import { clip } from '../../../core/text/text.js';
import { count } from '../../../core/text/words.js';
import { redactSecrets } from '../secrets.js';
import type { CheckoutFactory } from '../site.js';

const MOST_FILES = 20;
const MOST_LINES = 24;

/**
 * The changed lines of old tests and of settings, few enough for a card. A file such as .npmrc may have held a password,
 * so only what is added to a setting is shown.
 */
export async function sayTestEdits(
  files: readonly { path: string; isSetting: boolean }[],
  site: CheckoutFactory,
): Promise<string> {
  const lines: string[] = [];
  for (const { path, isSetting } of files.slice(0, MOST_FILES)) {
    const hunks = (await redactSecrets(await site.patch(path))).split(/^@@ .*\n/m).slice(1);
    const changed = (isSetting ? hunks : hunksToShow(hunks))
      .flatMap((hunk) => hunk.split('\n'))
      .filter((line) => (isSetting ? /^\+\s*\S/ : /^[+-]\s*\S/).test(line));
    if (changed.length > 0) lines.push(path, ...changed.map((line) => clip(`${line[0]} ${line.slice(1).trim()}`, 200)));
  }
  const left = lines.length - MOST_LINES;
  return [...lines.slice(0, MOST_LINES), ...(left > 0 ? [`[and ${count(left, 'more line')}]`] : [])].join('\n');
}

/** What replaces an old line matters more than what is merely added. But where lines are only removed, their replacement may be elsewhere. */
function hunksToShow(hunks: string[]): string[] {
  const removing = hunks.filter((hunk) => hunk.startsWith('-'));
  const areAllReplaced = removing.length > 0 && removing.every((hunk) => hunk.includes('\n+'));
  return areAllReplaced ? removing : [...removing, ...hunks.filter((hunk) => !removing.includes(hunk))];
}
