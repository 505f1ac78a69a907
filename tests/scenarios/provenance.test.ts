import { expect, test } from 'vitest';
import { isModel } from '../../core/records/provenance.js';
import { openCards } from '../../store/cards.js';
import { cli } from '../support/cli.js';
import { git } from '../support/files.js';
import { callTool, provider } from '../support/provider.js';
import { openWithSeats } from '../support/seats.js';
import { brief, events, outcomeOf, runNight } from '../support/session.js';

test.each([
  ['claude-haiku-4-5', 'claude-haiku-4-5-20251001', true],
  ['gpt-5', 'gpt-5-2025-08-07', true],
  ['qwen3', 'qwen3:latest', true],
  ['claude-opus-5', 'claude-opus-5-5', false],
  ['claude-opus-5', 'claude-opus-5-5-20260101', false],
  ['gpt-5', 'gpt-5-mini', false],
  ['qwen3', 'qwen3:0.6b', false],
  ['gpt-5-2025-08-07', 'gpt-5', false],
])('asked for %s, %s is that model: %s', (wanted, served, expected) => {
  expect(isModel({ model: wanted }, served)).toBe(expected);
});

test('one call by another model is a mismatch: both models are named, the work is rerun from the base, and the results are compared', async () => {
  const fix = callTool('edit', { path: 'answer', old: '41', new: '42' });
  const server = await provider([fix, { ...callTool('edit', { path: 'extra', new: 'x' }), model: 'small-4' }, {}, fix]);
  const session = openWithSeats({ main: server.seat() }, { sandbox: 'off' });
  const id = brief(session, 'Make it 42', { kind: 'change', checks: ['test'] });
  const { report } = await runNight(session);

  const shown = await cli(session.root).json('commission', 'show', id);
  expect(shown.attempts).toMatchObject([
    {
      requestedModel: 'big-5',
      servedModels: ['big-5', 'small-4'],
      provenance: 'mismatch',
      verdict: 'failed',
      branch: null,
    },
    { servedModels: ['big-5'], provenance: 'verified', verdict: 'passed' },
  ]);
  expect(git(session.root, 'diff', '--name-only', 'main', shown.branch)).toBe('answer');
  expect(report.markdown).toContain('It was commissioned on big-5, and the provider’s reply named small-4.');
  expect(report.markdown).toContain('the two changes differ; only the substitute touched extra');
});

test('a second mismatch ends the rerun at once, with a card and no third run', async () => {
  const server = await provider([{ model: 'small-4' }, ...Array(5).fill({ ...callTool('list'), model: 'small-4' })]);
  const session = openWithSeats({ main: server.seat() });
  const id = brief(session);
  await runNight(session);
  expect(outcomeOf(session, id).reasons).toEqual(['model-mismatch']);
  expect(server.requests).toHaveLength(2);
  expect(openCards(session.store)).toHaveLength(1);
});

test('a reply that names no model leaves the work unverified, and the requested name is never filled in', async () => {
  const server = await provider([callTool('list'), { model: undefined }, { model: undefined }]);
  const session = openWithSeats({ main: server.seat() }, { concurrency: 1 });
  for (const _ of [1, 2]) brief(session);
  const { report } = await runNight(session);
  expect(await cli(session.root).json('commission', 'list')).toMatchObject([
    { state: 'unverified', attempts: [{ provenance: 'unverified' }] },
    { state: 'unverified', attempts: [{ provenance: 'unverified', servedModels: [] }] },
  ]);
  expect(report.markdown).not.toContain('the work of big-5');
});

test('work on an unproven-ok seat can pass and is labelled unproven, and that seat cannot hold the lease', async () => {
  const server = await provider([], { usual: { model: undefined } });
  const session = openWithSeats({ local: server.seat({ api: 'chat', provenance: 'unproven-ok', keyEnv: undefined }) });
  const id = brief(session);
  const { report } = await runNight(session);
  expect(outcomeOf(session, id).state).toBe('passed');
  expect(events(session, 'lease.taken')[0].seat).toBeNull();
  expect(report.markdown).toContain('It is the work of an unproven model');
});
