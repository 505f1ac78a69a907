import { existsSync } from 'node:fs';
import { resolve } from 'node:path';
import type { DatedBy, ImportCounts, Source } from '../core/records/item.js';
import { record } from '../store/events.js';
import {
  insertItem,
  itemsOfSource,
  markVanished,
  type SourcedItem,
  setItemSource,
  updateItem,
} from '../store/items.js';
import { addSignal } from '../store/signals.js';
import { formerSources, knownSources, putSource } from '../store/sources.js';
import type { Store } from '../store/store.js';
import { blame } from './blame.js';
import { moveItem } from './items.js';
import { matchRows } from './match.js';
import { filesOf } from './sources/read.js';
import type { Reading, Row } from './sources/row.js';

/** When git says that a row was last written. Null if any of it is uncommitted. */
type WrittenAt = (row: Row) => number | null;

/** Brings the registry into line with what was read from a source, in one transaction. */
export async function importReading(
  store: Store,
  root: string,
  source: Source,
  reading: Reading,
): Promise<ImportCounts> {
  const writtenAt = await blameChanged(root, reading.rows, itemsOfSource(store, source.path));

  return store.write(() => {
    const counts: ImportCounts = { added: 0, updated: 0, unchanged: 0, skipped: reading.skipped, vanished: 0 };
    const own = itemsOfSource(store, source.path);
    const pairs = matchRows(reading.rows, [...own, ...adoptable(store, root, source, reading.rows)]);

    for (const row of reading.rows) {
      const item = pairs.get(row);
      if (!item) addRow(store, source, row, writtenAt);
      else if (item.source !== source.path) setItemSource(store, item.id, source.path);
      counts[item ? updateRow(store, item, row, writtenAt) : 'added'] += 1;
    }
    const present = new Set(pairs.values());
    const deleted = new Set<string | null>(reading.deleted);
    for (const item of own) {
      if (present.has(item) || !markVanished(store, item.id) || item.state === 'done') continue;
      if (deleted.has(item.ref)) counts.updated += Number(moveItem(store, item, 'dropped', 'source'));
      else if (item.state === 'open') counts.vanished += 1;
    }
    putSource(store, { ...source, fault: null });
    record(store, { type: 'source.read', source: source.path, ...counts });
    return counts;
  });
}

/** Items of other sources that these rows may be: their file is read here too, or their own source has gone. */
function adoptable(store: Store, root: string, source: Source, rows: readonly Row[]): SourcedItem[] {
  const files = new Set<string | null>(rows.map(({ file }) => file));
  const others = knownSources(store).filter(({ path }) => path !== source.path);
  const former = formerSources(store).filter((path) => path !== source.path);
  return [
    ...former.flatMap((path) => itemsOfSource(store, path)),
    ...others.flatMap((other) => {
      const theirs = filesOf(root, other).filter((file) => existsSync(resolve(root, file)));
      if (theirs.length > 0 && !theirs.some((file) => files.has(file))) return [];
      return itemsOfSource(store, other.path).filter(({ file }) => theirs.length === 0 || files.has(file));
    }),
  ];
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
  const id = insertItem(store, {
    ...row,
    createdAt: createdAt ?? now,
    datedBy,
    source: source.path,
    sourceState: row.state,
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
    moveItem(store, item, row.state, 'source');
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
  return moves.filter((move) => addSignal(store, { ...move, item, kind: 'tracker', closes: false })).length > 0;
}
