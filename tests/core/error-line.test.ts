import { describe, expect, test } from 'vitest';
import { importantLines } from '../../core/records/failure.js';
import { errorLine, lastLinesWithError } from '../../core/text/error-line.js';

const times = (n, line) => Array.from({ length: n }, (_, index) => `${line} ${index}`);
const NOISE = times(60, 'request failed, trying again');

describe.each([
  ['Node', ["Error [ERR_X]: Cannot find 'left-pad'"], [...times(60, '    at handleError (a.js)'), 'Node.js v22.1.0']],
  ['Python', ["requests.exceptions.HTTPError: 403 for 'x'"], times(60, 'cleaning up')],
  ['Go', ['panic: assignment to entry in nil map'], times(60, '\t/src/main.go:12 +0x1d')],
  ['Rust', ["thread 'main' panicked at src/main.rs:2:5:", 'no such table'], times(60, '   1: core::panicking')],
  ['Java', ['Caused by: java.io.IOException: Disk full'], [...times(60, '\tat a.B.c(B.java)'), '\t... 9 more']],
  ['a shell', ['backup.sh: 4: rsync: not found'], times(60, 'skipping')],
])('the error of %s, between warnings and a long tail,', (_, error, tail) => {
  const lines = [...NOISE, ...error, ...tail];

  test('is kept in a report', () => {
    expect(importantLines(lines.join('\n'), 600)).toContain(error.join('\n'));
  });

  test('is kept above the last lines', () => {
    expect(lastLinesWithError(lines, 5).slice(0, 1 + error.length)).toEqual(['[60 lines left out]', ...error]);
  });

  test('is the one line that stands for the run', () => {
    expect(errorLine({ stdout: 'Starting', stderr: lines.join('\n') }, 200)).toBe(error.join(' '));
  });
});

test('with no error that is recognized, the last line of standard error stands for the run', () => {
  expect(errorLine({ stdout: 'Done', stderr: 'Trying\nNo route\n\n' }, 200)).toBe('No route');
  expect(errorLine({ stdout: '', stderr: '' }, 200)).toBeNull();
});

test.each([
  ['    | All attempts to connect to example.com failed.\n    | Run it with -v.', 'connect to example.com failed'],
  ['    | Unable to find installation candidates for six (1.0)\n    | Run it with -v.', 'candidates for six'],
  ['  - Installing six (1.0)\nCannot install six.', 'Cannot install six'],
])('Poetry’s notices do not hide its error (%#)', (stdout, error) => {
  const stderr = 'The "poetry.dev-dependencies" section is deprecated and will go.\nCreating virtualenv a in .venv\n';
  expect(errorLine({ stdout, stderr }, 200)).toContain(error);
});
