import { type Ran, sayEnding } from '../../../core/records/receipt.js';
import { splitLines } from '../../../core/text/text.js';
import { count } from '../../../core/text/words.js';
import { sayDuration } from '../../../core/time/duration.js';
import { indented } from '../layout.js';

const LINES_SHOWN = 40;

/** How a process ended, and the end of what it printed, or all of it if `whole`. */
export function ranText(what: string, { ending, stdout, stderr, ms }: Ran, whole = false): string {
  const output = [stdout.trimEnd(), stderr.trimEnd()].filter(Boolean).join('\n');
  const lines = splitLines(output);
  const left = whole ? 0 : lines.length - LINES_SHOWN;
  const shown = left > 0 ? [`[${count(left, 'earlier line')}; --json has them]`, ...lines.slice(left)] : lines;
  const took = ending.kind === 'exited' ? `, in ${sayDuration(ms)}` : '';
  return `${what} ${sayEnding(ending)}${took}${output ? `:\n${indented(shown.join('\n'))}` : ', and printed nothing.'}`;
}
