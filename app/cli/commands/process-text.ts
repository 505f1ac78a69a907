import { type ProcessRun, sayEnding } from '../../../core/records/receipt.js';
import { lastLinesWithError } from '../../../core/text/error-line.js';
import { splitLines } from '../../../core/text/text.js';
import { sayDuration } from '../../../core/time/duration.js';
import { indented } from '../layout.js';

const LINES_SHOWN = 40;

/** How a process ended, its error, and the last lines of its output. With `showAll`, all of its output. */
export function processText(label: string, { ending, stdout, stderr, ms }: ProcessRun, showAll = false): string {
  const output = [stdout.trimEnd(), stderr.trimEnd()].filter(Boolean).join('\n');
  const lines = splitLines(output);
  const isCut = !showAll && lines.length > LINES_SHOWN;
  const shown = isCut ? [...lastLinesWithError(lines, LINES_SHOWN), '[--json has every line]'] : lines;
  const took = ending.kind === 'exited' ? `, in ${sayDuration(ms)}` : '';
  return `${label} ${sayEnding(ending)}${took}${output ? `:\n${indented(shown.join('\n'))}` : ', and printed nothing.'}`;
}
