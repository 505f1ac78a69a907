import { Client } from '@modelcontextprotocol/client';
import { StdioClientTransport } from '@modelcontextprotocol/client/stdio';
import { expect, onTestFinished, test } from 'vitest';
import { itemsForAutopilot } from '../../orchestrator/night/autopilot.js';
import { claude, jsonLines } from '../support/agents.js';
import { MAIN } from '../support/cli.js';
import { liveWorkspace } from '../support/unattended.js';

async function connectClient() {
  const live = liveWorkspace({ redis: 'off' }, { 'session.jsonl': jsonLines(...claude.done()) });
  const client = new Client({ name: 'test', version: '1' });
  await client.connect(
    new StdioClientTransport({ command: process.execPath, args: [MAIN, '-C', live.root, 'mcp'], env: process.env }),
  );
  onTestFinished(() => client.close());
  const called = new Set();
  const call = async (name, input = {}) => {
    called.add(name);
    return JSON.parse((await client.callTool({ name, arguments: input })).content[0].text);
  };
  return { ...live, client, call, called };
}

test('the official client lists and calls every tool, and no tool acts with the author’s authority', async () => {
  const { client, call, called, json, store, config } = await connectClient();
  expect(await call('status')).toMatchObject({ healthy: true });
  expect(await call('add_item', { title: 'Write the guide #steward' })).toMatchObject({ id: 'item-1' });
  expect(itemsForAutopilot(store, { ...config, seats: { main: {} } })).toEqual([]);
  await call('note', { item: '1', text: 'Begun' });
  expect(await call('item', { item: '1' })).toMatchObject({ signals: [{ kind: 'agent', text: 'Begun' }] });
  expect(await call('items', { query: 'GUIDE' })).toMatchObject({ total: 1, withheld: 0 });

  const question = { question: 'In which language?', item: '1', topic: 'language' };
  expect(await call('ask', question)).toMatchObject({ id: 'card-1', state: 'open' });
  await json('card', 'answer', '1', 'French');
  expect(await call('card', { card: '1' })).toMatchObject({ state: 'answered' });
  expect(await call('ask', question)).toMatchObject({ error: { code: 'already-ruled', ruling: { id: 'ruling-1' } } });
  expect((await call('rulings')).rulings).toMatchObject([{ text: expect.stringContaining('French') }]);

  expect(
    await call('submit', { item: '1', report: 'Le guide.', transcript: 'session.jsonl', model: 'big-5' }),
  ).toMatchObject({ state: 'passed' });
  expect((await json('item', 'show', '1')).state).toBe('open');
  expect((await call('recall', { query: 'french' })).hits[0]).toMatchObject({ kind: 'ruling', id: 'ruling-1' });
  expect(await call('open', { id: 'item-1' })).toMatchObject({
    text: expect.stringContaining('Begun'),
    nextOffset: null,
  });
  expect((await call('context')).hits.map(({ id }) => id)).toEqual(expect.arrayContaining(['ruling-1', 'item-1']));
  expect((await client.listTools()).tools.map(({ name }) => name).sort()).toEqual([...called].sort());
});

test('an agent cannot name its own checks, and bad input leaves the server running', async () => {
  const { client, call } = await connectClient();
  const input = { item: '1', report: 'A', transcript: 'session.jsonl', model: 'big-5' };
  expect(await client.callTool({ name: 'submit', arguments: { ...input, checks: ['true'] } })).toMatchObject({
    isError: true,
  });
  expect(await call('submit', input)).toMatchObject({ error: { code: 'not-found' } });
  expect(await call('items')).toMatchObject({ total: 0 });
});
