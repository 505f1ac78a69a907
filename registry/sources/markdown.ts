import { stripVTControlCharacters } from 'node:util';
import { LIMITS } from '../../core/limits.js';
import type { ItemState } from '../../core/records/item.js';
import { asTitle, sha256, splitLines } from '../../core/text/text.js';
import { dateFault } from '../../core/time/dates.js';
import { tooDeep } from './bounds.js';
import { badLine, editLines, type ReadContext, type Reading, type Row, type Ticker } from './row.js';
import { readTaskText } from './task-text.js';

/** An indent, a list marker and a box. People also type `-[ ]`, `- []` and `- [ x]`; `- [x](a.md)` is a link. */
const BOX = /^([\s>]*)(?:[-*+•]|\d+[.)])\s*\[\s?(\S?)\uFE0F?\s?\](?!\([^\s()]{0,500}?[./:#]|(?<! \]): )(.*)$/su;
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

/** A stretch in which boxes are only examples: a code block, or a comment. */
interface Aside {
  line: number;
  name: string;
  boxes: number;
  endsAt(line: string): boolean;
}

/** Reads the checklists in a Markdown file, with Obsidian Tasks' marks. Lines indented under a box are its body. */
export function readMarkdown(content: string, context: ReadContext): Reading {
  const rows: Row[] = [];
  let above: { row: Row; indent: number }[] = [];
  let aside: Aside | null = null;
  const warnings: string[] = [];
  let skipped = 0;

  for (const [index, line] of splitLines(content).entries()) {
    const number = index + 1;
    if (line.includes('\0'))
      throw badLine(context.file, number, 'this is not UTF-8 text. Save the file again as UTF-8');
    const box = BOX.exec(stripVTControlCharacters(line));
    if (aside) {
      if (box) aside.boxes += 1;
      if (box) skipped += 1;
      if (aside.endsAt(line)) aside = null;
      continue;
    }
    if (/^[\s>]*$/.test(line)) continue;
    aside = asideFrom(line, number);

    const indent = (/^[\s>]*/.exec(line)?.[0] ?? '').replaceAll('\t', '    ').length;
    above = above.filter((holder) => holder.indent < indent);
    for (const { row } of above) row.endLine = number;
    const parent = above.at(-1)?.row;
    const row = box && rowFrom(box[2] ?? '', box[3] ?? '', number, context, warnings);

    if (row) {
      rows.push(row);
      if (above.push({ row, indent }) > LIMITS.nesting) throw tooDeep(context.file, number);
      if (parent) parent.parts += 1;
      if (parent && (row.state === 'done' || row.state === 'dropped')) parent.partsClosed += 1;
    } else if (box) skipped += 1;
    else if (parent && !aside) parent.body += `${parent.body && '\n'}${line.replace(/^[\s>]*/, '').trimEnd()}`;
  }

  if (aside && aside.boxes > 0) {
    throw badLine(context.file, aside.line, `this ${aside.name} is never closed, and would hide the boxes below it`);
  }
  for (const row of rows) row.revision = sha256(`${row.revision}\n${row.body}`);
  return { rows, skipped, warnings };
}

function asideFrom(opening: string, line: number): Aside | null {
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
function rowFrom(written: string, text: string, line: number, context: ReadContext, warnings: string[]): Row | null {
  const mark = written.toLowerCase();
  if (/\d/.test(mark)) return null;
  const { title, closedAt, ambiguous, ref, priority, labels, dependsOn, createdAt, dueAt } = readTaskText(
    text,
    line,
    context,
  );
  for (const date of ambiguous)
    warnings.push(`${context.file}:${line}: ${dateFault(date, 'ambiguous')}. Until then it is not used.`);
  if (asTitle(title) === '') return null;
  return {
    ref,
    priority,
    labels,
    dependsOn,
    createdAt,
    dueAt,
    title: asTitle(title),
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

export const tickMarkdown: Ticker = (text, ticks) =>
  editLines(text, ticks, (line, { to }) => line.replace(/\[\s?\S?\uFE0F?\s?\]/u, `[${MARKS[to]}]`));
