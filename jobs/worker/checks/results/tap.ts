import { inspect } from 'node:util';
import { Parser, type Result } from 'tap-parser';
import { z } from 'zod';
import type { TestCase } from '../../../../core/records/test-results.js';

export function isTapOutput(output: string): boolean {
  return /^TAP version \d+$/m.test(output) || (/^1\.\.\d+$/m.test(output) && /^(not )?ok\b/m.test(output));
}

/** The parser takes four spaces for a subtest, and would take minutes over a line that seems a thousand levels deep. */
const TOO_DEEP = /^ {129}.*/gm;

export function readTap(output: string): TestCase[] {
  // The parser stops reading at any other kind of line break, such as the carriage return of a progress bar.
  const plain = output.replace(/\r\n?/g, '\n').replace(/[\u2028\u2029]/g, ' ');
  return streamsIn(plain.replace(TOO_DEEP, '')).flatMap(readStream);
}

/** A check that runs several programs prints one stream after another, each with its plan first or last. */
function streamsIn(output: string): string[] {
  const starts: number[] = [];
  let planned = 0;
  let resultCount = 0;
  for (const { index, groups } of output.matchAll(
    /^(?:(?<version>TAP version \d+$)|1\.\.(?<plan>\d+)\b|(?:not )?ok(?= \d| -|$))/gm,
  )) {
    if (starts.length === 0 || groups?.version || resultCount >= planned) {
      starts.push(index);
      planned = Number.POSITIVE_INFINITY;
      resultCount = 0;
    }
    if (groups?.plan) planned = Number(groups.plan);
    else if (!groups?.version) resultCount += 1;
  }
  return starts.map((start, n) => output.slice(n === 0 ? 0 : start, starts[n + 1]));
}

function readStream(stream: string): TestCase[] {
  // tape has one line for each assertion, and gives the name of their test in a comment.
  const isTape = /^# tests \d+\n# pass {2}\d+$/m.test(stream);
  const cases: TestCase[] = [];
  const parser = new Parser();
  let heading: string | null = null;
  let current: TestCase | null = null;
  parser.on('comment', (comment: string) => {
    heading = comment.replace(/^#\s*/, '').trim();
    current = null;
  });
  parser.on('result', (result: Result) => {
    const test = caseOf(result);
    if (!isTape || heading === null) {
      cases.push(test);
    } else if (current === null) {
      current = { ...test, title: heading };
      cases.push(current);
    } else if (current.result === 'fail') {
      if (test.result === 'fail') current.message += `\n${test.message}`;
    } else if (test.result !== 'skip') {
      Object.assign(current, test, { title: heading });
    }
  });
  parser.end(withShortDiagnostics(stream));

  const { bailedOut, planStart, planEnd, count, syntheticPlan } = parser;
  if (bailedOut) throw new Error('it bailed out');
  if (planStart < 0 || syntheticPlan || count !== planEnd - planStart + 1)
    throw new Error('it is cut off: its tests do not match a plan');
  return cases;
}

const MAX_DIAGNOSTIC_LINES = 100;

/** Parsing YAML is slow and delays the lease renewal. So only the start of each failure's YAML block is kept. */
function withShortDiagnostics(stream: string): string {
  const kept: string[] = [];
  let closingLine: string | null = null;
  let linesLeft = 0;
  let previous = '';
  for (const line of stream.split('\n')) {
    if (closingLine === null && /^ +---$/.test(line) && /^ *(not )?ok\b/.test(previous)) {
      closingLine = line.replace('---', '...');
      linesLeft = /^ *not ok/.test(previous) ? MAX_DIAGNOSTIC_LINES : 0;
      kept.push(line);
    } else if (closingLine === null || line === closingLine || /^\S/.test(line)) {
      closingLine = null;
      kept.push(line);
    } else if (linesLeft > 0) {
      linesLeft -= 1;
      kept.push(line.slice(0, 1000));
    }
    previous = line;
  }
  return kept.join('\n');
}

const Diagnostics = z
  .object({ error: z.unknown(), message: z.unknown(), expected: z.unknown(), actual: z.unknown() })
  .partial();

/** A value may refer to itself, which JSON could not show. */
const ON_ONE_LINE = { depth: 6, breakLength: Number.POSITIVE_INFINITY };

function caseOf({ ok, skip, todo, name, fullname, id, diag }: Result): TestCase {
  const details = Object.entries(Diagnostics.safeParse(diag).data ?? {}).map(
    ([key, value]) => `${key}: ${typeof value === 'string' ? value : inspect(value, ON_ONE_LINE)}`,
  );
  const resultIfRun = ok ? 'pass' : 'fail';
  return {
    title: fullname || name || `test ${id}`,
    result: skip || todo ? 'skip' : resultIfRun,
    message: [name, ...details].join('\n'),
    isFile: false,
  };
}
