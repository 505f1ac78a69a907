/**
 * A reporter for `node --test` that writes the tests as a JSON list. Node's JUnit and TAP reporters name no files, so
 * tests with the same name would collide. This file runs inside the sandbox, and can import only types from Steward.
 */
import fs = require('node:fs');
import path = require('node:path');

import type { TestEvent } from 'node:test/reporters';
import type { TestCase } from '../../../../core/records/test-results.js';

type TestEndEvent = Extract<TestEvent, { type: 'test:pass' | 'test:fail' }>;

const MAX_STDERR_LENGTH = 4000;

function caseOf({ type, data }: TestEndEvent, parents: readonly string[], stderr: string): TestCase | null {
  const file = data.file ?? '';
  const error = type === 'test:fail' ? data.details.error : null;
  const failedInSubtests = error !== null && 'failureType' in error && error.failureType === 'subtestsFailed';
  if (failedInSubtests || (data.details.type === 'suite' && !error)) return null;

  const isFile = data.nesting === 0 && path.resolve(data.name) === file;
  // Node passes a file that exits with 0 before any of its tests has reported.
  const exitedEarly =
    isFile &&
    !error &&
    (stderr.includes('the code under test called process.exit') || fs.readFileSync(file, 'utf8').includes('node:test'));
  const isSkipped = Boolean(data.skip || data.todo) || exitedEarly;
  const cause = error?.cause instanceof Object && 'message' in error.cause ? error.cause.message : error?.message;
  const resultIfRun = error ? 'fail' : 'pass';
  return {
    title: (isFile ? [file] : [file, ...parents, data.name]).join(' > '),
    result: isSkipped ? 'skip' : resultIfRun,
    message: error ? (isFile && stderr) || String(cause) : '',
    isFile,
  };
}

export = async function* report(events: AsyncIterable<TestEvent>): AsyncGenerator<string> {
  const cases: TestCase[] = [];
  const stderr = new Map<string, string>();
  const started: string[] = [];
  for await (const event of events) {
    if (event.type === 'test:start') started[event.data.nesting] = event.data.name;
    if (event.type === 'test:stderr') {
      const file = path.resolve(event.data.file);
      stderr.set(file, ((stderr.get(file) ?? '') + event.data.message).slice(-MAX_STDERR_LENGTH));
    }
    if (event.type !== 'test:pass' && event.type !== 'test:fail') continue;
    const test = caseOf(event, started.slice(0, event.data.nesting), stderr.get(event.data.file ?? '') ?? '');
    if (test) cases.push(test);
  }
  yield JSON.stringify(cases);
};
