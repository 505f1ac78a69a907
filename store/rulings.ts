import { Provision } from '../core/records/rule.js';
import { Probe, type Ruling, RulingEnd } from '../core/records/ruling.js';
import { correctedAt } from './clock/corrected-times.js';
import { fullTextQueryOf } from './entries.js';
import { readJson, Strings } from './json.js';
import { nextNumber } from './numbers.js';
import { query, type Stored } from './query.js';
import type { Store } from './store.js';

type Row = Stored<Ruling>;
export type NewRuling = Omit<Ruling, 'id' | 'at' | 'end' | 'pinned' | 'origin'>;

const SELECT = `
  SELECT id, text, warrant, channel, card, move, choice, note, except_items AS "except", items, settles, stands,
    provision, probe, supersedes, ${correctedAt('rulings')} AS at, id IN (SELECT ruling FROM pins) AS pinned,
    iif(channel = 'sync', (SELECT entry ->> 'origin' FROM sync_entries WHERE ruling = rulings.id ORDER BY n), NULL) AS origin,
    (SELECT json_object('how', how, 'note', e.note, 'at', e.at) FROM ruling_ends e WHERE ruling = rulings.id) AS "end"
  FROM rulings`;

const byId = query<[string], Row>(`${SELECT} WHERE id = ?`);
const byCard = query<[string], Row>(`${SELECT} WHERE card = ? ORDER BY n DESC LIMIT 1`);
const byItems = query<[string], Row>(`
  ${SELECT} WHERE EXISTS (SELECT 1 FROM json_each(items) WHERE value IN (SELECT value FROM json_each(?))) ORDER BY n`);
const every = query<[], Row>(`${SELECT} ORDER BY n`);
const inForce = query<[], Row>(`${SELECT} WHERE stands AND id NOT IN (SELECT ruling FROM ruling_ends) ORDER BY n`);
const matching = query<[string], { id: string }>(
  "SELECT 'ruling-' || rowid AS id FROM ruling_words WHERE text MATCH ? ORDER BY rank",
);
const insert = query<[Stored<NewRuling> & { at: number }], { n: number; id: string }>(`
  INSERT INTO rulings (n, text, warrant, channel, card, move, choice, note, except_items, items, settles, stands, provision, probe, supersedes, at)
  VALUES (${nextNumber('rulings')}, @text, @warrant, @channel, @card, @move, @choice, @note, @except, @items, @settles, @stands, @provision, @probe, @supersedes, @at)
  RETURNING n, id`);
const indexWords = query<[number, string]>('INSERT INTO ruling_words (rowid, text) VALUES (CAST(? AS INTEGER), ?)');
const pin = query<[string]>('INSERT OR IGNORE INTO pins VALUES (?)');
const unpin = query<[string]>('DELETE FROM pins WHERE ruling = ?');
const insertEnd = query<[RulingEnd & { ruling: string }]>(
  'INSERT OR IGNORE INTO ruling_ends VALUES (@ruling, @how, @note, @at)',
);

function revive(row: Row): Ruling {
  return {
    ...row,
    except: readJson(Strings, row.except, `the exceptions of ${row.id}`),
    items: readJson(Strings, row.items, `the items of ${row.id}`),
    settles: readJson(Strings, row.settles, `the questions that ${row.id} settles`),
    provision: readJson(Provision, row.provision, `the provision of ${row.id}`),
    probe: readJson(Probe, row.probe, `the probe of ${row.id}`),
    end: readJson(RulingEnd, row.end, `the end of ${row.id}`),
    stands: row.stands === 1,
    pinned: row.pinned === 1,
  };
}

export function findRuling(store: Store, id: string): Ruling | null {
  const row = byId.get(store, id);
  return row && revive(row);
}

export function getRuling(store: Store, id: string): Ruling {
  return revive(byId.one(store, id));
}

/** The latest answer to a card. A reopened card can have several answers. */
export function rulingOn(store: Store, card: string): Ruling | null {
  const row = byCard.get(store, card);
  return row && revive(row);
}

export function rulingsAbout(store: Store, items: readonly string[]): Ruling[] {
  return byItems.all(store, JSON.stringify(items)).map(revive);
}

export function listRulings(store: Store): Ruling[] {
  return every.all(store).map(revive);
}

/** Oldest first. */
export function rulingsInForce(store: Store): Ruling[] {
  return inForce.all(store).map(revive);
}

/** The ids of the lasting rulings that contain some form of the words, the best match first. */
export function rulingsWithWords(store: Store, words: readonly string[], operator: 'AND' | 'OR'): string[] {
  return words.length > 0 ? matching.all(store, fullTextQueryOf(words, operator)).map(({ id }) => id) : [];
}

/** Returns false if nothing changed. */
export function setPinned(store: Store, id: string, pinned: boolean): boolean {
  return (pinned ? pin : unpin).run(store, id) > 0;
}

export function insertRuling(store: Store, ruling: NewRuling, at: number = store.clock.now()): Ruling {
  const { except, items, settles, provision, probe, stands } = ruling;
  const { n, id } = insert.one(store, {
    ...ruling,
    except: JSON.stringify(except),
    items: JSON.stringify(items),
    settles: JSON.stringify(settles),
    provision: provision && JSON.stringify(provision),
    probe: probe && JSON.stringify(probe),
    stands: Number(stands),
    at,
  });
  if (stands) indexWords.run(store, n, ruling.text);
  return getRuling(store, id);
}

/** Returns false if the ruling had already ended. */
export function markRulingEnded(store: Store, ruling: string, how: RulingEnd['how'], note: string | null): boolean {
  return insertEnd.run(store, { ruling, how, note, at: store.clock.now() }) > 0;
}
