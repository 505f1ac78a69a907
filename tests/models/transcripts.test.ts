import { join } from 'node:path';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { DAY, HOUR } from '../../core/time/duration.js';
import { lastActivity } from '../../models/agents/activity.js';
import { usageOf } from '../../models/agents/summary.js';
import { Transcript } from '../../models/agents/transcript.js';
import { claude, codex, jsonLines } from '../support/agents.js';
import { folder } from '../support/files.js';

function readPieces(...pieces) {
  const transcript = new Transcript();
  for (const piece of pieces) transcript.write(Buffer.from(piece));
  return transcript.end();
}
const accountOf = (...records) => readPieces(jsonLines(...records)).summary;
const at = (minute) => ({ timestamp: `2026-01-07T10:${minute}:00Z` });
const activityIn = (text) => lastActivity(join(folder({ 'a.jsonl': text }), 'a.jsonl'));

test('a reply that spans lines is counted once, and a subagent’s model is not counted as a substitution', () => {
  const usage = (output_tokens) => ({ id: 'm1', usage: { input_tokens: 10, output_tokens } });
  const account = accountOf(
    claude.says('a', usage(1)),
    claude.says('b', usage(9)),
    claude.says('c', { ...usage(2), id: 'm2', model: 'small-4', parent_tool_use_id: 't' }),
  );
  expect([...account.served]).toEqual(['big-5']);
  expect(usageOf(account)).toEqual({ input: 20, output: 11, cacheRead: 0, cacheWrite: 0 });
});

test('the fallback model after a refusal counts as a served model', () => {
  expect([
    ...accountOf({ type: 'system', subtype: 'model_refusal_fallback', fallback_model: 'small-4' }).served,
  ]).toEqual(['small-4']);
});

test('Codex’s counts are running totals that include cached tokens, and its windows are identified by their length', () => {
  const limits = { primary: { used_percent: 42, window_minutes: 10_080, resets_at: 9 }, secondary: null };
  const account = accountOf(
    { type: 'turn_context', payload: { model: 'big-5' } },
    codex.counts(50),
    codex.counts(50, limits),
    ...codex.done(),
  );
  expect([...account.served]).toEqual([]);
  expect(usageOf(account)).toEqual({ input: 100, output: 10, cacheRead: 30, cacheWrite: 0 });
  expect([...account.figures.values()]).toEqual([
    { spanMs: 7 * DAY, family: null, percent: 42, resetsAt: 9000, overage: false },
  ]);
});

test.each([
  [{}, []],
  [{ status: 'allowed_warning', utilization: 0.9 }, [{ percent: 90, spanMs: 5 * HOUR }]],
  [{ status: 'rejected', rateLimitType: 'seven_day_opus' }, [{ percent: 100, spanMs: 7 * DAY, family: 'opus' }]],
  [
    { unifiedWindows: { five_hour: { utilization: 1.04 }, seven_day_overage_included: { utilization: 0.5 } } },
    [{ percent: 104 }, { family: 'fable' }],
  ],
  [{ overageStatus: 'rejected', unifiedWindows: { overage: { status: 'rejected' } } }, []],
  [{ isUsingOverage: true, rateLimitType: 'overage' }, [{ percent: 100, overage: true, family: null }]],
])('Claude Code’s limits %j give %j', (info, figures) => {
  expect([...accountOf(claude.limits(info)).figures.values()]).toMatchObject(figures);
});

test('unknown records and an incomplete last line are counted, wherever the input is split', () => {
  const bytes = Buffer.from(
    `\uFEFF${jsonLines(claude.says('Café'), { type: 'new' }).replaceAll('\n', '\r\n\n')}{"type":"assis`,
  );
  fc.assert(
    fc.property(fc.nat(bytes.length), (cut) => {
      const { lines, summary } = readPieces(bytes.subarray(0, cut), bytes.subarray(cut));
      expect(lines).toEqual({ read: 1, unknown: 1, torn: 1 });
      expect(summary.text).toBe('Café');
    }),
  );
});

test('the last activity is the newest real work on the main chain, even behind a megabyte of other records', async () => {
  const user = (content, rest) => ({ type: 'user', message: { content }, ...rest });
  const text = jsonLines(
    ...[
      claude.says('Later', at(20)),
      claude.says('Earlier', at(10)),
      claude.says('Limit', { model: '<synthetic>', ...at(30) }),
    ],
    ...[
      user('<command-name>/model', at(31)),
      user('Note', { isMeta: true, ...at(32) }),
      user('Aside', { isSidechain: true, ...at(33) }),
    ],
    ...Array(1000).fill({ type: 'progress', data: 'x'.repeat(1000), ...at(40) }),
  );
  expect(await activityIn(text)).toEqual({ at: Date.parse(at(20).timestamp), awaitsTool: false });
  expect(await activityIn(jsonLines(user('Aside', { isSidechain: true, ...at(33) })))).toBeNull();
  expect(
    await activityIn(jsonLines({ type: 'response_item', ...at(15), payload: { type: 'function_call', call_id: 'a' } })),
  ).toMatchObject({ awaitsTool: true });
});

test.each([
  ['leaves out its parent’s replayed counts', ['00.100', '00.200', '30.000'], 1000],
  ['counts all of its own when the parent had none', ['10.000', '20.000', '30.000'], 3000],
])('a forked Codex session %s', (_, seconds, input) => {
  const at = (time) => ({ timestamp: `2026-01-07T12:00:${time}Z` });
  const fork = { ...at('00.000'), type: 'session_meta', payload: { id: 'child', forked_from_id: 'parent' } };
  const counts = seconds.map((time, n) => ({ ...at(time), ...codex.counts(1000 * (n + 1)) }));
  expect(usageOf(accountOf(fork, ...counts)).input).toBe(input);
});
