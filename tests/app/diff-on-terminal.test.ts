import { expect, onTestFinished, test, vi } from 'vitest';
import { print } from '../../app/cli/output.js';

const LINE = '+\tif (user\u202e \u200b)\u001b[8m é\r';

test.each([
  ['a terminal gets a diff’s hidden characters by name', true, '+\tif (user<U+202E> <U+200B>)<U+001B>[8m é<CR>\n'],
  ['a pipe gets a diff as it is', false, `${LINE}\n`],
])('%s', (_, isTTY, expected) => {
  const { stdout } = process;
  const before = stdout.isTTY;
  const write = vi.spyOn(stdout, 'write').mockReturnValue(true);
  onTestFinished(() => {
    stdout.isTTY = before;
    write.mockRestore();
  });
  stdout.isTTY = isTTY;
  print({ json: null, text: LINE, verbatim: true }, false);
  expect(write.mock.calls).toEqual([[expected]]);
});
