import { isDeepStrictEqual } from 'node:util';
import type { Column } from '../../core/records/item.js';
import { clip, oneLine } from '../../core/text/text.js';
import { dateReader } from './csv-dates.js';
import { nameOf, RowFinder, type Target } from './csv-links.js';
import { isArchived, stateOf } from './csv-state.js';
import { readTodoist } from './csv-todoist.js';
import {
  countPart,
  detailsFrom,
  lineError,
  type ParsedSource,
  type ReadContext,
  type Row,
  rowFromFields,
  sayComment,
} from './row.js';
import { readTable, type Table, type Tracker } from './table.js';
import type { TableRecord } from './table-records.js';
import { unreadColumns } from './unread-columns.js';
import { parsePriority, splitList } from './vocabulary.js';

const STATE_COLUMNS: readonly Column[] = ['status', 'list', 'category', 'resolution', 'done'];

/** What a spreadsheet makes of a long number, such as an Asana id. Many rows then have the same one. */
const ROUNDED_NUMBER = /^\d([.,]\d+)?E\+\d\d$/;

/** Trello follows each label's name with its colour. */
const TRELLO_COLOUR = / ?\((green|yellow|orange|red|purple|blue|sky|lime|pink|black|null)(_dark|_light)?\)$/;

/** Reads a tracker's export, or any sheet with a column of titles. */
export function readCsv(content: string, context: ReadContext): ParsedSource {
  const { file } = context;
  const whole = readTable(content, file, context.columns);
  for (const record of whole.records) checkRecord(whole, record, file);
  const todoist = whole.tracker === 'todoist' ? readTodoist(whole, context) : null;
  const table = todoist?.table ?? whole;
  const warnings = [...(todoist?.warnings ?? missingStateWarning(table, file)), ...roundedIdWarning(table, file)];

  const targets = table.records.map((record) => targetOf(table, record));
  const byRecord = new Map(todoist ? targets.map((target) => [target.record, target]) : []);
  const finder = new RowFinder(table, targets);
  const linked = (record: TableRecord, column: Column): (Target | string)[] =>
    table
      .cellsOf(record)
      .all(column)
      .flatMap((cell) => finder.list(cell, record));
  const blockers = blockersByRow(targets, (record) => linked(record, 'blocks'));
  const datesOf = dateReader(table, context, (warning) => warnings.push(warning));

  const rows = new Map<Target, Row>();
  const children: [child: Row, parent: Target | string][] = [];
  for (const target of targets) {
    const { ref, title, record } = target;
    const cells = table.cellsOf(record);
    if (isDeepStrictEqual(record.cells, table.header) || isArchived(cells, file, record.line)) continue;
    if (title === '') {
      warnings.push(`${file}:${record.line}: this row has no title, and is skipped.`);
      continue;
    }
    const task = todoist?.tasks.get(record);
    const parent = (task?.parent && byRecord.get(task.parent)) ?? finder.parent(cells.first('parent'), record);
    const { createdAt, updatedAt, dueAt, startsAt } = datesOf(record);
    const { state, started, unknownStatus } = stateOf(cells, table.tracker, context.states);
    const details = detailsFrom({
      comments: [...commentsOf(table, record), ...(task?.comments ?? [])],
      related: linked(record, 'related').map(nameOf),
      startsAt,
      unknownStatus,
    });
    const fields = {
      ref,
      title,
      body: withoutFormulaGuard(cells.first('body'), table.tracker),
      state,
      started,
      priority: parsePriority(cells.first('priority')),
      labels: [...labelsOf(table, record), ...(task?.labels ?? [])],
      dependsOn: [...new Set([...linked(record, 'dependsOn'), ...(blockers.get(target) ?? [])].map(nameOf))],
      createdAt,
      dueAt,
      moves: updatedAt === null || updatedAt === createdAt ? [] : [{ at: updatedAt, text: 'Updated in the tracker' }],
      details,
    };
    const row = rowFromFields(fields, file, record.line, record.endLine);
    rows.set(target, row);
    if (parent) children.push([row, parent]);
  }
  return {
    rows: [...rows.values()],
    skipped: whole.records.length - rows.size,
    warnings,
    parents: children.flatMap(([child, parent]) => linkToParent(child, parent, rows)),
    secondIds: secondIdsOf(table, targets),
    unreadColumns: unreadColumns(table, finder, context.columns),
  };
}

function checkRecord({ header, delimiter }: Table, { cells, line }: TableRecord, file: string): void {
  if (/^(<{7}|>{7}) /.test(cells[0] ?? ''))
    throw lineError(file, line, 'this is a merge conflict marker. Resolve the merge');
  if (cells.slice(header.length).some(Boolean)) {
    throw lineError(
      file,
      line,
      `this row has more cells than the header. Put quotation marks around a cell that holds “${delimiter}”`,
    );
  }
}

function missingStateWarning({ header, indexesOf }: Table, file: string): string[] {
  if (header.filter(Boolean).length < 2 || STATE_COLUMNS.some((column) => indexesOf(column).length > 0)) return [];
  const titles = clip(oneLine(header[indexesOf('title')[0] ?? 0] ?? ''), 40);
  return [
    `${file}: no column is headed Status or Done, so every row under “${titles}” counts as open. If a column holds the state, name it with --column status=HEADING, or under "columns".`,
  ];
}

function roundedIdWarning({ records, cellsOf }: Table, file: string): string[] {
  const rounded = records.find((record) => ROUNDED_NUMBER.test(cellsOf(record).first('id')));
  if (!rounded) return [];
  const id = cellsOf(rounded).first('id');
  return [
    `${file}:${rounded.line}: a spreadsheet has rounded the id to ${id}, so such ids are not used. Export the file again, and do not save it from a spreadsheet.`,
  ];
}

function targetOf(table: Table, record: TableRecord): Target {
  const cells = table.cellsOf(record);
  const id = oneLine(cells.first('id'));
  const ref = id === '' || ROUNDED_NUMBER.test(id) ? null : id;
  return { ref, title: oneLine(withoutFormulaGuard(cells.first('title'), table.tracker)), record };
}

function secondIdsOf(table: Table, targets: readonly Target[]): [id: string, ref: string][] {
  return targets.flatMap(({ ref, record }) => {
    const id = table.cellsOf(record).first('internalId');
    return id && ref && id !== ref ? [[id, ref]] : [];
  });
}

/**
 * Exports put an apostrophe before text that a spreadsheet would take for a formula.
 * GitLab may do so when any line of the text starts like one, as a list's lines do.
 */
function withoutFormulaGuard(text: string, tracker: Tracker): string {
  if (!text.startsWith("'")) return text;
  const rest = text.slice(1);
  const isGuarded = /^[=+@>-]/.test(rest) || (tracker === 'gitlab' && /^[=+@;-]/m.test(rest));
  return isGuarded ? rest : text;
}

/** Turns round what each row says that it blocks. */
function blockersByRow(
  targets: readonly Target[],
  blockedBy: (record: TableRecord) => (Target | string)[],
): Map<Target | string, Target[]> {
  const blockers = new Map<Target | string, Target[]>();
  for (const target of targets) {
    for (const blocked of blockedBy(target.record)) {
      const known = blockers.get(blocked);
      if (known) known.push(target);
      else blockers.set(blocked, [target]);
    }
  }
  return blockers;
}

function labelsOf(table: Table, record: TableRecord): string[] {
  const labels = table.cellsOf(record).all('labels').flatMap(splitList);
  return table.tracker === 'trello' ? labels.flatMap((label) => label.replace(TRELLO_COLOUR, '') || []) : labels;
}

/** Jira has a column for each comment. A sheet may have Notes beside its Description, and only the first is the body. */
function commentsOf({ header, indexesOf }: Table, { cells }: TableRecord): string[] {
  const [, ...otherBodies] = indexesOf('body').filter((index) => cells[index]);
  return [...otherBodies, ...indexesOf('comments')].flatMap((index) => sayComment(cells[index], header[index]));
}

/** A parent with an id is returned, to be counted with those of other files. One with none is known by its line. */
function linkToParent(child: Row, parent: Target | string, rows: ReadonlyMap<Target, Row>): [Row, string][] {
  if (typeof parent === 'string' || parent.ref !== null) {
    child.details = { ...child.details, parents: [nameOf(parent)] };
    return [[child, nameOf(parent)]];
  }
  const row = rows.get(parent);
  if (!row) return [];
  child.details = { ...child.details, parentLine: row.line };
  countPart(row, child);
  return [];
}
