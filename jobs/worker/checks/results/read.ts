import { stripVTControlCharacters } from 'node:util';
import { z } from 'zod';
import { messageOf } from '../../../../core/errors.js';
import { LIMITS, sayBytes } from '../../../../core/limits.js';
import { hasGap } from '../../../../core/process/capture.js';
import { TestCase, type TestResults } from '../../../../core/records/test-results.js';
import { clip, oneLine, printable, splitLines } from '../../../../core/text/text.js';
import { holdsCargo, readCargo } from './cargo.js';
import { holdsGo, readGo } from './go.js';
import { readJest } from './jest.js';
import { readJunit } from './junit.js';
import { holdsTap, readTap } from './tap.js';
import { holdsUnittest, readUnittest } from './unittest.js';

type Reader = (text: string) => TestCase[];

const FILE_FORMATS = {
  junit: readJunit,
  jest: readJest,
  'node-test': (json) => z.array(TestCase).parse(JSON.parse(json)),
} satisfies Record<string, Reader>;

export type FileFormat = keyof typeof FILE_FORMATS;

export interface ReportFile {
  /** What a message calls it. */
  name: string;
  format: FileFormat;
  text: string;
}

const OUTPUT_FORMATS: { name: string; holds: (output: string) => boolean; read: Reader }[] = [
  { name: 'go test', holds: holdsGo, read: readGo },
  { name: 'cargo test', holds: holdsCargo, read: readCargo },
  { name: 'unittest', holds: holdsUnittest, read: readUnittest },
  { name: 'TAP', holds: holdsTap, read: readTap },
];

/**
 * The tests in a run's report files and in what it printed. Undefined if there is no report in either. `folder` is where
 * the check ran, and is taken out of names and messages.
 */
export function readResults(files: readonly ReportFile[], printed: string, folder: string): TestResults | undefined {
  const output = stripVTControlCharacters(printed).replaceAll('\r\n', '\n');
  // `node --test` prints as TAP what it has also written to its file, and another runner's tests may print stray TAP.
  const isNoise = (name: string): boolean =>
    name === 'TAP' &&
    files.length > 0 &&
    (files.some(({ format }) => format === 'node-test') || hasGap(output) || !isWholeTap(output));
  const inOutput = OUTPUT_FORMATS.filter(({ name, holds }) => holds(output) && !isNoise(name));
  if (files.length + inOutput.length === 0) return undefined;
  if (inOutput.length > 0 && hasGap(output))
    return { kind: 'unreadable', cause: `its output is over the limit of ${sayBytes(LIMITS.testReportBytes)}` };

  const reports = [
    ...files.map(({ name, format, text }) => ({ name, read: FILE_FORMATS[format], text })),
    ...inOutput.map(({ name, read }) => ({ name: `its ${name} output`, read, text: output })),
  ];
  const found: TestCase[][] = [];
  for (const { name, read, text } of reports) {
    try {
      found.push(read(text));
    } catch (error) {
      const isMalformed = error instanceof SyntaxError || error instanceof z.ZodError;
      const cause = isMalformed ? 'it is cut off or malformed' : clip(oneLine(messageOf(error)), 200);
      return { kind: 'unreadable', cause: `${name} cannot be read: ${cause}` };
    }
  }
  const cases = numberRepeats(found.flat().map((test) => tidy(test, folder)));
  return { kind: 'listed', total: cases.length, passed: cases.filter(({ result }) => result === 'pass').length, cases };
}

function isWholeTap(output: string): boolean {
  try {
    return readTap(output).length > 0;
  } catch {
    return false;
  }
}

const LONGEST_MESSAGE = 1000;

function tidy(test: TestCase, folder: string): TestCase {
  const relative = (text: string): string => text.replaceAll(`file://${folder}/`, '').replaceAll(`${folder}/`, '');
  const lines = test.result === 'fail' ? splitLines(printable(relative(test.message))) : [];
  const withoutStack = lines.filter((line) => line.trim() !== '' && !/^\s+at \S/.test(line));
  const message = withoutStack.join('\n').trim();
  // With the count, a further failure in the same test still shows as a difference.
  const length = message.length > LONGEST_MESSAGE ? `\n[${withoutStack.length} lines in all]` : '';
  return {
    ...test,
    title: clip(oneLine(relative(test.title)), 300),
    message: clip(message, LONGEST_MESSAGE) + length,
  };
}

function numberRepeats(cases: readonly TestCase[]): TestCase[] {
  const seen = new Map<string, number>();
  return cases.map((test) => {
    const times = (seen.get(test.title) ?? 0) + 1;
    seen.set(test.title, times);
    return times === 1 ? test : { ...test, title: `${test.title} [#${times}]` };
  });
}
