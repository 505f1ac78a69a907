import fc from 'fast-check';
import { expect, test } from 'vitest';
import { contextFor } from '../../app/usecases/path-context.js';
import { addItem, noteItem } from '../../registry/items.js';
import { recall } from '../../registry/recall.js';
import { correctReport } from '../../reports/publish/corrections.js';
import { MAY_BE_UNSPACED } from '../../store/unspaced-entries.js';
import { cli } from '../support/cli.js';
import { folder, repository, write } from '../support/files.js';
import { addAuthorRuling } from '../support/rulings.js';
import { open, runNight } from '../support/session.js';

const hitIds = ({ store }, query) => recall(store, query).hits.map(({ id }) => id);

test('an empty store gives a different result from a search with no match', () => {
  const { store } = open();
  expect(recall(store, 'roof').result).toBe('nothing-stored');
  addItem(store, 'Paint the fence');
  expect(recall(store, 'roof')).toMatchObject({
    result: 'nothing-matched',
    summary: 'Searched 1 item. Nothing matched.',
  });
});

test('the index includes an item’s edits and notes, and a report’s corrections', async () => {
  const session = open(folder({ 'todo.txt': 'Repaint the café id:7\n' }));
  await runNight(session);
  noteItem(session.store, { id: 'item-1' }, 'The ladders are in the shed');
  write(session.root, { 'todo.txt': 'Repaint the café kitchen id:7\n' });
  await runNight(session);
  correctReport(session, 'report-1', 'It was a Tuesday of marmalade.');
  expect(['CAFE kitchens', 'ladder', 'marmalade', 'Item-1'].map((query) => hitIds(session, query)[0])).toEqual([
    'item-1',
    'item-1',
    'report-1',
    'item-1',
  ]);
  session.store.db.exec("INSERT INTO entry_words (entry_words, rank) VALUES ('integrity-check', 1)");
});

test('conflicting rulings come first, led by the ruling in force, even if it has none of the words', () => {
  const session = open();
  for (let n = 0; n < 15; n += 1) addItem(session.store, `Postgres ${n}`);
  addAuthorRuling(session, 'Use Postgres for the ledger, since we know it well.');
  addAuthorRuling(session, 'Back up Postgres.');
  addAuthorRuling(session, 'Use SQLite.', { supersedes: 'ruling-1' });
  const { hits, more } = recall(session.store, 'postgres');
  expect(hits.slice(0, 3)).toMatchObject([
    { id: 'ruling-3', conflictsWith: 'ruling-1' },
    { id: 'ruling-1', standing: 'stated by the author; it was superseded by ruling-3' },
    { id: 'ruling-2', conflictsWith: null },
  ]);
  expect(hits).toHaveLength(10);
  expect(more).toBe(8);
});

test('when no record has every word, records with some of the words are returned, and the summary says so', () => {
  const { store } = open();
  addItem(store, 'Mend the roof');
  expect(recall(store, 'what about the roof?')).toMatchObject({
    hits: [{ id: 'item-1' }],
    summary: expect.stringContaining('these hold some'),
  });
  expect(recall(store, 'what about the zebra?').hits).toEqual([]);
});

test('any text is a valid query, and operators are treated as words', () => {
  const session = open();
  addItem(session.store, 'title: "a" NOT b*');
  expect(hitIds(session, 'title: "a" NOT b*')).toEqual(['item-1']);
  const pieces = fc.oneof(
    fc.string({ unit: 'binary' }),
    fc.constantFrom('"', ' AND ', 'NEAR(', '\0', '*', '^', '-', '\ud800', '{a}:', 'a'),
  );
  fc.assert(
    fc.property(fc.array(pieces), (text) => recall(session.store, text.join('')).result !== 'nothing-stored'),
    { seed: 9, numRuns: 500 },
  );
});

test('the command takes a query that looks like a flag, and prints a hit whole', async () => {
  const { root, store } = open();
  addItem(store, 'Drop --force');
  const { json } = cli(root);
  expect(await json('recall', '--force')).toMatchObject({
    searched: { item: 1 },
    hits: [{ kind: 'item', id: 'item-1', excerpt: 'Drop --force' }],
  });
  expect(await json('recall', '--open', 'item-1')).toMatchObject({ title: 'Drop --force', withheld: false });
});

test('a context lists each part with its source, stays within its size limit, and says what it left out', async () => {
  const root = repository({
    'AGENTS.md': 'Be kind. '.repeat(400),
    'src/AGENTS.md': 'No classes.',
    'docs/AGENTS.md': 'Not for src.',
    'src/pager.ts': '',
    'steward.yaml': 'checks: { test: npm test }',
  });
  const session = open(root);
  for (const title of ['Mend src/pager.ts', 'Paint the fence']) addItem(session.store, title);
  addAuthorRuling(session, 'The pager counts from one.');
  addAuthorRuling(session, 'Write in English.');
  write(root, { 'src/pager.ts': 'edited' });

  const whole = await contextFor(session, `${root}/src/pager.ts`, 24_000);
  expect(whole.hits.map(({ id }) => id)).toEqual([
    'src/AGENTS.md',
    'AGENTS.md',
    'ruling-1',
    'ruling-2',
    'test',
    'status',
    'log',
    'item-1',
  ]);
  expect(whole.leftOut).toEqual([]);
  expect(whole.hits[5].excerpt).toMatch('M src/pager.ts');

  const small = await contextFor(session, `${root}/src/pager.ts`, 1000);
  expect(small.hits).toHaveLength(7);
  expect(small.bytes).toBeLessThanOrEqual(1000);
  expect(small.leftOut).toMatchObject([{ kind: 'instructions', count: 1, bytes: 3632 }]);
  await expect(contextFor(session, `${root}/..`, 1000)).rejects.toThrow('outside the workspace');
});

test('punctuation separates words, except inside an id such as ABC-12', () => {
  const session = open();
  for (const title of ['Café refunds, and ABC-12', 'Refunds of 12 in ABC']) addItem(session.store, title);
  expect(['refunds/cafe', 'cafe,refunds', 'abc-12'].map((query) => hitIds(session, query))).toEqual(
    Array(3).fill(['item-1']),
  );
});

test('an item names a path only by a whole word', async () => {
  const session = open(folder({ 'app/main.ts': '' }));
  for (const title of ['Buy apples', 'Split app/main.ts']) addItem(session.store, title);
  expect((await contextFor(session, `${session.root}/app`, 24_000)).hits.map(({ id }) => id)).toEqual(['item-2']);
});

test.each([
  ['退款', ['item-1']],
  ['款', ['item-1']],
  ['請求書', ['item-2']],
  ['メール', ['item-2']],
  ['환불', ['item-3']],
  ['คืนเงิน', ['item-4']],
  ['redis', ['item-1']],
  ['red', []],
  ['élan', ['item-2']],
  ['退款 ladders', ['item-1']],
  ['退款舍入', ['item-1']],
  ['发票', []],
])('in text with no spaces, %s finds %j', (query, ids) => {
  const session = open();
  const titles = [
    '修复Redis退款金额的舍入, with a ladder',
    '請求書をメールでÉlanに送る',
    '환불을 처리한다',
    'แก้ไขการคืนเงินลูกค้า',
  ];
  for (const title of titles) addItem(session.store, title);
  expect(hitIds(session, query)).toEqual(ids);
});

test('in text with no spaces, a hit holds every word, is counted once, and shows where it matched', () => {
  const { store } = open();
  for (const title of ['退款', '修复退款', '修复发票']) addItem(store, title);
  noteItem(store, { id: 'item-3' }, `${'很长的说明'.repeat(400)}然后退款给客户`);
  expect(recall(store, '退款', null, 2)).toMatchObject({
    hits: [{ id: 'item-1' }, { id: 'item-3', excerpt: expect.stringContaining('然后退款给客户') }],
    more: 1,
  });
  expect(recall(store, '退款 客户').hits).toMatchObject([{ id: 'item-3' }]);
});

test('a superseded ruling in Chinese is shown after the ruling in force', () => {
  const session = open();
  addAuthorRuling(session, '退款金额向下取整');
  addAuthorRuling(session, '一律四舍五入', { supersedes: 'ruling-1' });
  expect(hitIds(session, '退款')).toEqual(['ruling-2', 'ruling-1']);
});

test('the entries to scan are found through their index', () => {
  const plan = open().store.db.prepare(
    `EXPLAIN QUERY PLAN SELECT id FROM entries WHERE ${MAY_BE_UNSPACED} ORDER BY n DESC`,
  );
  expect(plan.get().detail).toContain('unspaced_entries');
});
