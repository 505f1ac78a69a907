import { parse } from 'csv-parse/sync';
import { codeOf, messageOf } from '../../core/errors.js';
import { clip, oneLine, splitLines } from '../../core/text/text.js';
import { listOf } from '../../core/text/words.js';
import { lineError } from './row.js';
import { normalizeWords } from './vocabulary.js';

/** The possible headings of each column, the most reliable first. */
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
  comments: ['comment', 'comments', 'acceptance criteria', 'custom field acceptance criteria'],
  priority: ['priority', 'prio'],
  labels: ['labels', 'label', 'tags', 'tag'],
  created: ['created', 'created at', 'created on', 'created date', 'date created', 'date added', 'added'],
  updated: ['updated', 'updated at', 'updated on', 'last updated', 'last modified', 'modified'],
  due: ['due date', 'due', 'due on', 'due at', 'deadline'],
  start: [
    'start date',
    'start',
    'start on',
    'starts',
    'scheduled',
    'scheduled date',
    'defer date',
    'defer until',
    'custom field start date',
    'cycle start',
  ],
  parent: ['parent issue', 'parent key', 'parent', 'parent id'],
  dependsOn: ['blocked by', 'depends on', 'dependencies', 'inward issue link blocks'],
  related: ['related to', 'related', 'inward issue link relates', 'outward issue link relates'],
  blocks: ['outward issue link blocks', 'blocks', 'blocking'],
} as const;
export type Column = keyof typeof HEADINGS;

const ALL_HEADINGS: readonly string[] = Object.values(HEADINGS).flat();
const DELIMITERS = [',', ';', '\t', '|'];

/** A table that was pasted from a chat or a note may still be in its code fence. */
const FENCE = /^(`{3,}|~{3,})\w*$/;

/** How many rows may come before the header. */
const HEADER_SEARCH_ROWS = 30;

export interface TableRecord {
  cells: string[];
  line: number;
  endLine: number;
}

export interface Table {
  delimiter: string;
  header: string[];
  /** The non-empty records below the header. */
  records: TableRecord[];
  /** The indexes of a column. There can be several, because Jira repeats a heading for each label or link. */
  indexesOf(column: Column): number[];
  /** The indexes under all of a column's headings, and not only under the most reliable one. */
  allIndexesOf(column: Column): number[];
}

/**
 * Finds the delimiter and the header together. It picks the pair that gives a title column and the most known columns.
 */
export function readTable(content: string, file: string): Table {
  const text = splitLines(content).join('\n');
  const [best] = DELIMITERS.flatMap((delimiter) => headerCandidates(text, delimiter))
    .filter(({ titleRank, knownColumns }) => titleRank >= 0 || knownColumns > 1)
    .sort(byBestHeader);
  if (!best || best.titleRank < 0)
    throw lineError(
      file,
      1,
      `no row near the top has a column headed ${listOf(['Title', 'Summary', 'Task', 'Name'], 'disjunction')}. Head the column of tasks with one of those`,
    );

  const [first, ...records] = parseAllRecords(text, best.delimiter, file).filter(({ line }) => line >= best.line);
  const names = first?.cells.map(normalizeWords) ?? [];
  const indexesByColumn = new Map(
    Object.entries(HEADINGS).map(([column, headings]) => {
      const heading = headings.find((candidate) => names.includes(candidate));
      return [column, names.flatMap((name, index) => (name === heading ? index : []))];
    }),
  );
  const allIndexesByColumn = new Map(
    Object.entries<readonly string[]>(HEADINGS).map(([column, headings]) => [
      column,
      names.flatMap((name, index) => (headings.includes(name) ? index : [])),
    ]),
  );
  return {
    delimiter: best.delimiter,
    header: first?.cells ?? [],
    records,
    indexesOf: (column) => indexesByColumn.get(column) ?? [],
    allIndexesOf: (column) => allIndexesByColumn.get(column) ?? [],
  };
}

interface HeaderCandidate {
  delimiter: string;
  line: number;
  /** The position of its title heading in `HEADINGS.title`, or -1 if it has none. */
  titleRank: number;
  knownColumns: number;
  width: number;
}

function headerCandidates(text: string, delimiter: string): HeaderCandidate[] {
  const records = recordsOf(text.slice(0, 256 * 1024), delimiter, {
    to: HEADER_SEARCH_ROWS,
    skip_records_with_error: true,
  });
  return records.map(({ cells, line }) => {
    const names = cells.map(normalizeWords);
    return {
      delimiter,
      line,
      titleRank: HEADINGS.title.findIndex((name) => names.includes(name)),
      knownColumns: new Set(names.filter((name) => ALL_HEADINGS.includes(name))).size,
      width: cells.filter(Boolean).length,
    };
  });
}

function byBestHeader(a: HeaderCandidate, b: HeaderCandidate): number {
  if (a.knownColumns !== b.knownColumns) return b.knownColumns - a.knownColumns;
  const aHasTitle = a.titleRank >= 0;
  const bHasTitle = b.titleRank >= 0;
  if (aHasTitle !== bHasTitle) return aHasTitle ? -1 : 1;
  return a.titleRank - b.titleRank || a.line - b.line || b.width - a.width;
}

function parseAllRecords(text: string, delimiter: string, file: string): TableRecord[] {
  let lastParsedLine = 0;
  try {
    return recordsOf(text, delimiter, {}, (line) => {
      lastParsedLine = line;
    });
  } catch (error) {
    const cause =
      codeOf(error) === 'CSV_QUOTE_NOT_CLOSED'
        ? 'a quotation mark in this row is never closed'
        : clip(oneLine(messageOf(error)), 160);
    throw lineError(file, lastParsedLine + 1, cause);
  }
}

function recordsOf(
  text: string,
  delimiter: string,
  options: { to?: number; skip_records_with_error?: boolean },
  onLine = (_: number): void => {},
): TableRecord[] {
  const records: TableRecord[] = [];
  let previousEndLine = 0;
  parse(text, {
    ...options,
    delimiter,
    record_delimiter: '\n',
    relax_column_count: true,
    relax_quotes: true,
    ltrim: delimiter !== '\t',
    on_record(cells: string[], { lines }) {
      const record = { cells: cells.map((cell) => cell.trim()), line: previousEndLine + 1, endLine: lines };
      if (record.cells.some(Boolean) && !FENCE.test(record.cells.join(''))) records.push(record);
      previousEndLine = lines;
      onLine(lines);
      return null;
    },
  });
  return records;
}
