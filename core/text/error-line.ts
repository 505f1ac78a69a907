import { clip, oneLine, printable, splitLines } from './text.js';
import { count } from './words.js';

const MAX_LINE_READ = 300;

/** How programs begin the line that states an error. The first that matches any line is used. */
const ERROR_LINES = [
  // Go, Rust and Java, when a program dies.
  /^(panic: |fatal error: |thread '.*' (\(\d+\) )?panicked at |Exception in thread |Caused by: )/,
  // An exception in Node, Python or Java.
  /^(Uncaught )?[\w.$]*(Error|Exception)( \[\w+\])?(:|$)/,
  // Compilers and git.
  /^(fatal|error(\[\w+\])?): /i,
  // Shells and their tools.
  /: (command not found|not found|No such file or directory|Permission denied|unbound variable|parameter not set)$|: syntax error/i,
  // npm, whose last line only names its log.
  /^npm (error|ERR!) code E(?!LIFECYCLE)/,
  // An exception in a package's install script, as npm passes it on.
  /^npm (error|ERR!) +[\w.$]*Error( \[\w+\])?: \S/,
  // Poetry, whose last lines are advice.
  /^[\s|]*(All attempts to connect to |Unable to find installation candidates for )/,
];

const STACK_LINE = /^\s+at |^Node\.js v|^\s+\.\.\. \d+ more$/;
/** Lines on standard error that give no cause. Poetry prints why a package failed on standard output. */
const NOTICE = /^Creating virtualenv |^The "[\w.-]+" section is deprecated |^npm (error|ERR!) A complete log /;

/** The indexes of the lines that state the error. Of several errors, the last is the one that ended the program. */
export function errorLineIndexes(lines: readonly string[]): number[] {
  for (const pattern of ERROR_LINES) {
    const index = lines.findLastIndex((line) => pattern.test(line.slice(0, MAX_LINE_READ)));
    if (index === -1) continue;
    // Rust puts the message on the next line.
    const continues = /panicked at .*:$/.test(lines[index] ?? '') && index + 1 < lines.length;
    return continues ? [index, index + 1] : [index];
  }
  return [];
}

/** The error in a failed process's output or, if none is recognized, its last line. Null if it printed nothing. */
export function errorLine({ stdout, stderr }: Record<'stdout' | 'stderr', string>, length: number): string | null {
  const outputs = [stderr, stdout].map((text) => splitLines(printable(text)));
  const stated = outputs.map((lines) =>
    errorLineIndexes(lines)
      .map((index) => lines[index])
      .join(' '),
  );
  const last = outputs.map((lines) =>
    lines.findLast((line) => /[\p{L}\d]/u.test(line) && !STACK_LINE.test(line) && !NOTICE.test(line)),
  );
  const line = stated[0] || last[0] || stated[1] || last[1];
  return line ? clip(oneLine(line), length) : null;
}

/** The last `limit` lines, and the error's own line if it is before them. Each gap is marked. */
export function lastLinesWithError(lines: readonly string[], limit: number): string[] {
  const tailStart = Math.max(0, lines.length - limit);
  const tail = lines.slice(tailStart).map((_, offset) => tailStart + offset);
  return linesAt(lines, [...errorLineIndexes(lines).filter((index) => index < tailStart), ...tail]);
}

/** The lines at these ascending indexes, with a mark for each gap before one. */
export function linesAt(lines: readonly string[], indexes: readonly number[]): string[] {
  return indexes.flatMap((index, place) => {
    const gap = index - (indexes[place - 1] ?? -1) - 1;
    const line = lines[index] ?? '';
    return gap > 0 ? [`[${count(gap, 'line')} left out]`, line] : line;
  });
}
