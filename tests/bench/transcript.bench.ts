import { join } from 'node:path';
import { expect, test } from 'vitest';
import { lastActivity } from '../../models/agents/activity.js';
import { claude, jsonLines } from '../support/agents.js';
import { folder } from '../support/files.js';
import { medians } from '../support/measure.js';

const LINE = jsonLines(claude.says('Some words. '.repeat(70), { id: 'm', timestamp: '2026-01-07T10:00:00Z' }));
const RUNS = 101;

test('the last activity of a 200 MB transcript, against a 2 MB one', async () => {
  const root = folder({ small: LINE.repeat(2e6 / LINE.length), large: LINE.repeat(2e8 / LINE.length) });
  const checkActivity = (name) => async () =>
    expect((await lastActivity(join(root, name))).at).toBe(Date.parse('2026-01-07T10:00:00Z'));
  const [small, large] = await medians(RUNS, checkActivity('small'), checkActivity('large'));
  console.log(`medians of ${RUNS}: 2 MB in ${small.toFixed(2)} ms, 200 MB in ${large.toFixed(2)} ms`);
  expect(large).toBeLessThanOrEqual(2 * small);
});
