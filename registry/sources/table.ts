import type { NamedColumns } from '../../core/records/item.js';
import { findColumns, plainHeading, type TableColumn } from './headings.js';
import { findHeader } from './table-header.js';
import { parseAllRecords, type TableRecord } from './table-records.js';
import { wordKey } from './vocabulary.js';

/** The trackers whose exports need more than their headings, and the headings by which each is known. */
const TRACKERS = [
  ['todoist', ['type', 'content', 'indent']],
  ['todoist', ['type', 'content', 'priority', 'date']],
  ['trello', ['card name']],
  ['asana', ['task id', 'completed at', 'name']],
  ['linear', ['team', 'title', 'completed', 'canceled']],
  ['gitlab', ['title', 'author username']],
] as const;
export type Tracker = (typeof TRACKERS)[number][0] | 'other';

/** A record's cells that are not empty, by column. */
export interface Cells {
  all(column: TableColumn): string[];
  first(column: TableColumn): string;
}

export interface Table {
  tracker: Tracker;
  delimiter: string;
  header: string[];
  /** The header, in the form in which headings are compared. */
  names: string[];
  /** The non-empty records below the header. */
  records: TableRecord[];
  indexesOf(column: TableColumn): number[];
  cellsOf(record: TableRecord): Cells;
}

/** Finds the delimiter and the header together, and then the columns. */
export function readTable(content: string, file: string, named: NamedColumns = {}): Table {
  const text = content.replace(/\r\n?/g, '\n');
  const { delimiter, line, cells: header } = findHeader(text, file, named);
  const names = header.map(plainHeading);
  const [tracker = 'other'] = TRACKERS.find(([, signs]) => signs.every((name) => names.includes(name))) ?? [];
  const columns = findColumns(header, { ...columnsOf(tracker, named), ...named });
  const indexesOf = (column: TableColumn): number[] => columns.get(column) ?? [];
  return {
    tracker,
    delimiter,
    header,
    names,
    records: parseAllRecords(text, delimiter, file).filter((record) => record.line > line),
    indexesOf,
    cellsOf: ({ cells }) => ({
      all: (column) => indexesOf(column).flatMap((index) => cells[index] || []),
      first: (column) => cells[indexesOf(column).find((index) => cells[index]) ?? -1] ?? '',
    }),
  };
}

/** The headings that mean something else in one tracker, less those that the source names. */
function columnsOf(tracker: Tracker, named: NamedColumns): NamedColumns {
  const taken = new Set(Object.values(named).flat().map(wordKey));
  const free = (...headings: string[]): string[] => headings.filter((heading) => !taken.has(heading));
  if (tracker === 'todoist') return { due: free('deadline', 'date') };
  return tracker === 'trello' ? { archived: free('archived', 'list archived', 'closed') } : {};
}
