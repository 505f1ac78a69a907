import type { StateChange, StateWriter } from './row.js';
import { readTable, type Table } from './table.js';
import { statusFor } from './vocabulary.js';

const STATUSES = { open: 'To Do', done: 'Done', dropped: 'Cancelled' };

/** The ways that a spreadsheet writes a checkbox: unticked, then ticked. */
const CHECKBOX_STYLES = [
  ['FALSE', 'TRUE'],
  ['False', 'True'],
  ['false', 'true'],
  ['No', 'Yes'],
  ['no', 'yes'],
  ['N', 'Y'],
  ['0', '1'],
  ['☐', '☑'],
  ['[ ]', '[x]'],
  ['', 'x'],
] as const;

/**
 * Changes a row's status cell, or its checkbox if there is no status column. It uses the words that the table already
 * has.
 */
export const writeCsvStates: StateWriter = (content, changes, { file }) => {
  const table = readTable(content, file);
  const [columnIndex] = [...table.indexesOf('status'), ...table.indexesOf('done')];
  if (columnIndex === undefined) return content;
  const lines = content.split(/(?<=\r\n|\r(?!\n)|\n)/);
  for (const { row, to } of changes) {
    const word = wordFor(table, columnIndex, to);
    if (word === null) continue;
    const width = table.records.find(({ line }) => line === row.line)?.cells.length ?? 0;
    const record = lines
      .slice(row.line - 1, row.endLine)
      .join('')
      .replace(/(\r\n|\r|\n)?$/, (end) => table.delimiter.repeat(Math.max(0, columnIndex + 1 - width)) + end);
    lines.fill('', row.line - 1, row.endLine);
    lines[row.line - 1] = withCell(record, table.delimiter, columnIndex, word);
  }
  return lines.join('');
};

/** Null if the column cannot express the state: a checkbox has no mark for "dropped". */
function wordFor({ records, indexesOf }: Table, columnIndex: number, to: StateChange['to']): string | null {
  const inUse = [...new Set(records.map(({ cells }) => cells[columnIndex] ?? ''))];
  if (indexesOf('status').length > 0) return statusFor(to, inUse) ?? STATUSES[to];
  const [unticked, ticked] = CHECKBOX_STYLES.find((box) => box.some((mark) => inUse.includes(mark))) ?? ['', 'x'];
  return { open: unticked, done: ticked, dropped: null }[to];
}

function withCell(record: string, delimiter: string, columnIndex: number, word: string): string {
  const cell = `(?: *"(?:[^"]|"")*"(?![^${delimiter}\\r\\n])|[^${delimiter}\\r\\n]*)`;
  return record.replace(
    new RegExp(`^((?:${cell}[${delimiter}]){${columnIndex}} *)(${cell})`),
    (_, before, old) => before + (old.startsWith('"') ? `"${word}"` : word),
  );
}
