import { parse } from 'csv-parse/sync';
import { codeOf, messageOf } from '../../core/errors.js';
import { clip, oneLine, splitLines } from '../../core/text/text.js';
import { listOf } from '../../core/text/words.js';
import { badLine } from './row.js';
import { bareWords } from './vocabulary.js';

/** What each column may be headed, the surest name first. */
const HEADINGS = {
  title: [
    'title',
    'summary',
    'task name',
    'task',
    'subject',
    'issue title',
    'to do',
    'todo',
    'action item',
    'task title',
    'task description',
    'work item',
    'action',
    'name',
    'item',
    'content',
  ],
  ref: ['issue key', 'key', 'identifier', 'id', 'task id', 'ticket', 'ref', 'number'],
  internalId: ['issue id'],
  status: ['status', 'state', 'current status', 'task status', 'issue status'],
  category: ['status category'],
  resolution: ['resolution'],
  done: ['done', 'complete', 'completed', 'completed at', 'completed on', 'resolved', 'closed', 'closed at'],
  cancelled: ['canceled', 'cancelled'],
  archived: ['archived'],
  body: ['description', 'notes', 'details', 'body'],
  priority: ['priority', 'prio'],
  labels: ['labels', 'label', 'tags', 'tag'],
  created: ['created', 'created at', 'created on', 'created date', 'date created', 'date added', 'added'],
  updated: ['updated', 'updated at', 'updated on', 'last updated', 'last modified', 'modified'],
  due: ['due date', 'due', 'due on', 'due at', 'deadline'],
  parent: ['parent issue', 'parent key', 'parent', 'parent id'],
  dependsOn: ['blocked by', 'depends on', 'dependencies', 'inward issue link blocks'],
  blocks: ['outward issue link blocks', 'blocks', 'blocking'],
} as const;
export type Column = keyof typeof HEADINGS;

const KNOWN: readonly string[] = Object.values(HEADINGS).flat();
const DELIMITERS = [',', ';', '\t', '|'];

/** A table that was pasted from a chat or a note may still be in its code fence. */
const FENCE = /^(`{3,}|~{3,})\w*$/;

/** How many rows may stand above the header. */
const HEADER_WITHIN = 30;

export interface TableRecord {
  cells: string[];
  line: number;
  endLine: number;
}

export interface Table {
  delimiter: string;
  header: string[];
  /** Those below the header that are not empty. */
  records: TableRecord[];
  /** Where a column is. Jira repeats a heading for each label or link. */
  placesOf(column: Column): number[];
}

/** Finds the separator and the header together: the row that, so separated, names a title and the most other columns. */
export function readTable(content: string, file: string): Table {
  const text = splitLines(content).join('\n');
  const [best] = DELIMITERS.flatMap((delimiter) =>
    recordsOf(text.slice(0, 256 * 1024), delimiter, { to: HEADER_WITHIN, skip_records_with_error: true }).map(
      ({ cells, line }) => {
        const names = cells.map(bareWords);
        const title = HEADINGS.title.findIndex((name) => names.includes(name));
        return {
          delimiter,
          line,
          title,
          known: new Set(names.filter((name) => KNOWN.includes(name))).size,
          width: cells.filter(Boolean).length,
        };
      },
    ),
  )
    .filter(({ title, known }) => title >= 0 || known > 1)
    .sort(
      (a, b) =>
        b.known - a.known ||
        Number(a.title < 0) - Number(b.title < 0) ||
        a.title - b.title ||
        a.line - b.line ||
        b.width - a.width,
    );
  if (!best || best.title < 0)
    throw badLine(
      file,
      1,
      `no row near the top has a column headed ${listOf(['Title', 'Summary', 'Task', 'Name'], 'disjunction')}. Head the column of tasks with one of those`,
    );

  const [first, ...records] = parsed(text, best.delimiter, file).filter(({ line }) => line >= best.line);
  const names = first?.cells.map(bareWords) ?? [];
  const places = new Map(
    Object.entries(HEADINGS).map(([column, headings]) => {
      const heading = headings.find((known) => names.includes(known));
      return [column, names.flatMap((name, index) => (name === heading ? index : []))];
    }),
  );
  return {
    delimiter: best.delimiter,
    header: first?.cells ?? [],
    records,
    placesOf: (column) => places.get(column) ?? [],
  };
}

function parsed(text: string, delimiter: string, file: string): TableRecord[] {
  let reached = 0;
  try {
    return recordsOf(text, delimiter, {}, (line) => {
      reached = line;
    });
  } catch (error) {
    const cause =
      codeOf(error) === 'CSV_QUOTE_NOT_CLOSED'
        ? 'a quotation mark in this row is never closed'
        : clip(oneLine(messageOf(error)), 160);
    throw badLine(file, reached + 1, cause);
  }
}

function recordsOf(
  text: string,
  delimiter: string,
  options: { to?: number; skip_records_with_error?: boolean },
  reach = (_: number): void => {},
): TableRecord[] {
  const records: TableRecord[] = [];
  let last = 0;
  parse(text, {
    ...options,
    delimiter,
    record_delimiter: '\n',
    relax_column_count: true,
    relax_quotes: true,
    ltrim: delimiter !== '\t',
    on_record(cells: string[], { lines }) {
      const record = { cells: cells.map((cell) => cell.trim()), line: last + 1, endLine: lines };
      if (record.cells.some(Boolean) && !FENCE.test(record.cells.join(''))) records.push(record);
      last = lines;
      reach(lines);
      return null;
    },
  });
  return records;
}
