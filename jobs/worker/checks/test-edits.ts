import type { Redactor } from '../../../core/secrets/redactor.js';
import { clip } from '../../../core/text/text.js';
import { count } from '../../../core/text/words.js';
import type { CheckoutFactory } from '../checkout-factory.js';

const MAX_FILES = 20;
const MAX_LINES = 24;

/**
 * The changed lines of existing tests and of settings, shortened to fit a card. For a settings file only added lines
 * are shown, because a file such as .npmrc may have held a password.
 */
export async function sayTestEdits(
  files: readonly { path: string; isSetting: boolean }[],
  checkouts: CheckoutFactory,
  redactor: Redactor,
): Promise<string> {
  const lines: string[] = [];
  for (const { path, isSetting } of files.slice(0, MAX_FILES)) {
    const hunks = redactor
      .redact(await checkouts.patch(path))
      .split(/^@@ .*\n/m)
      .slice(1);
    const changed = (isSetting ? hunks : hunksToShow(hunks))
      .flatMap((hunk) => hunk.split('\n'))
      .filter((line) => (isSetting ? /^\+\s*\S/ : /^[+-]\s*\S/).test(line));
    if (changed.length > 0) lines.push(path, ...changed.map((line) => clip(`${line[0]} ${line.slice(1).trim()}`, 200)));
  }
  const shown = lines.slice(0, MAX_LINES);
  const omitted = lines.length - MAX_LINES;
  if (omitted > 0) shown.push(`[and ${count(omitted, 'more line')}]`);
  return shown.join('\n');
}

/**
 * Hunks that replace old lines matter more than hunks that only add. But if a hunk only removes lines, their
 * replacement may be in another hunk, so all hunks are shown.
 */
function hunksToShow(hunks: string[]): string[] {
  const removing = hunks.filter((hunk) => hunk.startsWith('-'));
  const areAllReplaced = removing.length > 0 && removing.every((hunk) => hunk.includes('\n+'));
  return areAllReplaced ? removing : [...removing, ...hunks.filter((hunk) => !removing.includes(hunk))];
}
