import type { Card, CardState, Question } from '../core/records/card.js';
import { query, type Stored } from './query.js';
import type { Store } from './store.js';

type Row = Stored<Card>;

const SELECT = `
  SELECT id, subject, origin, question, why, options, recommendation, card_rows AS "rows", blocks, rank, state, count,
    opened_at AS openedAt
  FROM cards`;

const byId = query<[string], Row>(`${SELECT} WHERE id = ?`);
const open = query<[], Row>(`${SELECT} WHERE state = 'open' ORDER BY rank DESC, n`);
const lastOn = query<[string], Row>(`${SELECT} WHERE subject = ? ORDER BY n DESC LIMIT 1`);
const every = query<[], Row>(`${SELECT} ORDER BY n`);
const insert = query<[Stored<Question> & { now: number }], { id: string }>(`
  INSERT INTO cards (subject, origin, question, why, options, recommendation, card_rows, blocks, rank, state, count,
    opened_at)
  VALUES (@subject, @origin, @question, @why, @options, @recommendation, @rows, @blocks, @rank, 'open', 1, @now)
  RETURNING id`);
const reword = query<[Stored<Question> & { id: string }]>(
  'UPDATE cards SET question = @question, why = @why, options = @options, card_rows = @rows, rank = @rank WHERE id = @id',
);
const move = query<[CardState, string]>('UPDATE cards SET state = ? WHERE id = ?');

function revive(row: Row): Card {
  return { ...row, options: JSON.parse(row.options), rows: JSON.parse(row.rows), blocks: JSON.parse(row.blocks) };
}

function flatten(question: Question): Stored<Question> {
  const { options, rows, blocks } = question;
  return { ...question, options: JSON.stringify(options), rows: JSON.stringify(rows), blocks: JSON.stringify(blocks) };
}

export function findCard(store: Store, id: string): Card | null {
  const row = byId.get(store, id);
  return row && revive(row);
}

export function getCard(store: Store, id: string): Card {
  return revive(byId.one(store, id));
}

/** In the order that the morning shows them. */
export function openCards(store: Store): Card[] {
  return open.all(store).map(revive);
}

export function allCards(store: Store): Card[] {
  return every.all(store).map(revive);
}

export function insertCard(store: Store, question: Question): string {
  return insert.one(store, { ...flatten(question), now: store.clock.now() }).id;
}

export function rewordCard(store: Store, id: string, question: Question): void {
  reword.run(store, { ...flatten(question), id });
}

export function setCardState(store: Store, id: string, state: CardState): void {
  move.run(store, state, id);
}

export function lastCardOn(store: Store, subject: string): Card | null {
  const row = lastOn.get(store, subject);
  return row && revive(row);
}
