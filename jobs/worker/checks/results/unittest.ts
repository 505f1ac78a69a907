import type { TestCase } from '../../../../core/records/test-results.js';

/** A test's first line. A test with a docstring has a second. */
const STARTED = /^(?=\w+ \([\w.]+\)(?:\n.*?)? \.\.\. )/m;
const SKIPPED = /skipped ['"].*['"]$|expected failure$/gm;
const FAULT = /^(?:FAIL|ERROR|UNEXPECTED SUCCESS): (\S+) \(([\w.]+)\)/;

export function holdsUnittest(output: string): boolean {
  return /^(test\w*|[\w.]+) \([\w]+\.[\w.]+\)(\n.*?)? \.\.\. /m.test(output) || /^Ran 0 tests in /m.test(output);
}

/** Reads the text of `python -m unittest -v`. */
export function readUnittest(output: string): TestCase[] {
  const runs = `${output}\n`.split(/(?<=^Ran \d+ tests? in [\d.]+s\n\n[A-Z].*\n)/m);
  if (holdsUnittest(runs.pop() ?? '')) throw new Error('it is cut off before its summary');
  return runs.filter(holdsUnittest).flatMap(readRun);
}

function readRun(run: string): TestCase[] {
  const [progress = '', ...faults] = run.split(/^={70}\n/m);
  const cases = new Map<string, TestCase>();
  let skips = 0;
  // What a test prints comes between its name and its result.
  for (const section of progress.split(STARTED)) {
    const [, name, place = ''] = /^(\w+) \(([\w.]+)\)/.exec(section) ?? [];
    if (name === undefined) continue;
    const title = titleOf(name, place);
    const marks = section.match(SKIPPED)?.length ?? 0;
    skips += marks;
    cases.set(title, { title, result: marks > 0 ? 'skip' : 'pass', message: '', isFile: false });
  }
  const summary = run.trimEnd().split('\n').at(-1) ?? '';
  const counted = [...summary.matchAll(/(?:skipped|expected failures)=(\d+)/g)].reduce(
    (sum, [, n]) => sum + Number(n),
    0,
  );
  if (skips < counted) throw new Error('its summary counts skipped tests that it does not name');
  for (const fault of faults) {
    const [, name, place = ''] = FAULT.exec(fault) ?? [];
    if (name === undefined) continue;
    const title = titleOf(name, place);
    const [, traceback = ''] = fault.split(/^-{70}\n/m);
    const message = traceback.split(/^ {2}File .*\n(?: {4}.*\n)*/m).at(-1) ?? '';
    const isFile = place.includes('_FailedTest') || /^setUp(Class|Module)$/.test(name);
    // Each subtest that fails has a block of its own.
    cases.set(title, { title, result: 'fail', message: (cases.get(title)?.message ?? '') + message, isFile });
  }
  return [...cases.values()];
}

/** Python 3.11 began to repeat the test's name in its place. */
function titleOf(name: string, place: string): string {
  if (place.includes('_FailedTest')) return name;
  return place.endsWith(`.${name}`) ? place : `${place}.${name}`;
}
