import { expect, test } from 'vitest';
import { attemptsOf } from '../../store/attempts.js';
import { cli } from '../support/cli.js';
import { beads, folder, write } from '../support/files.js';
import { cappedAt } from '../support/programs.js';
import { commission, events } from '../support/session.js';
import { liveWorkspace, settings } from '../support/unattended.js';

// The limits on a source's size and on narration take minutes, and are in tests/bench/limits.bench.ts.

const KB = 1024;
const MB = 1024 * 1024;
const CAP = cappedAt(512);
const textOfSize = (bytes, start = '', line = 'Some words. ') => start.padEnd(bytes, line);
const nested = (depth) => `${'['.repeat(depth)}${']'.repeat(depth)}`;

test('the memory cap that these tests use is enforced', async () => {
  const allocate600Mb = { NODE_OPTIONS: '--import data:text/javascript,Buffer.alloc(6e8)' };
  expect((await cli(folder(), allocate600Mb, CAP).run('status')).stderr).toContain('allocation failed');
});

test.each([
  [
    'steward.yaml',
    MB,
    'limit of 1 MB',
    (n) => textOfSize(n, 'concurrency: 1\n', '# A remark\n'),
    ['item', 'add', 'One'],
  ],
  [
    'deep.jsonl',
    64,
    'limit of 64 deep',
    (n) => `${beads([{}]).slice(0, -2)},"more":${nested(n - 1)}}`,
    ['import', 'deep.jsonl'],
  ],
  [
    'deep.md',
    64,
    'limit of 64 deep',
    (n) => Array.from({ length: n }, (_, at) => `${'  '.repeat(at)}- [ ] Task ${at}\n`).join(''),
    ['import', 'deep.md'],
  ],
  [
    'report.md',
    MB,
    'limit of 1 MB',
    (n) => textOfSize(n, '# A report\n\n', 'Some words are here.\n\n'),
    ['report', 'publish', 'report.md'],
  ],
])(
  '%s is read at its limit, and over the limit is refused with nothing changed',
  async (name, limit, words, text, args) => {
    const live = liveWorkspace({ redis: 'off' });
    const run = (size) => {
      write(live.root, { [name]: text(size) });
      return cli(live.root, {}, CAP).run(...args);
    };
    expect(await run(limit + 1)).toMatchObject({ exit: 2, stderr: expect.stringContaining(words) });
    expect(events(live)).toEqual([]);
    expect(await run(limit)).toMatchObject({ exit: 0 });
  },
);

test('a title of 1,000 characters is kept whole, and a longer title is cut and marked', async () => {
  const { json } = cli(folder(), {}, CAP);
  expect((await json('item', 'add', 'a'.repeat(1000))).title).toBe('a'.repeat(1000));
  expect((await json('item', 'add', 'a'.repeat(1001))).title).toBe(`${'a'.repeat(999)}…`);
});

test('an answer may be 256 KB, and a request 1 MB', async () => {
  const live = liveWorkspace();
  const { json, start } = cli(live.root, {}, CAP);
  await json('card', 'ask', 'Which way?');
  const { url, token } = await start('serve', '--json', '--port', '0').firstLine();
  const answer = async (bytes, bodyBytes = 0) => {
    const headers = { Authorization: `Bearer ${token}`, 'Content-Type': 'application/json' };
    const body = JSON.stringify({ choice: 'a'.repeat(bytes) }).padEnd(bodyBytes);
    const response = await fetch(`${url}/api/cards/card-1/answer`, { method: 'POST', headers, body });
    const { error, state } = await response.json();
    return error?.message ?? state;
  };
  expect(await answer(256 * KB + 1)).toContain('limit of 256 KB');
  expect(await answer(256 * KB, MB + 1)).toContain('limit of 1 MB');
  expect(await answer(256 * KB, MB)).toBe('answered');
});

// Linux limits an argument to 128 KB, so the note is sent through MCP and the brief is read from a file.
test('a note may be 256 KB', async () => {
  const { json, start } = cli(folder(), {}, CAP);
  await json('item', 'add', 'One');
  const { child, seen } = start('mcp');
  const call = async (id, method, params) => {
    child.stdin.write(`${JSON.stringify({ jsonrpc: '2.0', id, method, params })}\n`);
    await expect.poll(() => seen.stdout.split('\n').length).toBe(id + 2);
    return seen.stdout.split('\n')[id];
  };
  const note = (id, bytes) =>
    call(id, 'tools/call', { name: 'note', arguments: { item: '1', text: 'a'.repeat(bytes) } });
  await call(0, 'initialize', {
    protocolVersion: '2025-06-18',
    capabilities: {},
    clientInfo: { name: 'a', version: '1' },
  });
  expect(await note(1, 256 * KB + 1)).toContain('limit of 256 KB');
  await note(2, 256 * KB);
  expect((await json('item', 'show', '1')).signals.map(({ text }) => text.length)).toEqual([256 * KB]);
});

test('a brief may be 256 KB', async () => {
  const seats = {
    main: { provider: 'openai', baseUrl: 'http://127.0.0.1:9', model: 'm', budgets: [{ tokens: 0, per: 'day' }] },
  };
  const run = (bytes) => {
    const jobs = { long: { schedule: '@yearly', brief: 'a'.repeat(bytes) } };
    return cli(folder(settings({ seats, jobs })), {}, CAP).run('job', 'list');
  };
  expect(await run(256 * KB + 1)).toMatchObject({ exit: 2, stderr: expect.stringContaining('limit of 256 KB') });
  expect(await run(256 * KB)).toMatchObject({ exit: 0 });
});

test('output of 1 MB is kept whole, and longer output keeps its start and end and says how much was left out', async () => {
  const live = liveWorkspace({ redis: 'off' });
  const ids = [MB, MB + 1, 1024 * MB].map((bytes) => commission(live, `yes | head -c ${bytes}`, { urgent: true }));
  await cli(live.root, {}, CAP).json('tick');
  const half = 'y\n'.repeat(256 * KB);
  const [whole, cut, flood] = ids.map((id) => attemptsOf(live.store, id)[0].outcome.receipts[0].stdout);
  expect(whole === half + half).toBe(true);
  // The cut also takes the lines that it may have split.
  expect(flood === `${half.slice(0, -1)}\n[1,072,693,251 bytes left out]\n${half.slice(2)}`).toBe(true);
  expect(cut).toContain('[3 bytes left out]');
});
