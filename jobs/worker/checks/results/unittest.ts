import type { TestCase } from '../../../../core/records/test-results.js';

/** A test's first line. A test with a docstring has a second. */
const TEST_START = /^(?=\w+ \([\w.]+\)(?:\n.*?)? \.\.\. )/m;
const SKIPPED = /skipped ['"].*['"]$|expected failure$/gm;
const FAULT = /^(?:FAIL|ERROR|UNEXPECTED SUCCESS): (\S+) \(([\w.]+)\)/;

export function isUnittestOutput(output: string): boolean {
  return /^(test\w*|[\w.]+) \([\w]+\.[\w.]+\)(\n.*?)? \.\.\. /m.test(output) || /^Ran 0 tests in /m.test(output);
}

/** Reads the text of `python -m unittest -v`. */
export function readUnittest(output: string): TestCase[] {
  const runs = `${output}\n`.split(/(?<=^Ran \d+ tests? in [\d.]+s\n\n[A-Z].*\n)/m);
  const afterLastSummary = runs.pop() ?? '';
  if (isUnittestOutput(afterLastSummary)) throw new Error('it is cut off before its summary');
  return runs.filter(isUnittestOutput).flatMap(readRun);
}

function readRun(run: string): TestCase[] {
  const [progress = '', ...faults] = run.split(/^={70}\n/m);
  const cases = new Map<string, TestCase>();
  let skips = 0;
  // What a test prints comes between its name and its result.
  for (const section of progress.split(TEST_START)) {
    const [, name, location = ''] = /^(\w+) \(([\w.]+)\)/.exec(section) ?? [];
    if (name === undefined) continue;
    const title = titleOf(name, location);
    const skipMarks = section.match(SKIPPED)?.length ?? 0;
    skips += skipMarks;
    cases.set(title, { title, result: skipMarks > 0 ? 'skip' : 'pass', message: '', isFile: false });
  }
  const summary = run.trimEnd().split('\n').at(-1) ?? '';
  const summaryCounts = [...summary.matchAll(/(?:skipped|expected failures)=(\d+)/g)];
  const skipsInSummary = summaryCounts.reduce((sum, [, n]) => sum + Number(n), 0);
  if (skips < skipsInSummary) throw new Error('its summary counts skipped tests that it does not name');
  for (const fault of faults) {
    const [, name, location = ''] = FAULT.exec(fault) ?? [];
    if (name === undefined) continue;
    const title = titleOf(name, location);
    const [, traceback = ''] = fault.split(/^-{70}\n/m);
    const message = traceback.split(/^ {2}File .*\n(?: {4}.*\n)*/m).at(-1) ?? '';
    const isFile = location.includes('_FailedTest') || /^setUp(Class|Module)$/.test(name);
    // Each subtest that fails has a block of its own.
    cases.set(title, { title, result: 'fail', message: (cases.get(title)?.message ?? '') + message, isFile });
  }
  return [...cases.values()];
}

/** From Python 3.11 on, the location already ends with the test's name. */
function titleOf(name: string, location: string): string {
  if (location.includes('_FailedTest')) return name;
  return location.endsWith(`.${name}`) ? location : `${location}.${name}`;
}
