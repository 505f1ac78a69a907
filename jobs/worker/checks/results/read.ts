import { stripVTControlCharacters } from 'node:util';
import { z } from 'zod';
import { messageOf } from '../../../../core/errors.js';
import { LIMITS, sayBytes } from '../../../../core/limits.js';
import { hasGap } from '../../../../core/process/capture.js';
import { TestCase, type TestResults } from '../../../../core/records/test-results.js';
import { clip, oneLine, printable, splitLines } from '../../../../core/text/text.js';
import { isCargoOutput, readCargo } from './cargo.js';
import { isGoOutput, readGo } from './go.js';
import { readJest } from './jest.js';
import { readJunit } from './junit.js';
import { isTapOutput, readTap } from './tap.js';
import { isUnittestOutput, readUnittest } from './unittest.js';

type Reader = (text: string) => TestCase[];

const FILE_FORMATS = {
  junit: readJunit,
  jest: readJest,
  'node-test': (json) => z.array(TestCase).parse(JSON.parse(json)),
} satisfies Record<string, Reader>;

export type FileFormat = keyof typeof FILE_FORMATS;

export interface ReportFile {
  /** The name used in error messages. */
  name: string;
  format: FileFormat;
  text: string;
}

const OUTPUT_FORMATS: { name: string; matches: (output: string) => boolean; read: Reader }[] = [
  { name: 'go test', matches: isGoOutput, read: readGo },
  { name: 'cargo test', matches: isCargoOutput, read: readCargo },
  { name: 'unittest', matches: isUnittestOutput, read: readUnittest },
  { name: 'TAP', matches: isTapOutput, read: readTap },
];

/**
 * Reads the tests from a run's report files and its output. Undefined if neither has a report. `folder` is where the
 * check ran, and is removed from names and messages.
 */
export function readResults(files: readonly ReportFile[], printed: string, folder: string): TestResults | undefined {
  const output = stripVTControlCharacters(printed).replaceAll('\r\n', '\n');
  // `node --test` prints as TAP the tests that are also in its report file, and the tests of other runners may print
  // stray TAP.
  const isNoise = (name: string): boolean =>
    name === 'TAP' &&
    files.length > 0 &&
    (files.some(({ format }) => format === 'node-test') || hasGap(output) || !isCompleteTap(output));
  const inOutput = OUTPUT_FORMATS.filter(({ name, matches }) => matches(output) && !isNoise(name));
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
  const cases = numberDuplicateTitles(found.flat().map((test) => normalizeCase(test, folder)));
  return { kind: 'listed', total: cases.length, passed: cases.filter(({ result }) => result === 'pass').length, cases };
}

function isCompleteTap(output: string): boolean {
  try {
    return readTap(output).length > 0;
  } catch {
    return false;
  }
}

const MAX_MESSAGE_LENGTH = 1000;

function normalizeCase(test: TestCase, folder: string): TestCase {
  const relative = (text: string): string => text.replaceAll(`file://${folder}/`, '').replaceAll(`${folder}/`, '');
  const lines = test.result === 'fail' ? splitLines(printable(relative(test.message))) : [];
  const withoutStack = lines.filter((line) => line.trim() !== '' && !/^\s+at \S/.test(line));
  const message = withoutStack.join('\n').trim();
  // The line count makes an extra failure in a clipped message still show as a difference.
  const lineCountNote = message.length > MAX_MESSAGE_LENGTH ? `\n[${withoutStack.length} lines in all]` : '';
  return {
    ...test,
    title: clip(oneLine(relative(test.title)), 300),
    message: clip(message, MAX_MESSAGE_LENGTH) + lineCountNote,
  };
}

function numberDuplicateTitles(cases: readonly TestCase[]): TestCase[] {
  const countByTitle = new Map<string, number>();
  return cases.map((test) => {
    const times = (countByTitle.get(test.title) ?? 0) + 1;
    countByTitle.set(test.title, times);
    return times === 1 ? test : { ...test, title: `${test.title} [#${times}]` };
  });
}
