import { isDeepStrictEqual } from 'node:util';
import type { ItemState } from '../../core/records/item.js';
import { asTitle, clip, oneLine } from '../../core/text/text.js';
import { type DateOrder, orderShownBy, readDate } from '../../core/time/dates.js';
import { DAY, SECOND } from '../../core/time/duration.js';
import { badLine, dateIn, type Fields, type ReadContext, type Reading, type Row, recordRow } from './row.js';
import { type Column, readTable, type Table, type TableRecord } from './table.js';
import { bareWords, namesIn, priorityNamed, saysStarted, saysUnfinished, stateNamed } from './vocabulary.js';

const DATED: readonly Column[] = ['created', 'updated', 'due', 'done', 'cancelled'];
const STATED: readonly Column[] = ['status', 'category', 'resolution', 'done'];
const NO = /^(|no?|false|0|-+|–|—|n\/?a|none|null|tb[dc]|\?|☐|\[ ?\])$/i;

/** A spreadsheet counts days from here. */
const SHEET_EPOCH = Date.UTC(1899, 11, 30);

/** Reads an export from Linear or Jira, or any sheet with a column of titles. */
export function readCsv(content: string, given: ReadContext): Reading {
  const table = readTable(content, given.file);
  const context = { ...given, dateOrder: given.dateOrder ?? orderOf(table) };
  const cellsOf = ({ cells }: TableRecord, column: Column): string[] =>
    table.placesOf(column).flatMap((place) => cells[place] || []);
  const refs = new Map(table.records.map((record) => [cellsOf(record, 'internalId')[0], cellsOf(record, 'ref')[0]]));

  const [rows, warnings, blockers]: [Row[], string[], Map<string, string[]>] = [[], [], new Map()];
  const parents: [Row, string][] = [];
  if (table.header.filter(Boolean).length > 1 && STATED.every((column) => table.placesOf(column).length === 0)) {
    const titles = clip(oneLine(table.header[table.placesOf('title')[0] ?? 0] ?? ''), 40);
    warnings.push(
      `${context.file}: no column is headed Status or Done, so every row under “${titles}” counts as open.`,
    );
  }
  for (const record of table.records) {
    const [ref] = cellsOf(record, 'ref');
    for (const blocked of ref ? cellsOf(record, 'blocks').flatMap(namesIn) : [])
      blockers.set(blocked, [...(blockers.get(blocked) ?? []), ref ?? '']);
  }
  for (const record of table.records) {
    const { cells, line, endLine } = record;
    const cell = (column: Column): string => cellsOf(record, column)[0] ?? '';
    if (/^(<{7}|>{7}) /.test(cells[0] ?? ''))
      throw badLine(context.file, line, 'this is a merge conflict marker. Resolve the merge');
    if (cells.slice(table.header.length).some(Boolean)) {
      throw badLine(
        context.file,
        line,
        `this row has more cells than the header. Put quotation marks around a cell that holds “${table.delimiter}”`,
      );
    }
    if (isDeepStrictEqual(cells, table.header) || !NO.test(cell('archived'))) continue;
    if (asTitle(cell('title')) === '') {
      warnings.push(`${context.file}:${line}: this row has no title, and is skipped.`);
      continue;
    }
    const fields = fieldsOf(cell, (column) =>
      dateOf(context, line, table.header[table.placesOf(column)[0] ?? 0] ?? '', cell(column)),
    );
    const dependsOn = [
      ...new Set([...cellsOf(record, 'dependsOn').flatMap(namesIn), ...(blockers.get(cell('ref')) ?? [])]),
    ];
    const row = recordRow(
      { ...fields, dependsOn, labels: cellsOf(record, 'labels').flatMap(namesIn) },
      context.file,
      line,
      endLine,
    );
    rows.push(row);
    if (cell('parent')) parents.push([row, refs.get(cell('parent')) ?? cell('parent')]);
  }
  return { rows, skipped: table.records.length - rows.length, warnings, parents };
}

function fieldsOf(
  cell: (column: Column) => string,
  date: (column: Column) => number | null,
): Omit<Fields, 'labels' | 'dependsOn'> {
  // Exports put an apostrophe before text that a spreadsheet would take for a formula.
  const text = (column: Column): string => cell(column).replace(/^'(?=[=+@>-])/, '');
  const [createdAt, updatedAt] = [date('created'), date('updated')];
  const said = [cell('status'), cell('resolution'), cell('category')].map(stateNamed);
  // A team's own name for a status is told by the date beside it. One that says "open" in so many words is believed.
  const isPlainlyOpen = saysUnfinished(cell('status')) || (said[0] === 'open' && saysUnfinished(cell('category')));
  const isMarked = (column: Column): boolean => !isPlainlyOpen && saysYes(cell(column));
  const says = (state: ItemState): boolean => !isPlainlyOpen && said.includes(state);
  return {
    ref: oneLine(cell('ref')) || null,
    title: asTitle(text('title')),
    body: text('body'),
    createdAt,
    dueAt: date('due'),
    state: says('dropped') || isMarked('cancelled') ? 'dropped' : says('done') || isMarked('done') ? 'done' : 'open',
    started: saysStarted(cell('status')) || saysStarted(cell('category')),
    priority: priorityNamed(cell('priority')),
    moves: updatedAt === null || updatedAt === createdAt ? [] : [{ at: updatedAt, text: 'Updated in the tracker' }],
  };
}

/** A tick, a word such as "yes", or the date when it happened. "3/10" is neither. */
function saysYes(written: string): boolean {
  const text = written.slice(0, 100);
  if (NO.test(text)) return false;
  return (
    /^(1|100 ?%|[✓✔✅☑]\uFE0F?|[3-6]\d{4}([.,]\d+)?)$/u.test(text) ||
    /^(y|yes|true|x)$/.test(bareWords(text)) ||
    stateNamed(text) !== 'open' ||
    readDate(text, 'UTC').kind !== 'unreadable'
  );
}

function dateOf(context: ReadContext, line: number, heading: string, written: string): number | null {
  if (NO.test(written)) return null;
  const days = /^[3-6]\d{4}([.,]\d+)?$/.test(written) ? Number(written.replace(',', '.')) : null;
  const spelt =
    days === null
      ? written
      : new Date(SHEET_EPOCH + Math.round((days * DAY) / SECOND) * SECOND).toISOString().slice(0, 19);
  return dateIn(context, line, `under ${clip(oneLine(heading), 40)},`, spelt);
}

/** One program wrote all of a table's dates, so 25/12/2026 in it settles 03/04/2026. If they disagree, nothing does. */
function orderOf({ records, placesOf }: Table): DateOrder | null {
  const places = DATED.flatMap(placesOf);
  const shown = new Set(
    records.flatMap(({ cells }) => places.flatMap((place) => orderShownBy(cells[place] ?? '') ?? [])),
  );
  return shown.size === 1 ? ([...shown][0] ?? null) : null;
}
