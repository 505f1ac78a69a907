import { StewardError } from '../../core/errors.js';
import type { ItemContent, ItemState, SourceFormat } from '../../core/records/item.js';
import { clip, oneLine, sha256 } from '../../core/text/text.js';
import { type DateOrder, dateFault, readDate } from '../../core/time/dates.js';

/** `closes`: the tracker gives a reason or a reference for the work's being finished. */
export interface Moved {
  at: number;
  text: string;
  closes?: boolean;
}

/** One piece of work as a tracker has it. */
export interface Row extends ItemContent {
  file: string;
  line: number;
  /** The last line that belongs to it, sub-tasks included. */
  endLine: number;
  state: ItemState;
  /** Changes when the row does, and not when it merely moves. */
  revision: string;
  createdAt: number | null;
  /** Movement that the row itself dates: an update, a comment, a tick. */
  moves: Moved[];
}

export interface Reading {
  rows: Row[];
  /** Rows that are not work. */
  skipped: number;
  /** The ids of rows that the tracker says were deleted on purpose. */
  deleted?: string[];
  /** Rows whose parent may be in another file, each with that parent's id. */
  parents?: [child: Row, parent: string][];
  /** What the author should know of, although the source could be read. */
  warnings?: string[];
  /** When the same text will read differently, as when a threshold date arrives. */
  staleAt?: number;
}

export interface ReadContext {
  file: string;
  zone: string;
  now: number;
  dateOrder?: DateOrder | null;
}

/** A format's reader. It gives every row, or throws `badLine`: a source is never half read. */
export type Reader = (text: string, context: ReadContext) => Reading;

export function badLine(file: string, line: number, cause: string): StewardError {
  return new StewardError('bad-source', `${file}:${line}: ${cause}.`);
}

/** A date in a field that is meant to hold one. Null if the field is empty. */
export function dateIn(
  { file, zone, dateOrder }: ReadContext,
  line: number,
  field: string,
  written: string | null | undefined,
): number | null {
  if (!written?.trim()) return null;
  const reading = readDate(written, zone, dateOrder);
  if (reading.kind === 'date') return reading.at;
  const otherwise = reading.kind === 'ambiguous' ? ', or say which with dateOrder in steward.yaml or --date-order' : '';
  throw badLine(file, line, `${field} ${dateFault(clip(oneLine(written), 64), reading.kind)}${otherwise}`);
}

export type Fields = Omit<Row, 'revision' | 'parts' | 'partsClosed' | 'file' | 'line' | 'endLine'>;

/** For a tracker whose rows are records. Any change to a field that Steward reads is a new revision. */
export function recordRow(fields: Fields, file: string, line: number, endLine = line): Row {
  // Spelt out, since an object that is made by spreading takes several times the room, and there may be a million.
  const { ref, title, body, state, started, priority, labels, dependsOn, dueAt, createdAt, moves } = fields;
  const revision = sha256(
    JSON.stringify([ref, title, body, state, started, priority, labels, dependsOn, dueAt, createdAt, moves]),
  );
  return {
    ref,
    title,
    body,
    state,
    started,
    priority,
    labels,
    dependsOn,
    dueAt,
    createdAt,
    moves,
    revision,
    parts: 0,
    partsClosed: 0,
    file,
    line,
    endLine,
  };
}

/** Counts each row among the parts of the rows that it names as its parents. */
export function countParts(rows: readonly Row[], parents: readonly (readonly [child: Row, parent: string])[]): void {
  const byRef = new Map(parents.length > 0 ? rows.map((row) => [row.ref?.toLowerCase(), row]) : []);
  for (const [child, ref] of parents) {
    const parent = byRef.get(ref.toLowerCase());
    if (!parent) continue;
    parent.parts += 1;
    if (child.state === 'done' || child.state === 'dropped') parent.partsClosed += 1;
  }
}

/** The author's change of state, for one row of a file that people edit. */
export interface Tick {
  row: Row;
  to: Exclude<ItemState, 'parked'>;
}

/** Gives the text with each row's one mark or status changed, and every other character as it was. */
export type Ticker = (text: string, ticks: readonly Tick[], context: ReadContext & { path: string }) => string;

/** Rewrites the line that each row begins on, and keeps its line end. */
export function editLines(text: string, ticks: readonly Tick[], edit: (line: string, tick: Tick) => string): string {
  const pieces = text.split(/(\r\n|\r|\n)/);
  for (const tick of ticks) pieces[2 * (tick.row.line - 1)] = edit(pieces[2 * (tick.row.line - 1)] ?? '', tick);
  return pieces.join('');
}

export interface ParseTask extends Omit<ReadContext, 'file'> {
  source: string;
  files: [name: string, bytes: Uint8Array][];
  format: SourceFormat;
}
