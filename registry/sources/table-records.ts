import { parse } from 'csv-parse/sync';
import { codeOf, messageOf } from '../../core/errors.js';
import { clip, oneLine } from '../../core/text/text.js';
import { lineError } from './row.js';

/** A table that was pasted from a chat or a note may still be in its code fence. */
const FENCE = /^(`{3,}|~{3,})\w*$/;

export interface TableRecord {
  cells: string[];
  line: number;
  endLine: number;
}

export function parseAllRecords(text: string, delimiter: string, file: string): TableRecord[] {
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
    const emptyLines = text
      .split('\n')
      .slice(lastParsedLine)
      .findIndex((line) => line.trim() !== '');
    throw lineError(file, lastParsedLine + 1 + Math.max(0, emptyLines), cause);
  }
}

export function recordsOf(
  text: string,
  delimiter: string,
  options: { to?: number; skip_records_with_error?: boolean },
  onLine = (_: number): void => {},
): TableRecord[] {
  const records: TableRecord[] = [];
  let previousEndLine = 0;
  let earlierEmptyLines = 0;
  parse(text, {
    ...options,
    delimiter,
    record_delimiter: '\n',
    relax_column_count: true,
    // Otherwise the parser builds an error for each one, and then drops it.
    skip_empty_lines: true,
    relax_quotes: true,
    ltrim: delimiter !== '\t',
    on_record(cells: string[], { lines, empty_lines: emptyLines }) {
      const line = previousEndLine + 1 + emptyLines - earlierEmptyLines;
      const record = { cells: cells.map((cell) => cell.trim()), line, endLine: lines };
      if (record.cells.some(Boolean) && !FENCE.test(record.cells.join(''))) records.push(record);
      previousEndLine = lines;
      earlierEmptyLines = emptyLines;
      onLine(lines);
      return null;
    },
  });
  return records;
}
