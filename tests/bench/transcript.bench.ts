import { join } from 'node:path';
import { expect, test } from 'vitest';
import { lastActivity } from '../../src/models/agents/activity.js';
import { claude, jsonLines } from '../support/agents.js';
import { folder } from '../support/files.js';

const LINE = jsonLines(claude.says('Some words. '.repeat(70), { id: 'm', timestamp: '2026-01-07T10:00:00Z' }));
const RUNS = 101;

test('the last activity of a 200 MB transcript, against a 2 MB one', async () => {
  const root = folder({ small: LINE.repeat(2e6 / LINE.length), large: LINE.repeat(2e8 / LINE.length) });
  const times = { small: [], large: [] };
  for (let run = 0; run < RUNS; run += 1) {
    for (const name of ['small', 'large']) {
      const began = performance.now();
      expect((await lastActivity(join(root, name))).at).toBe(Date.parse('2026-01-07T10:00:00Z'));
      times[name].push(performance.now() - began);
    }
  }
  const [small, large] = [times.small, times.large].map((all) => all.sort((a, b) => a - b)[(RUNS - 1) / 2]);
  console.log(`medians of ${RUNS}: 2 MB in ${small.toFixed(2)} ms, 200 MB in ${large.toFixed(2)} ms`);
  expect(large).toBeLessThanOrEqual(2 * small);
});
