import { z } from 'zod';
import {
  type Card,
  CardEvidence,
  CardOption,
  CardPayload,
  CardRow,
  type CardState,
  type Question,
} from '../core/records/card.js';
import { readJson, Strings } from './json.js';
import { nextNumber } from './numbers.js';
import { query, type Stored } from './query.js';
import type { Store } from './store.js';

export const CardOptions = z.array(CardOption);
export const CardRows = z.array(CardRow);

type Row = Stored<Card>;
type StoredQuestion = Stored<Required<Question>>;

// The column `matter` holds the payload.
const SELECT = `
  SELECT id, subject, origin, matter AS payload, question, why, evidence, options, recommendation, card_rows AS "rows", blocks,
    state, count, opened_at AS openedAt
  FROM cards`;

const byId = query<[string], Row>(`${SELECT} WHERE id = ?`);
const open = query<[], Row>(`${SELECT} WHERE state = 'open' ORDER BY +n`);
const openBySubject = query<[string], Row>(`${SELECT} WHERE subject = ? AND state = 'open'`);
const lastBySubject = query<[string], Row>(`${SELECT} WHERE subject = ? ORDER BY n DESC LIMIT 1`);
const byOrigin = query<[Card['origin']], Row>(`${SELECT} WHERE origin = ? ORDER BY n`);
const every = query<[], Row>(`${SELECT} ORDER BY n`);
const insert = query<[StoredQuestion & { now: number }], { id: string }>(`
  INSERT INTO cards (n, subject, origin, matter, question, why, evidence, options, recommendation, card_rows, blocks, state, count, opened_at)
  VALUES (${nextNumber('cards')}, @subject, @origin, @payload, @question, @why, @evidence, @options, @recommendation, @rows, @blocks, 'open', 1, @now)
  RETURNING id`);
const reword = query<[StoredQuestion & { id: string }]>(`
  UPDATE cards SET matter = @payload, question = @question, why = @why, evidence = @evidence, options = @options,
    recommendation = @recommendation, card_rows = @rows, blocks = @blocks
  WHERE id = @id`);
const incrementCount = query<[string], { count: number }>(
  'UPDATE cards SET count = count + 1 WHERE id = ? RETURNING count',
);
const updateState = query<[CardState, string]>('UPDATE cards SET state = ? WHERE id = ?');

function revive(row: Row): Card {
  return {
    ...row,
    payload: readJson(CardPayload, row.payload, `the payload of ${row.id}`),
    evidence: readJson(CardEvidence, row.evidence, `the evidence of ${row.id}`),
    options: readJson(CardOptions, row.options, `the options of ${row.id}`),
    rows: readJson(CardRows, row.rows, `the rows of ${row.id}`),
    blocks: readJson(Strings, row.blocks, `the commissions that wait for ${row.id}`),
  };
}

function flatten(question: Question): StoredQuestion {
  return {
    ...question,
    payload: JSON.stringify(question.payload),
    evidence: JSON.stringify(question.evidence ?? []),
    options: JSON.stringify(question.options),
    rows: JSON.stringify(question.rows),
    blocks: JSON.stringify(question.blocks),
  };
}

export function findCard(store: Store, id: string): Card | null {
  const row = byId.get(store, id);
  return row && revive(row);
}

export function getCard(store: Store, id: string): Card {
  return revive(byId.one(store, id));
}

/** Oldest first. */
export function openCards(store: Store): Card[] {
  return open.all(store).map(revive);
}

export function allCards(store: Store): Card[] {
  return every.all(store).map(revive);
}

export function cardsFrom(store: Store, origin: Card['origin']): Card[] {
  return byOrigin.all(store, origin).map(revive);
}

export function openCardOn(store: Store, subject: string): Card | null {
  const row = openBySubject.get(store, subject);
  return row && revive(row);
}

export function lastCardOn(store: Store, subject: string): Card | null {
  const row = lastBySubject.get(store, subject);
  return row && revive(row);
}

export function insertCard(store: Store, question: Question): string {
  return insert.one(store, { ...flatten(question), now: store.clock.now() }).id;
}

export function rewordCard(store: Store, id: string, question: Question): void {
  reword.run(store, { ...flatten(question), id });
}

/** Returns how many times the question has now been asked. */
export function countRepeat(store: Store, id: string): number {
  return incrementCount.one(store, id).count;
}

export function setCardState(store: Store, id: string, state: CardState): void {
  updateState.run(store, state, id);
}
