import { expect, test } from 'vitest';
import { Redactor } from '../../core/secrets/redactor.js';
import { sayTestEdits } from '../../jobs/worker/checks/test-edits.js';

const shown = (patch) =>
  sayTestEdits([{ path: 'a.test.js', isSetting: false }], { patch: async () => patch }, new Redactor());

test('a changed expectation is shown without the tests that were only added', async () => {
  const patch = '@@ -1 +1 @@\n-is(1)\n+is(2)\n@@ -9,0 +10 @@\n+is(3)\n';
  expect(await shown(patch)).toBe('a.test.js\n- is(1)\n+ is(2)');
});

test('an expectation that is removed in one place and replaced in another is shown with its replacement', async () => {
  const patch = '@@ -1 +0,0 @@\n-is(1)\n@@ -9,0 +9 @@\n+is(2)\n';
  expect(await shown(patch)).toBe('a.test.js\n- is(1)\n+ is(2)');
});
