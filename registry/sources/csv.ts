import { isDeepStrictEqual } from 'node:util';
import type { ItemState } from '../../core/records/item.js';
import { clip, oneLine } from '../../core/text/text.js';
import { type DateOrder, inferDateOrder, readDate } from '../../core/time/dates.js';
import { sameDateIn } from '../../core/time/due.js';
import { DAY, SECOND } from '../../core/time/duration.js';
import {
  detailsFrom,
  lineError,
  type ParsedSource,
  parseDateField,
  type ReadContext,
  type Row,
  type RowFields,
  rowFromFields,
  sayComment,
} from './row.js';
import { ambiguousDateWarning, readStartDate } from './start-date.js';
import { type Column, readTable, type Table, type TableRecord } from './table.js';
import {
  isStartedStatus,
  isUnfinishedStatus,
  normalizeWords,
  parsePriority,
  parseState,
  splitList,
} from './vocabulary.js';

const DATE_COLUMNS: readonly Column[] = ['created', 'updated', 'due', 'done', 'cancelled'];
const STATE_COLUMNS: readonly Column[] = ['status', 'category', 'resolution', 'done'];
const EMPTY_OR_NO = /^(|no?|false|0|-+|–|—|n\/?a|none|null|tb[dc]|\?|☐|\[ ?\])$/i;

/** How an export such as Linear's writes a date that has no time. */
const UTC_MIDNIGHT = /[T ]00:00:00(\.0+)? ?(Z|(GMT)?\+00:?00|GMT$)/i;

/** A spreadsheet counts days from here. */
const SHEET_EPOCH = Date.UTC(1899, 11, 30);

/** Reads an export from Linear or Jira, or any sheet with a column of titles. */
export function readCsv(content: string, fileContext: ReadContext): ParsedSource {
  const table = readTable(content, fileContext.file);
  const context = { ...fileContext, dateOrder: fileContext.dateOrder ?? dateOrderOf(table, DATE_COLUMNS) };
  const startContext = { ...context, dateOrder: context.dateOrder ?? dateOrderOf(table, ['start']) };
  const cellsOf = ({ cells }: TableRecord, column: Column): string[] =>
    table.indexesOf(column).flatMap((index) => cells[index] || []);
  const refs = new Map(table.records.map((record) => [cellsOf(record, 'internalId')[0], cellsOf(record, 'ref')[0]]));

  const rows: Row[] = [];
  const warnings: string[] = [];
  const blockers = new Map<string, string[]>();
  const parents: [Row, string][] = [];
  if (
    table.header.filter(Boolean).length > 1 &&
    STATE_COLUMNS.every((column) => table.indexesOf(column).length === 0)
  ) {
    const titles = clip(oneLine(table.header[table.indexesOf('title')[0] ?? 0] ?? ''), 40);
    warnings.push(
      `${context.file}: no column is headed Status or Done, so every row under “${titles}” counts as open.`,
    );
  }
  for (const record of table.records) {
    const [ref] = cellsOf(record, 'ref');
    if (!ref) continue;
    for (const blocked of cellsOf(record, 'blocks').flatMap(splitList))
      blockers.set(blocked, [...(blockers.get(blocked) ?? []), ref]);
  }
  for (const record of table.records) {
    const { cells, line, endLine } = record;
    const cell = (column: Column): string => cellsOf(record, column)[0] ?? '';
    if (/^(<{7}|>{7}) /.test(cells[0] ?? ''))
      throw lineError(context.file, line, 'this is a merge conflict marker. Resolve the merge');
    if (cells.slice(table.header.length).some(Boolean)) {
      throw lineError(
        context.file,
        line,
        `this row has more cells than the header. Put quotation marks around a cell that holds “${table.delimiter}”`,
      );
    }
    if (isDeepStrictEqual(cells, table.header) || !EMPTY_OR_NO.test(cell('archived'))) continue;
    if (oneLine(cell('title')) === '') {
      warnings.push(`${context.file}:${line}: this row has no title, and is skipped.`);
      continue;
    }
    const fields = fieldsOf(cell, (column) =>
      dateOf(context, line, table.header[table.indexesOf(column)[0] ?? 0] ?? '', cell(column)),
    );
    const dependsOn = [
      ...new Set([...cellsOf(record, 'dependsOn').flatMap(splitList), ...(blockers.get(cell('ref')) ?? [])]),
    ];
    const parent = cell('parent') && (refs.get(cell('parent')) ?? cell('parent'));
    const details = detailsFrom({
      comments: commentsOf(table, record),
      startsAt: readStartDate(
        startContext,
        table.allIndexesOf('start').map((index) => withoutSerialDate(cells[index] ?? '')),
        (date) => warnings.push(ambiguousDateWarning(context.file, line, date)),
      ),
      parents: parent ? [parent] : [],
      related: table.allIndexesOf('related').flatMap((index) => splitList(cells[index] ?? '')),
    });
    const row = rowFromFields(
      { ...fields, details, dependsOn, labels: cellsOf(record, 'labels').flatMap(splitList) },
      context.file,
      line,
      endLine,
    );
    if (row.dueAt !== null && UTC_MIDNIGHT.test(cell('due'))) row.dueAt = sameDateIn(context.zone, row.dueAt);
    rows.push(row);
    if (parent) parents.push([row, parent]);
  }
  return { rows, skipped: table.records.length - rows.length, warnings, parents };
}

/** Jira has a column for each comment. A sheet may have Notes beside its Description, and only the first is the body. */
function commentsOf({ header, indexesOf, allIndexesOf }: Table, { cells }: TableRecord): string[] {
  const body = indexesOf('body').find((index) => cells[index]);
  const indexes = [...allIndexesOf('body').filter((index) => index !== body), ...allIndexesOf('comments')];
  return indexes.flatMap((index) => sayComment(cells[index], header[index]));
}

function fieldsOf(
  cell: (column: Column) => string,
  date: (column: Column) => number | null,
): Omit<RowFields, 'labels' | 'dependsOn'> {
  // Exports put an apostrophe before text that a spreadsheet would take for a formula.
  const text = (column: Column): string => cell(column).replace(/^'(?=[=+@>-])/, '');
  const createdAt = date('created');
  const updatedAt = date('updated');
  const namedStates = [cell('status'), cell('resolution'), cell('category')].map(parseState);
  // For a team's custom status, the done or cancelled column decides. A status that clearly means "open" overrides
  // those columns.
  const isExplicitlyOpen =
    isUnfinishedStatus(cell('status')) || (namedStates[0] === 'open' && isUnfinishedStatus(cell('category')));
  const isMarked = (column: Column): boolean => !isExplicitlyOpen && meansYes(cell(column));
  const hasState = (state: ItemState): boolean => !isExplicitlyOpen && namedStates.includes(state);
  let state: ItemState = 'open';
  if (hasState('dropped') || isMarked('cancelled')) state = 'dropped';
  else if (hasState('done') || isMarked('done')) state = 'done';
  return {
    ref: oneLine(cell('ref')) || null,
    title: oneLine(text('title')),
    body: text('body'),
    createdAt,
    dueAt: date('due'),
    state,
    started: isStartedStatus(cell('status')) || isStartedStatus(cell('category')),
    priority: parsePriority(cell('priority')),
    moves: updatedAt === null || updatedAt === createdAt ? [] : [{ at: updatedAt, text: 'Updated in the tracker' }],
  };
}

/** Whether a cell holds a tick, a word such as "yes", or a date. "3/10" is none of these. */
function meansYes(cellText: string): boolean {
  const text = cellText.slice(0, 100);
  if (EMPTY_OR_NO.test(text)) return false;
  return (
    /^(1|100 ?%|[✓✔✅☑]\uFE0F?|[3-6]\d{4}([.,]\d+)?)$/u.test(text) ||
    /^(y|yes|true|x)$/.test(normalizeWords(text)) ||
    parseState(text) !== 'open' ||
    readDate(text, 'UTC').kind !== 'unreadable'
  );
}

function dateOf(context: ReadContext, line: number, heading: string, cellText: string): number | null {
  if (EMPTY_OR_NO.test(cellText)) return null;
  return parseDateField(context, line, `under ${clip(oneLine(heading), 40)},`, withoutSerialDate(cellText));
}

/** Writes a spreadsheet's count of days as a date, and leaves any other text as it is. */
function withoutSerialDate(cellText: string): string {
  if (!/^[3-6]\d{4}([.,]\d+)?$/.test(cellText)) return cellText;
  const days = Number(cellText.replace(',', '.'));
  return new Date(SHEET_EPOCH + Math.round((days * DAY) / SECOND) * SECOND).toISOString().slice(0, 19);
}

/**
 * One program wrote all the dates in a table, so 25/12/2026 shows how to read 03/04/2026. Null if the dates disagree.
 */
function dateOrderOf({ records, indexesOf }: Table, columns: readonly Column[]): DateOrder | null {
  const indexes = columns.flatMap(indexesOf);
  const orders = new Set(
    records.flatMap(({ cells }) => indexes.flatMap((index) => inferDateOrder(cells[index] ?? '') ?? [])),
  );
  return orders.size === 1 ? ([...orders][0] ?? null) : null;
}
