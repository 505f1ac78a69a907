import { expect, test } from 'vitest';
import { searchItems } from '../../registry/search-items.js';
import { beads, folder } from '../support/files.js';
import { open, runSweep } from '../support/session.js';

const ROWS = [
  { title: 'Order beans for the Café' },
  { title: 'Paint the cafe door', labels: ['Außen'] },
  { title: '修复Redis连接' },
  { title: 'Give 100% of snake_case names a test' },
  { title: 'ΟΔΟΣ in Łódź isn’t shown' },
  { title: 'Pay the rent', status: 'closed', id: 'TAL-7' },
  { title: 'Wait 6 days' },
  { title: 'がっこう 한국' },
];

const FOUND = {
  'door paint': ['item-2'],
  cafe: ['item-2', 'item-1'],
  CAFÉ: ['item-2', 'item-1'],
  'cafe\u0301 beans': ['item-1'],
  aussen: ['item-2'],
  '连接 redis': ['item-3'],
  '%': ['item-4'],
  _: ['item-4'],
  "οδοσ lodz isn't": ['item-5'],
  'ITEM-6': ['item-6'],
  'tal-7': ['item-6'],
  '#6': ['item-6'],
  6: ['item-6', 'item-7'],
  がっこう: ['item-8'],
  かっこう: [],
  하: [],
  rent: [],
  item: [],
  '"': [],
  '[': [],
  'door beans': [],
};

test('finds open items by words in any order, case or accent, and any item by its id', async () => {
  const session = open(folder({ 'beads.jsonl': beads(ROWS) }));
  await runSweep(session);
  for (const [text, ids] of Object.entries(FOUND)) {
    const { items } = searchItems(session.store, text, 'open', 50, 0);
    expect(
      items.map(({ id }) => id),
      text,
    ).toEqual(ids);
  }
});
