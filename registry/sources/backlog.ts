import { parseDocument } from 'yaml';
import { z } from 'zod';
import { messageOf, StewardError } from '../../core/errors.js';
import { checkSize, LIMITS } from '../../core/limits.js';
import { oneLine, splitLines } from '../../core/text/text.js';
import { sameDateIn } from '../../core/time/due.js';
import { splitComments } from './backlog-comments.js';
import { countMatches, depthOf, nestingError } from './limit-checks.js';
import {
  detailsFrom,
  lineError,
  type ParsedSource,
  parseDateField,
  type ReadContext,
  type RowFields,
  rowFromFields,
  type StateWriter,
} from './row.js';
import { backlogStatuses } from './tracker-settings.js';
import { parsePriority, readStatus, splitList, statusFor } from './vocabulary.js';

const FRONT_MATTER = /^(\s*---[ \t]*\n)([\s\S]*?)\n---[ \t]*(?:\n|$)/;
/** The YAML parser compares each key with all the keys before it. */
const MAX_ENTRIES = 2000;

const text = z.string({ error: 'must be text' }).default('');
const names = z
  .union([z.string().transform(splitList), z.array(z.string().transform(oneLine))], { error: 'must be a list' })
  .default([]);
const Task = z.object(
  {
    id: text,
    title: text,
    status: text,
    priority: text,
    created_date: text,
    updated_date: text,
    due_date: text,
    parent_task_id: text,
    labels: names,
    dependencies: names,
  },
  { error: 'must be keys and values' },
);

/** Reads one task of a Backlog.md folder. Drafts and the archive are not work, and an archived task counts as deleted on purpose. */
export function readBacklogTask(content: string, context: ReadContext): ParsedSource {
  const { file } = context;
  const normalized = splitLines(content).join('\n');
  const [head, opening = '', yaml = ''] = FRONT_MATTER.exec(normalized) ?? [];
  const inactiveFolder = /(?:^|\/)(drafts|archive)\/(?:tasks\/|drafts\/)?[^/]+$/i.exec(file)?.[1]?.toLowerCase();
  if (inactiveFolder === 'archive') {
    const deleted = /^id: *["']?([\w.-]+)/im.exec(yaml)?.slice(1) ?? [];
    return { rows: [], skipped: 1, deleted };
  }
  if (inactiveFolder) return { rows: [], skipped: 1, deleted: [] };
  if (head === undefined && /^\s*---\s*\nid:/i.test(normalized))
    throw lineError(file, 1, 'its front matter is never closed by a line of ---');
  if (head === undefined) return { rows: [], skipped: 1 };

  const lineOf = (offset: number): number => (opening + yaml.slice(0, offset)).split('\n').length;
  const lineOfKey = (key: string): number => lineOf(Math.max(0, yaml.search(new RegExp(`^${key}:`, 'im'))));
  const { data: task, error } = Task.safeParse(frontMatter(yaml, file, lineOf));
  if (error)
    throw lineError(file, 1, `${error.issues[0]?.path.join('.') || 'its front matter'} ${error.issues[0]?.message}`);
  if (oneLine(task.title) === '') {
    if (task.id === '') return { rows: [], skipped: 1 };
    throw lineError(file, 1, 'it has no title');
  }

  // Backlog.md writes times in UTC without a zone. Its older versions wrote the day first, with a two-digit year.
  const date = (key: 'created_date' | 'updated_date' | 'due_date'): number | null => {
    const dateOrder = /^\d\d\D\d\d\D\d\d$/.test(task[key]) ? 'dmy' : context.dateOrder;
    return parseDateField(
      { ...context, zone: 'UTC', dateOrder },
      lineOfKey(key),
      key,
      task[key].replace(/^(null|~)$/, ''),
    );
  };
  const createdAt = date('created_date');
  const updatedAt = date('updated_date');
  const body = normalized.slice(head.length);
  const status = readStatus(oneLine(task.status) || STATUSES.open, context.states);
  const state = status?.state ?? 'open';
  const hasSummary = state === 'done' && /^## Final Summary\s+[^\s#]/im.test(body);
  const moves: RowFields['moves'] = [];
  if (updatedAt !== null && updatedAt !== createdAt) {
    const description = hasSummary ? 'Closed, with a summary' : 'Updated in the tracker';
    moves.push({ at: updatedAt, text: description, closes: hasSummary });
  }
  const fields: RowFields = {
    ref: oneLine(task.id) || null,
    title: oneLine(task.title),
    state,
    started: status?.started ?? false,
    createdAt,
    body: withoutMarkers(body),
    priority: parsePriority(task.priority),
    labels: task.labels,
    dependsOn: task.dependencies,
    dueAt: date('due_date'),
    moves,
  };
  const row = rowFromFields(fields, file, 1, normalized.trimEnd().split('\n').length);
  // A due date with no time is a day of the workspace's calendar. The revision must not change with the time zone.
  if (row.dueAt !== null && !task.due_date.includes(':')) row.dueAt = sameDateIn(context.zone, row.dueAt);
  // A new comment is movement, so it is in the revision. It does not change what is asked for, so it is not in the body.
  const { rest, comments } = splitComments(body);
  row.body = withoutMarkers(rest);
  row.details = detailsFrom({
    comments,
    parents: task.parent_task_id ? [task.parent_task_id] : [],
    unknownStatus: status ? undefined : oneLine(task.status),
  });
  return { rows: [row], skipped: 0, parents: task.parent_task_id ? [[row, task.parent_task_id]] : [] };
}

function withoutMarkers(body: string): string {
  return body.replace(/^<!-- [A-Z:_]+ -->\n?/gm, '').trim();
}

/** Backlog.md itself writes `reporter: @name`, and people write titles with colons. Neither is YAML until it is quoted. */
function frontMatter(yaml: string, file: string, lineOf: (offset: number) => number): unknown {
  checkSize(`The front matter of ${file}`, yaml.length, LIMITS.configBytes);
  if (countMatches(yaml, /[,\n]/g, MAX_ENTRIES) > MAX_ENTRIES)
    throw lineError(file, 1, 'its front matter has too many keys and values. Move long text below it');
  const quoted = yaml
    .replace(
      /^([\w-]+: +| *- +)(@.*|[^\s"'[{|>].*: .*)$/gm,
      (_, key: string, value: string) => key + JSON.stringify(value.trim()),
    )
    .replace(/@(?<=^[\w-]+: *\[(?:.{0,500}, *)?@)[\w.-]+/gm, '"$&"');
  const options = { schema: 'failsafe', prettyErrors: false, logLevel: 'error' } as const;
  const strict = parseDocument(yaml, options);
  const document = strict.errors.length === 0 ? strict : parseDocument(quoted, options);
  const [fault] = document.errors.length > 0 ? strict.errors : [];
  if (fault?.code === 'RESOURCE_EXHAUSTION') throw nestingError(file, lineOf(fault.pos[0]));
  if (fault) throw lineError(file, lineOf(fault.pos[0]), `its front matter is not YAML (${oneLine(fault.message)})`);
  try {
    const value: unknown = document.toJS() ?? {};
    if (depthOf(value) > LIMITS.nesting) throw nestingError(file, 1);
    const entries = z.record(z.string(), z.unknown()).safeParse(value).data;
    if (!entries) return value;
    return Object.fromEntries(
      Object.entries(entries).flatMap(([key, inner]) => (inner === null ? [] : [[key.toLowerCase(), inner]])),
    );
  } catch (error) {
    if (error instanceof StewardError) throw error;
    throw lineError(file, 1, `its front matter is not YAML (${oneLine(messageOf(error))})`);
  }
}

const STATUSES = { open: 'To Do', done: 'Done', dropped: "Won't Do" };

export const writeBacklogState: StateWriter = (content, [change], { path, states }) => {
  if (!change) return content;
  const listed = backlogStatuses(path);
  const status =
    statusFor(change.to, listed) ??
    listed.find((name) => readStatus(name, states)?.state === change.to) ??
    states?.[change.to]?.[0] ??
    STATUSES[change.to];
  return content.replace(
    /^(status:[ \t]*)(?![ \t])(["']?).*?\2(?:(?<![ \t])|$)([ \t]+#.*|[ \t]*)$/im,
    (_, key, quote, end) => `${key}${quote}${quote === "'" ? status.replace("'", "''") : status}${quote}${end}`,
  );
};
