import { existsSync } from 'node:fs';
import { resolve } from 'node:path';
import { setTimeout as delay } from 'node:timers/promises';
import { inBatches } from '../core/batches.js';
import type { DatedBy, ImportCounts, Source } from '../core/records/item.js';
import { SECOND } from '../core/time/duration.js';
import { record } from '../store/events.js';
import {
  getItem,
  insertItem,
  itemsOfSource,
  markVanished,
  type SourcedItem,
  setItemSource,
  updateItem,
} from '../store/items.js';
import { addSignal } from '../store/signals.js';
import { formerSources, knownSources, markImported, markWritten, putSource, writesTo } from '../store/sources.js';
import type { Store } from '../store/store.js';
import { blame } from './blame.js';
import { moveItem } from './items.js';
import { matchRows, words } from './match.js';
import { filesOf } from './sources/files.js';
import { type Fetched, readSource } from './sources/read.js';
import type { Reading, Row } from './sources/row.js';

/** When git says that a row was last written. Null if any of it is uncommitted. */
type WrittenAt = (row: Row) => number | null;

export interface Imported extends ImportCounts {
  warnings: string[];
}

/** Another process wrote to the source's items, so what was matched against them no longer holds. */
class Overtaken extends Error {}

const SETTLED_AFTER = SECOND;

/** Brings the registry into line with a source. One that reads as it did last time is not parsed. */
export async function importSource(
  store: Store,
  root: string,
  source: Source,
  fetched: Fetched,
  zone: string,
): Promise<Imported> {
  const last = knownSources(store).find(({ path }) => path === source.path)?.lastRead;
  if (last?.fingerprint !== fetched.fingerprint || store.clock.now() >= last.staleAt) {
    return importReading(
      store,
      root,
      source,
      await readSource(source, fetched, zone, store.clock.now()),
      fetched.fingerprint,
    );
  }
  const imported = {
    added: 0,
    updated: 0,
    unchanged: last.rows,
    skipped: last.skipped,
    vanished: 0,
    warnings: last.warnings,
  };
  store.write(() => {
    putSource(store, source, null);
    record(store, { type: 'source.read', source: source.path, ...imported });
  });
  return imported;
}

/** The whole source has been parsed by now, so nothing in it can stop this half way. If a crash does, the next one finishes it. */
export async function importReading(
  store: Store,
  root: string,
  source: Source,
  reading: Reading,
  fingerprint: string,
): Promise<Imported> {
  for (;;) {
    try {
      return await apply(store, root, source, reading, fingerprint);
    } catch (error) {
      if (!(error instanceof Overtaken)) throw error;
      for (let seen = -1; seen !== writesTo(store, source.path); await delay(SETTLED_AFTER))
        seen = writesTo(store, source.path);
    }
  }
}

async function apply(
  store: Store,
  root: string,
  source: Source,
  reading: Reading,
  fingerprint: string,
): Promise<Imported> {
  const { rows, skipped, warnings = [], staleAt = Number.MAX_SAFE_INTEGER } = reading;
  let writes = writesTo(store, source.path);
  const alone = (change: () => void): void =>
    store.write(() => {
      if (writesTo(store, source.path) !== writes++) throw new Overtaken();
      putSource(store, source, null);
      markWritten(store, source.path);
      change();
    });

  const own = itemsOfSource(store, source.path);
  const writtenAt = source.isCommand ? () => null : await blameChanged(root, rows, own);
  const pairs = matchRows(rows, [...own, ...adoptable(store, root, source, rows)]);
  const counts: Imported = { added: 0, updated: 0, unchanged: 0, skipped, vanished: 0, warnings };
  await inBatches(rows, (batch) =>
    alone(() => {
      for (const row of batch) {
        const item = pairs.get(row);
        if (!item) addRow(store, source, row, writtenAt);
        else if (item.source !== source.path) {
          setItemSource(store, item.id, source.path);
          // If the item's own file comes back, it must be parsed again although it reads as it did.
          if (item.source && item.file !== row.file) markWritten(store, item.source);
        }
        counts[item ? updateRow(store, item, row, writtenAt) : 'added'] += 1;
      }
    }),
  );

  const [present, deleted] = [new Set(pairs.values()), new Set<string | null>(reading.deleted)];
  await inBatches(
    own.filter((item) => !present.has(item)),
    (batch) =>
      alone(() => {
        for (const { id, ref } of batch) {
          const item = markVanished(store, id) ? getItem(store, id) : null;
          if (!item || item.state === 'done') continue;
          if (deleted.has(ref)) counts.updated += Number(moveItem(store, item, 'dropped', 'source'));
          else if (item.state === 'open') counts.vanished += 1;
        }
      }),
  );
  alone(() => {
    markImported(store, source.path, { fingerprint, staleAt, rows: rows.length, skipped, warnings });
    record(store, { type: 'source.read', source: source.path, ...counts });
  });
  return counts;
}

/**
 * Items of other sources that these rows may be: their file is read here too, or their own source has gone.
 * Every tracker has a row 1, so an item from another file must agree with a row in both its id and its title.
 */
function adoptable(store: Store, root: string, source: Source, rows: readonly Row[]): SourcedItem[] {
  const files = new Set<string | null>(source.isCommand ? [] : rows.map(({ file }) => file));
  const others = knownSources(store).filter(({ path, isCommand }) => path !== source.path && !isCommand);
  const former = formerSources(store).filter((path) => path !== source.path);
  const candidates = [
    ...former.flatMap((path) => itemsOfSource(store, path)),
    ...others.flatMap((other) => {
      const theirs = filesOf(root, other).filter((file) => existsSync(resolve(root, file)));
      if (theirs.length > 0 && !theirs.some((file) => files.has(file))) return [];
      return itemsOfSource(store, other.path).filter(({ file }) => theirs.length === 0 || files.has(file));
    }),
  ];
  const nameOf = ({ ref, title }: Pick<Row, 'ref' | 'title'>): string => `${ref}\n${words(title)}`;
  const names = new Set(candidates.length > 0 ? rows.map(nameOf) : []);
  return candidates.filter((item) => files.has(item.file) || names.has(nameOf(item)));
}

/** Blames only the files with a new or changed row that does not date its own changes. */
async function blameChanged(root: string, rows: readonly Row[], items: readonly SourcedItem[]): Promise<WrittenAt> {
  const known = new Set(items.map(({ revision }) => revision));
  const times = new Map<string, Map<number, number>>();
  for (const row of rows) {
    const needed = !known.has(row.revision) && row.moves.length === 0 && (row.createdAt === null || items.length > 0);
    if (needed && !times.has(row.file)) times.set(row.file, await blame(resolve(root, row.file)));
  }
  return ({ file, line, endLine }) => {
    let newest = 0;
    for (let number = line; number <= endLine; number += 1) {
      const at = times.get(file)?.get(number);
      if (at === undefined) return null;
      newest = Math.max(newest, at);
    }
    return newest;
  };
}

function addRow(store: Store, source: Source, row: Row, writtenAt: WrittenAt): void {
  const now = store.clock.now();
  const dates: [DatedBy, number | null][] = [
    ['content', row.createdAt],
    ['blame', writtenAt(row)],
    ['content', row.moves[0]?.at ?? null],
    ['content', row.dueAt !== null && row.dueAt < now ? row.dueAt : null],
  ];
  const [datedBy, createdAt] = dates.find(([, at]) => at !== null) ?? ['first-seen', now];
  const { state, revision } = row;
  const id = insertItem(store, row, {
    state,
    revision,
    datedBy,
    createdAt: createdAt ?? now,
    source: source.path,
    sourceState: state,
  });
  addMoves(store, id, row.moves);
}

function updateRow(store: Store, item: SourcedItem, row: Row, writtenAt: WrittenAt): 'updated' | 'unchanged' {
  const edited = item.revision !== row.revision;
  const advanced = row.partsClosed > item.partsClosed;
  const placed = (['file', 'line', 'parts', 'partsClosed'] as const).every((key) => item[key] === row[key]);
  if (edited || !placed || item.vanishedAt !== null) updateItem(store, item.id, { ...row, sourceState: row.state });

  if (edited) {
    // What the author decided in Steward stands until the row changes, and no longer.
    moveItem(store, getItem(store, item.id), row.state, 'source');
    if (!addMoves(store, item.id, row.moves)) {
      addMoves(store, item.id, [{ at: writtenAt(row) ?? store.clock.now(), text: `Edited in ${row.file}` }]);
    }
  } else if (advanced) {
    const text = `${row.partsClosed} of its ${row.parts} parts are closed`;
    addMoves(store, item.id, [{ at: writtenAt(row) ?? store.clock.now(), text }]);
  }
  return edited || item.vanishedAt !== null ? 'updated' : 'unchanged';
}

/** Whether any of them was new. */
function addMoves(store: Store, item: string, moves: Row['moves']): boolean {
  return (
    moves.filter(({ at, text, closes = false }) => addSignal(store, { item, kind: 'tracker', at, text, closes }))
      .length > 0
  );
}
