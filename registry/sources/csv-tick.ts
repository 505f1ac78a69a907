import type { Tick, Ticker } from './row.js';
import { readTable, type Table } from './table.js';
import { statusFor } from './vocabulary.js';

const STATUSES = { open: 'To Do', done: 'Done', dropped: 'Cancelled' };

/** The ways that a sheet writes a box, unticked and ticked. */
const BOXES = [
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

/** Changes a row's status cell or, with none, its box, in the words that the table already uses. */
export const tickCsv: Ticker = (content, ticks, { file }) => {
  const table = readTable(content, file);
  const [place] = [...table.placesOf('status'), ...table.placesOf('done')];
  if (place === undefined) return content;
  const pieces = content.split(/(?<=\r\n|\r(?!\n)|\n)/);
  for (const { row, to } of ticks) {
    const word = wordFor(table, place, to);
    if (word === null) continue;
    const width = table.records.find(({ line }) => line === row.line)?.cells.length ?? 0;
    const record = pieces
      .slice(row.line - 1, row.endLine)
      .join('')
      .replace(/(\r\n|\r|\n)?$/, (end) => table.delimiter.repeat(Math.max(0, place + 1 - width)) + end);
    pieces.fill('', row.line - 1, row.endLine)[row.line - 1] = withCell(record, table.delimiter, place, word);
  }
  return pieces.join('');
};

/** Null where the column cannot say it: a box has no mark for what is dropped. */
function wordFor({ records, placesOf }: Table, place: number, to: Tick['to']): string | null {
  const inUse = [...new Set(records.map(({ cells }) => cells[place] ?? ''))];
  if (placesOf('status').length > 0) return statusFor(to, inUse) ?? STATUSES[to];
  const [unticked, ticked] = BOXES.find((box) => box.some((mark) => inUse.includes(mark))) ?? ['', 'x'];
  return { open: unticked, done: ticked, dropped: null }[to];
}

function withCell(record: string, delimiter: string, place: number, word: string): string {
  const cell = `(?: *"(?:[^"]|"")*"(?![^${delimiter}\\r\\n])|[^${delimiter}\\r\\n]*)`;
  return record.replace(
    new RegExp(`^((?:${cell}[${delimiter}]){${place}} *)(${cell})`),
    (_, before, old) => before + (old.startsWith('"') ? `"${word}"` : word),
  );
}
