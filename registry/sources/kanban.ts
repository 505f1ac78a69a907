import { oneLine } from '../../core/text/text.js';
import { DATE_PATTERN } from '../../core/time/dates.js';
import { cardDateReader, type DatedText } from './kanban-dates.js';
import { readMarkdown, rowOfBox } from './markdown.js';
import { withDialect } from './markdown-code.js';
import { editCheckbox } from './markdown-write.js';
import { ruleOf } from './obsidian-recurrence.js';
import type { ReadContext, Reader, Row } from './row.js';
import type { RowEditor } from './row-edit.js';
import { namedStatus, normalizeWords, readStatus, type Status } from './vocabulary.js';

/** Obsidian's Kanban plugin writes these two words in the language of the app. */
const COMPLETE = /^\*\*(complete|completato|concluído|fertiggestellt|выполнено|完了|完成|완료됨)\*\*\s*$/i;
const ARCHIVE = /^(archived?|archiv|archivio|arquivado|архивировать|アーカイブ|归档|보관됨)$/;

const HEADING = /^#{1,6}(?:\s|$)(.*)$/s;
/** A board can be set to put the time of archiving before or after a card's text. */
const ARCHIVED_AT = new RegExp(
  String.raw`^\s*(?:${DATE_PATTERN}) \d\d?:\d\d(?: ?[ap]m)?(?: [-–|:])? | (?:[-–|:] )?(?:${DATE_PATTERN}) \d\d?:\d\d(?: ?[ap]m)?$`,
  'i',
);

interface Lane {
  name: string;
  /** Null if its name does not say what it means. */
  status: Status | null;
  isArchive: boolean;
}

export function isKanbanBoard(text: string): boolean {
  const frontMatter = /^---[ \t]*[\r\n]([\s\S]*?)^---/my.exec(text.slice(0, 20_000).trimStart());
  return frontMatter !== null && /^["']?kanban-plugin["']? *:/im.test(frontMatter[1] ?? '');
}

/** Reads a board of Obsidian's Kanban plugin. A card has its lane's state, unless its own box is closed. */
export const readKanban: Reader = (content, context) => {
  const readDates = cardDateReader(content, context);
  const cards = new Map<Row, { lane: Lane | null; more: string } & Pick<DatedText, 'day' | 'time'>>();
  const dateWarnings: string[] = [];
  let lane: Lane | null = null;
  const datesIn = (text: string, line: number): DatedText => {
    const dated = readDates(text);
    for (const fault of dated.faults)
      dateWarnings.push(
        `${context.file}:${line}: ${fault}, or set the board’s date format. Until then it is not used.`,
      );
    return dated;
  };

  const parsed = readMarkdown(content, context, {
    // The plugin shows any entry of a lane's list as a card, with a box or without.
    taskIn: (text) => (lane && /^[-*+] +[^\s*-]/.test(text) ? { mark: '', text: text.slice(2) } : null),
    rowOf({ mark, text, line }, warnings) {
      const { day, time, faults, text: undated } = datesIn(text.trimEnd().replace(/ \^[\w-]+$/, ''), line);
      const whole = lane?.isArchive ? undated.replace(ARCHIVED_AT, '') : undated;
      // Older boards keep a card of several lines on one.
      const card = whole.replace(/<br ?\/?>/gi, '\n').trim();
      const [first = ''] = card.split('\n', 1);
      const more = card.slice(first.length).trim();
      // A date that was left in the text has its warning already.
      const row = rowOfBox({ mark, text: card, line }, context, faults.length ? [] : warnings);
      if (!row) return null;
      if (more) row.title = rowOfBox({ mark, text: first, line }, context, [])?.title ?? row.title;
      cards.set(row, { lane, day, time, more });
      return row;
    },
    readLine(text, line, owner) {
      const card = owner && cards.get(owner);
      if (card) {
        const { day, time } = datesIn(text, line);
        card.day = day ?? card.day;
        card.time = time ?? card.time;
      } else if (HEADING.test(text)) lane = laneOf(text, context);
      else if (lane && COMPLETE.test(text))
        lane.status = namedStatus(lane.name, context.states) ?? { state: 'done', started: false };
      return false;
    },
    revisionOf: (row, plain) => {
      const own = cards.get(row)?.lane;
      return withDialect(plain, `kanban ${own?.name} ${own?.status?.state}`);
    },
  });

  for (const [row, { lane: own, day, time, more }] of cards) {
    if (day) row.dueAt = (time ? day.set({ hour: time.hour, minute: time.minute }) : day).toMillis();
    if (more) row.body = `${more}\n${row.body}`.trimEnd();
    if (own) applyLane(row, own);
  }
  countClosedParts(parsed.rows);
  return { ...parsed, warnings: [...(parsed.warnings ?? []), ...dateWarnings] };
};

function laneOf(heading: string, { states }: ReadContext): Lane {
  // A number in brackets is the lane's limit of cards.
  const name = oneLine(HEADING.exec(heading)?.[1] ?? '').replace(/ ?\(\d+\)$/, '') || '(a lane with no name)';
  const isArchive = ARCHIVE.test(normalizeWords(name));
  // Nothing shows that an archived card with an empty box was done.
  const usual: Status | null = isArchive ? { state: 'dropped', started: false } : readStatus(name);
  return { name, isArchive, status: namedStatus(name, states) ?? usual };
}

function applyLane(row: Row, { name, status }: Lane): void {
  if (row.state === 'done' || row.state === 'dropped') return;
  if (!status) {
    if (row.state === 'open') row.details = { ...row.details, unknownStatus: name };
  } else if (status.state === 'open') {
    row.started ||= status.started && row.details?.parentLine === undefined;
  } else {
    row.state = status.state;
    row.started = false;
    delete row.details?.unknownStatus;
  }
}

/** The lanes may have closed sub-tasks whose own boxes are empty. */
function countClosedParts(rows: readonly Row[]): void {
  const parents = new Map(rows.filter(({ parts }) => parts > 0).map((row) => [row.line, row]));
  for (const parent of parents.values()) parent.partsClosed = 0;
  for (const { state, details } of rows) {
    const parent = parents.get(details?.parentLine ?? 0);
    if (parent && (state === 'done' || state === 'dropped')) parent.partsClosed += 1;
  }
}

/** As on the board itself, ticking a card leaves it in its lane. */
export const editKanbanCard: RowEditor = (lines, change, context) => {
  const { row, to } = change;
  const line = lines[row.line - 1] ?? '';
  if (to === 'open') {
    const unticked = lines.with(row.line - 1, line.replace(/\[.{1,3}?\]/u, '[ ]')).join('\n');
    if (readKanban(unticked, context).rows.find((card) => card.line === row.line)?.state !== 'open')
      return { refusal: 'is in a lane for cards that are not open. Move it to another lane of the Kanban board' };
  }
  if (to === 'done' && ruleOf(line) !== null) {
    const card = lines.slice(row.line - 1, row.endLine).join('\n');
    if (cardDateReader(lines.join('\n'), context)(card).day)
      return { refusal: 'repeats, and Obsidian Tasks does not move a Kanban date. Close it on the board' };
  }
  return editCheckbox(lines, change, context);
};
