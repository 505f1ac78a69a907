/**
 * Corrects the record's times after the clock has jumped. Steward cannot tell which of two clocks is right, so each
 * correction is kept in `corrected_times` with the original, and is undone if the clock returns.
 */

import type { Database } from 'better-sqlite3';
import { ERA } from './corrected-times.js';
import { TIME_COLUMNS, type TimeColumn } from './time-columns.js';

interface Correction {
  /** The jump's number. */
  jump: number;
  now: number;
  /** The times from here on are corrected. */
  from: number;
  /** How far the clock moved. */
  by: number;
  /** How far the jobs' schedules have been served, by the new clock. */
  scheduledUntil: number;
}

const sourceOf = ({ table, column }: TimeColumn): string => `'${table}.${column}'`;
const timeOf = ({ table, column, read }: TimeColumn): string => read ?? `${table}.${column}`;

/** SQL for a row's entry under a jump, if the jump has one. */
function entryOf(column: TimeColumn, field: 'original' | 'corrected', jump: string): string {
  return `(SELECT ${field} FROM corrected_times WHERE source = ${sourceOf(column)} AND row_key = +(${column.key}) AND jump = ${jump})`;
}

/** A new era's schedule goes on from each job's `since`, so that must be at least the job's last slot. */
export function closeSchedules(db: Database): void {
  db.exec(`UPDATE jobs SET since = max(since,
    coalesce((SELECT max(at) FROM slots WHERE job = jobs.name AND origin = 'schedule' AND era = ${ERA}), since))`);
}

/**
 * After the clock went back. What is dated after now has happened by now. A deadline that was set under the old clock,
 * which began at `from`, keeps the time that it had left.
 */
export function correctFutureTimes(db: Database, correction: Correction): void {
  for (const column of TIME_COLUMNS) {
    const time = timeOf(column);
    const corrected = column.kind === 'past' ? '@now' : `iif(${time} >= @from, ${time} + @by, ${time})`;
    correct(db, column, `${time} > @now`, corrected, correction);
  }
  moveFigures(db, correction, Number.MAX_SAFE_INTEGER);
}

/** After the clock returned: undoes the corrections of jump number `back`, and moves what was recorded since then forward. */
export function undoCorrections(db: Database, correction: Correction, back: number, lastRightTime: number): void {
  const undone = String(back);
  for (const column of TIME_COLUMNS) {
    const time = timeOf(column);
    const original = entryOf(column, 'original', undone);
    const isAsCorrected = `${time} = ${entryOf(column, 'corrected', undone)}`;
    if (column.read) keep(db, column, isAsCorrected, original, correction);
    else db.exec(`UPDATE OR IGNORE ${column.table} SET ${column.column} = ${original} WHERE ${isAsCorrected}`);
    const moved = column.kind === 'past' ? `min(${time} + @by, @now)` : `${time} + @by`;
    // A time that was corrected may have been cleared since, as a retry's is once it has run.
    const isNew = `${time} NOT NULL AND ${time} IS NOT ${original}`;
    correct(db, column, `(${time} >= @from OR ${original} NOT NULL) AND ${isNew}`, moved, correction);
  }
  moveFigures(db, correction, lastRightTime);
}

function correct(db: Database, column: TimeColumn, condition: string, usual: string, correction: Correction): void {
  keep(db, column, `${column.where} AND ${condition}`, column.corrected ?? usual, correction);
  if (column.read) return;
  const corrected = entryOf(column, 'corrected', '@jump');
  db.prepare(`UPDATE OR IGNORE ${column.table} SET ${column.column} = ${corrected} WHERE ${corrected} NOT NULL`).run(
    correction,
  );
}

function keep(db: Database, column: TimeColumn, condition: string, corrected: string, correction: Correction): void {
  db.prepare(`
    INSERT INTO corrected_times (source, row_key, jump, original, corrected)
    SELECT ${sourceOf(column)}, ${column.key}, @jump, ${timeOf(column)}, ${corrected} FROM ${column.table} WHERE ${condition}`).run(
    correction,
  );
}

function moveFigures(db: Database, correction: Correction, before: number): void {
  const resetsAt = "value ->> 'resetsAt'";
  db.prepare(`
    UPDATE figures SET figures = (SELECT json_group_array(json(
      iif(${resetsAt} >= @from AND ${resetsAt} < @before, json_set(value, '$.resetsAt', ${resetsAt} + @by), value)
    )) FROM json_each(figures.figures))`).run({ ...correction, before });
}
