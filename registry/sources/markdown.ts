import { stripVTControlCharacters } from 'node:util';
import { LIMITS } from '../../core/limits.js';
import type { ItemState } from '../../core/records/item.js';
import { oneLine, splitLines } from '../../core/text/text.js';
import { nestingError } from './limit-checks.js';
import { TaskBody } from './markdown-code.js';
import { editLines, lineError, type ParsedSource, type ReadContext, type Row, type StateWriter } from './row.js';
import { ambiguousDateWarning } from './start-date.js';
import { readTaskText } from './task-text.js';

/** An indent, a list marker and a box. People also type `-[ ]`, `- []` and `- [ x]`; `- [x](a.md)` is a link. */
const CHECKBOX = /^([\s>]*)(?:[-*+•]|\d+[.)])\s*\[\s?(\S?)\uFE0F?\s?\](?!\([^\s()]{0,500}?[./:#]|(?<! \]): )(.*)$/su;
const FENCE = /^[\s>]*(?:(?:[-*+]|\d+[.)])\s+)?(`{3,}(?!.*`)|~{3,})(.*)$/s;

const STATES = new Map<string, ItemState>([
  ['x', 'done'],
  ['✓', 'done'],
  ['✔', 'done'],
  ['✅', 'done'],
  ['☑', 'done'],
  ['~', 'parked'],
  ['>', 'parked'],
  ['-', 'dropped'],
  ['❌', 'dropped'],
]);

/** A code block or a comment. Checkboxes inside it are only examples. */
interface IgnoredBlock {
  line: number;
  name: 'code block' | 'comment';
  boxes: number;
  /** Set for code that is under a task. */
  addLine?(line: string, lineNumber: number): void;
  endsAt(line: string): boolean;
}

/** Reads the checklists in a Markdown file, with Obsidian Tasks' marks. Lines and code under a box are its body. */
export function readMarkdown(content: string, context: ReadContext): ParsedSource {
  const rows: Row[] = [];
  let ancestors: { row: Row; indent: number }[] = [];
  let ignoredBlock: IgnoredBlock | null = null;
  const warnings: string[] = [];
  let skipped = 0;
  const bodies = new Map<Row, TaskBody>();
  const bodyOf = (row: Row): TaskBody => {
    const body = bodies.get(row) ?? new TaskBody();
    bodies.set(row, body);
    return body;
  };

  for (const [index, line] of splitLines(content).entries()) {
    const lineNumber = index + 1;
    if (line.includes('\0'))
      throw lineError(context.file, lineNumber, 'this is not UTF-8 text. Save the file again as UTF-8');
    const box = CHECKBOX.exec(stripVTControlCharacters(line));
    if (ignoredBlock) {
      if (box) {
        ignoredBlock.boxes += 1;
        skipped += 1;
      }
      ignoredBlock.addLine?.(line, lineNumber);
      if (ignoredBlock.endsAt(line)) ignoredBlock = null;
      continue;
    }
    if (/^[\s>]*$/.test(line)) continue;
    ignoredBlock = ignoredBlockFrom(line, lineNumber);

    const margin = /^[\s>]*/.exec(line)?.[0] ?? '';
    const indent = margin.replaceAll('\t', '    ').length;
    // People often paste code straight under a task, and do not indent it.
    const above = ancestors.at(-1)?.row.endLine === index ? ancestors : [];
    ancestors = ancestors.filter((ancestor) => ancestor.indent < indent);
    for (const { row } of ancestors) row.endLine = lineNumber;
    const parent = ancestors.at(-1)?.row;
    const row = box && rowFrom(box[2] ?? '', box[3] ?? '', lineNumber, context, warnings);

    if (row) {
      rows.push(row);
      if (parent) row.details = { ...row.details, parentLine: parent.line };
      ancestors.push({ row, indent });
      if (ancestors.length > LIMITS.nesting) throw nestingError(context.file, lineNumber);
      if (parent) parent.parts += 1;
      if (parent && (row.state === 'done' || row.state === 'dropped')) parent.partsClosed += 1;
    } else if (box) {
      skipped += 1;
    } else if (ignoredBlock?.name === 'code block') {
      const owners = parent ? ancestors : above;
      ignoredBlock.addLine = (code, number) => {
        for (const { row: owner } of owners) owner.endLine = number;
        const task = owners.at(-1)?.row;
        if (task) bodyOf(task).addCode(code, margin.length);
      };
      ignoredBlock.addLine(line, lineNumber);
    } else if (parent && !ignoredBlock) {
      bodyOf(parent).addProse(line);
    }
  }

  if (ignoredBlock && ignoredBlock.boxes > 0) {
    throw lineError(
      context.file,
      ignoredBlock.line,
      `this ${ignoredBlock.name} is never closed, and would hide the boxes below it`,
    );
  }
  const noBody = new TaskBody();
  for (const row of rows) {
    const body = bodies.get(row) ?? noBody;
    row.body = body.text;
    row.revision = body.revisionOf(row.revision);
  }
  return { rows, skipped, warnings };
}

function ignoredBlockFrom(opening: string, line: number): IgnoredBlock | null {
  const fence = FENCE.exec(opening)?.[1];
  if (fence) {
    const endsAt = (text: string): boolean => {
      const [, closing, rest] = FENCE.exec(text) ?? [];
      return closing?.startsWith(fence) === true && rest?.trim() === '';
    };
    return { line, name: 'code block', boxes: 0, endsAt };
  }
  const [, start, rest = ''] = /^\s*(<!--|%%)(.*)$/s.exec(opening) ?? [];
  const end = start === '%%' ? start : '-->';
  if (!start || rest.includes(end)) return null;
  return { line, name: 'comment', boxes: 0, endsAt: (text) => text.includes(end) };
}

/** Null for a box with nothing beside it, and for a numbered reference such as `- [1] Knuth`. */
function rowFrom(rawMark: string, text: string, line: number, context: ReadContext, warnings: string[]): Row | null {
  const mark = rawMark.toLowerCase();
  if (/\d/.test(mark)) return null;
  const { title, closedAt, ambiguous, ref, priority, labels, dependsOn, createdAt, dueAt, startsAt } = readTaskText(
    text,
    line,
    context,
  );
  for (const date of ambiguous) warnings.push(ambiguousDateWarning(context.file, line, date));
  if (oneLine(title) === '') return null;
  return {
    ref,
    priority,
    labels,
    dependsOn,
    createdAt,
    dueAt,
    details: startsAt === undefined ? undefined : { startsAt },
    title: oneLine(title),
    body: '',
    state: STATES.get(mark) ?? 'open',
    started: mark === '/',
    parts: 0,
    partsClosed: 0,
    moves: closedAt === null ? [] : [{ at: closedAt, text: 'Closed in the checklist' }],
    revision: `${mark} ${text.trim().replace(/\s+/g, ' ')}`,
    file: context.file,
    line,
    endLine: line,
  };
}

const MARKS = { open: ' ', done: 'x', dropped: '-' };

export const writeMarkdownStates: StateWriter = (text, changes) =>
  editLines(text, changes, (line, { to }) => line.replace(/\[\s?\S?\uFE0F?\s?\]/u, `[${MARKS[to]}]`));
