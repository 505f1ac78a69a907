import type { Ruling } from '../core/records/card.js';
import { query, type Stored } from './query.js';
import type { Store } from './store.js';

type Row = Stored<Ruling>;

const SELECT = 'SELECT id, card, move, choice, note, except_items AS "except", channel, at FROM rulings';

const byCard = query<[string], Row>(`${SELECT} WHERE card = ? ORDER BY n DESC LIMIT 1`);
const every = query<[], Row>(`${SELECT} ORDER BY n`);
const waiting = query<[], Row>(`${SELECT} WHERE id NOT IN (SELECT ruling FROM enactments) ORDER BY n`);
const insert = query<[Omit<Row, 'id'>], { id: string }>(`
  INSERT INTO rulings (card, move, choice, note, except_items, channel, at)
  VALUES (@card, @move, @choice, @note, @except, @channel, @at) RETURNING id`);
const enact = query<[string, number]>('INSERT INTO enactments VALUES (?, ?)');

function revive(row: Row): Ruling {
  return { ...row, except: JSON.parse(row.except) };
}

export function rulingOn(store: Store, card: string): Ruling | null {
  const row = byCard.get(store, card);
  return row && revive(row);
}

export function unenactedRulings(store: Store): Ruling[] {
  return waiting.all(store).map(revive);
}

export function insertRuling(store: Store, ruling: Omit<Ruling, 'id'>): Ruling {
  return { ...ruling, id: insert.one(store, { ...ruling, except: JSON.stringify(ruling.except) }).id };
}

export function markEnacted(store: Store, ruling: string): void {
  enact.run(store, ruling, store.clock.now());
}

export function listRulings(store: Store): Ruling[] {
  return every.all(store).map(revive);
}
