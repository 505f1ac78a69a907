import { accessSync, constants, readFileSync, realpathSync, statSync } from 'node:fs';
import { resolve } from 'node:path';
import type { Config } from '../core/config/schema.js';
import { codeOf, isStoreError, messageOf } from '../core/errors.js';
import { LIMITS } from '../core/limits.js';
import { writeWhole } from '../core/paths.js';
import type { Item, Source } from '../core/records/item.js';
import { clip, decodeText, readBytes } from '../core/text/text.js';
import { someOf } from '../core/text/words.js';
import { lastEvent, record } from '../store/events.js';
import { itemsOfSource, movedOnlyHere, updateItem } from '../store/items.js';
import { markWritten } from '../store/sources.js';
import type { Store } from '../store/store.js';
import { matchRows } from './match.js';
import { FORMATS } from './sources/formats.js';
import { configuredSource } from './sources/list.js';
import type { ReadContext } from './sources/row.js';

/** What came of writing to the author's files. */
export interface WrittenBack {
  /** The files that were changed. */
  files: string[];
  faults: string[];
  /** Those of the faults that have not been told before. */
  fresh: string[];
}

/** Ticks, in each source that has `writeBack`, the rows whose items were closed, dropped or reopened here. */
export function writeBack(store: Store, root: string, config: Pick<Config, 'sources' | 'timezone'>): WrittenBack {
  const written: WrittenBack = { files: [], faults: [], fresh: [] };
  for (const source of (config.sources ?? [])
    .filter((entry) => entry.writeBack)
    .map((entry) => configuredSource(root, entry))) {
    const due = movedOnlyHere(store, source.path).filter((item) => isWritable(source, item));
    for (const file of new Set(due.flatMap((item) => item.file ?? []))) {
      try {
        // The store's lock keeps two Stewards from each saving the file without the other's tick.
        const context = { file, zone: config.timezone, now: store.clock.now(), dateOrder: source.dateOrder };
        const { changed, stuck } = store.write(() => tickFile(store, root, source, context));
        if (changed) written.files.push(file);
        if (stuck.length > 0)
          throw new Error(
            `no one mark there could say what became of ${someOf(
              stuck.map((title) => `“${clip(title, 60)}”`),
              3,
            )}`,
          );
      } catch (error) {
        if (codeOf(error) === 'lease-lost' || isStoreError(error)) throw error;
        const cause = `${file} could not be ticked: ${codeOf(error) === 'EACCES' ? 'it is read-only' : messageOf(error).replace(/\.$/, '')}.`;
        if (lastEvent(store, 'source.unwritable')?.cause !== cause) {
          record(store, { type: 'source.unwritable', source: source.path, cause });
          written.fresh.push(cause);
        }
        written.faults.push(cause);
      }
    }
  }
  return written;
}

/** Parking is Steward's own affair, and todo.txt cannot say that something was dropped. */
function isWritable({ format }: Source, { state, sourceState }: Item): boolean {
  return (
    state === 'done' || (state === 'dropped' && format !== 'todotxt') || (state === 'open' && sourceState !== 'parked')
  );
}

/** `stuck` are the titles of rows that one mark cannot change. They do not hold up the others. */
function tickFile(
  store: Store,
  root: string,
  source: Source,
  context: ReadContext,
): { changed: boolean; stuck: string[] } {
  const { read, tick } = FORMATS[source.format];
  const path = realpathSync(resolve(root, context.file));
  const bytes = readBytes(path, context.file, LIMITS.sourceBytes, 'bad-source');
  const text = decodeText(bytes, context.file, 'bad-source');
  const before = read(text, context).rows;
  const own = itemsOfSource(store, source.path).filter(
    ({ file, vanishedAt }) => file === context.file && vanishedAt === null,
  );

  // A row that has been edited since it was read is the author's newer word, and the next import takes it.
  const items = matchRows(before, own);
  const asked = [...items].flatMap(([row, item]) =>
    item.revision === row.revision && item.state !== row.state && item.state !== 'parked' && isWritable(source, item)
      ? { row, to: item.state }
      : [],
  );
  if (!tick || asked.length === 0) return { changed: false, stuck: [] };

  const tried = read(tick(text, asked, { ...context, path }), context).rows;
  const outcome = new Map(before.map((row, n) => [row, tried[n]?.state]));
  const ticks = asked.filter(({ row, to }) => outcome.get(row) === to);
  const stuck = asked.flatMap(({ row, to }) => (outcome.get(row) === to ? [] : row.title));
  if (ticks.length === 0) return { changed: false, stuck };

  const edited = tick(text, ticks, { ...context, path });
  const after = read(edited, context).rows;
  const wanted = new Map(ticks.map(({ row, to }) => [row, to]));
  if (
    after.length !== before.length ||
    before.some((row, n) => after[n]?.title !== row.title || after[n].state !== (wanted.get(row) ?? row.state))
  ) {
    throw new Error('it would change other rows too');
  }
  accessSync(path, constants.W_OK);
  if (!readFileSync(path).equals(bytes)) return { changed: false, stuck };
  const mark = bytes.subarray(0, bytes.length - Buffer.byteLength(text));
  writeWhole(path, Buffer.concat([mark, Buffer.from(edited)]), statSync(path).mode);

  // Steward's own tick is no sign of life, and rows with the same words must not change places at the next import.
  for (const [n, row] of before.entries()) {
    const [item, now] = [items.get(row), after[n]];
    if (item && now && wanted.has(row)) updateItem(store, item.id, { ...now, sourceState: now.state });
  }
  markWritten(store, source.path);
  record(store, { type: 'source.written', source: source.path, file: context.file, items: ticks.length });
  return { changed: true, stuck };
}
