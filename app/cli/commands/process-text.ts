import { type ProcessRun, sayEnding } from '../../../core/records/receipt.js';
import { splitLines } from '../../../core/text/text.js';
import { count } from '../../../core/text/words.js';
import { sayDuration } from '../../../core/time/duration.js';
import { indented } from '../layout.js';

const LINES_SHOWN = 40;

/** How a process ended, and the last lines of its output. With `showAll`, all of its output. */
export function processText(label: string, { ending, stdout, stderr, ms }: ProcessRun, showAll = false): string {
  const output = [stdout.trimEnd(), stderr.trimEnd()].filter(Boolean).join('\n');
  const lines = splitLines(output);
  const omitted = showAll ? 0 : lines.length - LINES_SHOWN;
  const shown = omitted > 0 ? [`[${count(omitted, 'earlier line')}; --json has them]`, ...lines.slice(omitted)] : lines;
  const took = ending.kind === 'exited' ? `, in ${sayDuration(ms)}` : '';
  return `${label} ${sayEnding(ending)}${took}${output ? `:\n${indented(shown.join('\n'))}` : ', and printed nothing.'}`;
}
