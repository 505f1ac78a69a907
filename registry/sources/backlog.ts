import { existsSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { parseDocument } from 'yaml';
import { z } from 'zod';
import { messageOf, StewardError } from '../../core/errors.js';
import { checkSize, LIMITS } from '../../core/limits.js';
import { asTitle, oneLine, readText, splitLines } from '../../core/text/text.js';
import { depthOf, tooDeep } from './bounds.js';
import { badLine, dateIn, type Fields, type ReadContext, type Reading, recordRow, type Ticker } from './row.js';
import { namesIn, priorityNamed, saysStarted, stateNamed, statusFor } from './vocabulary.js';

const FRONT_MATTER = /^(\s*---[ \t]*\n)([\s\S]*?)\n---[ \t]*(?:\n|$)/;

const text = z.string({ error: 'must be text' }).default('');
const names = z
  .union([z.string().transform(namesIn), z.array(z.string().transform(oneLine))], { error: 'must be a list' })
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

/** Reads one task of a Backlog.md folder. Drafts and the archive are not work, and what is archived was deleted on purpose. */
export function readBacklogTask(content: string, context: ReadContext): Reading {
  const { file } = context;
  const whole = splitLines(content).join('\n');
  const [head, opening = '', yaml = ''] = FRONT_MATTER.exec(whole) ?? [];
  const shelf = /(?:^|\/)(drafts|archive)\/(?:tasks\/|drafts\/)?[^/]+$/i.exec(file)?.[1]?.toLowerCase();
  if (shelf)
    return {
      rows: [],
      skipped: 1,
      deleted: shelf === 'archive' ? (/^id: *["']?([\w.-]+)/im.exec(yaml)?.slice(1) ?? []) : [],
    };
  if (head === undefined && /^\s*---\s*\nid:/i.test(whole))
    throw badLine(file, 1, 'its front matter is never closed by a line of ---');
  if (head === undefined) return { rows: [], skipped: 1 };

  const lineOf = (offset: number): number => (opening + yaml.slice(0, offset)).split('\n').length;
  const lineOfKey = (key: string): number => lineOf(Math.max(0, yaml.search(new RegExp(`^${key}:`, 'im'))));
  const { data: task, error } = Task.safeParse(frontMatter(yaml, file, lineOf));
  if (error)
    throw badLine(file, 1, `${error.issues[0]?.path.join('.') || 'its front matter'} ${error.issues[0]?.message}`);
  if (asTitle(task.title) === '') {
    if (task.id === '') return { rows: [], skipped: 1 };
    throw badLine(file, 1, 'it has no title');
  }

  // Backlog.md writes times in UTC with no mark, and once wrote the day first with a year of two digits.
  const date = (key: 'created_date' | 'updated_date' | 'due_date'): number | null => {
    const dateOrder = /^\d\d\D\d\d\D\d\d$/.test(task[key]) ? 'dmy' : context.dateOrder;
    return dateIn({ ...context, zone: 'UTC', dateOrder }, lineOfKey(key), key, task[key].replace(/^(null|~)$/, ''));
  };
  const createdAt = date('created_date');
  const updatedAt = date('updated_date');
  const body = whole.slice(head.length);
  const state = stateNamed(task.status);
  const isExplained = state === 'done' && /^## Final Summary\s+[^\s#]/im.test(body);
  const fields: Fields = {
    ref: oneLine(task.id) || null,
    title: asTitle(task.title),
    state,
    started: saysStarted(task.status),
    createdAt,
    body: body.replace(/^<!-- [A-Z:_]+ -->\n?/gm, '').trim(),
    priority: priorityNamed(task.priority),
    labels: task.labels,
    dependsOn: task.dependencies,
    dueAt: date('due_date'),
    moves:
      updatedAt === null || updatedAt === createdAt
        ? []
        : [
            {
              at: updatedAt,
              text: isExplained ? 'Closed, with a summary' : 'Updated in the tracker',
              closes: isExplained,
            },
          ],
  };
  const row = recordRow(fields, file, 1, whole.trimEnd().split('\n').length);
  return { rows: [row], skipped: 0, parents: task.parent_task_id ? [[row, task.parent_task_id]] : [] };
}

/** Backlog.md itself writes `reporter: @name`, and people write titles with colons. Neither is YAML until it is quoted. */
function frontMatter(yaml: string, file: string, lineOf: (offset: number) => number): unknown {
  checkSize(`The front matter of ${file}`, yaml.length, LIMITS.configBytes);
  const quoted = yaml
    .replace(
      /^([\w-]+: +| *- +)(@.*|[^\s"'[{|>].*: .*)$/gm,
      (_, key: string, value: string) => key + JSON.stringify(value.trim()),
    )
    .replace(/(?<=^[\w-]+: *\[(?:.{0,500}, *)?)@[\w.-]+/gm, '"$&"');
  const options = { schema: 'failsafe', prettyErrors: false, logLevel: 'error' } as const;
  const strict = parseDocument(yaml, options);
  const document = strict.errors.length === 0 ? strict : parseDocument(quoted, options);
  const [fault] = document.errors.length > 0 ? strict.errors : [];
  if (fault?.code === 'RESOURCE_EXHAUSTION') throw tooDeep(file, lineOf(fault.pos[0]));
  if (fault) throw badLine(file, lineOf(fault.pos[0]), `its front matter is not YAML (${oneLine(fault.message)})`);
  try {
    const value: unknown = document.toJS() ?? {};
    if (depthOf(value) > LIMITS.nesting) throw tooDeep(file, 1);
    const entries = z.record(z.string(), z.unknown()).safeParse(value).data;
    return entries
      ? Object.fromEntries(
          Object.entries(entries).flatMap(([key, inner]) => (inner === null ? [] : [[key.toLowerCase(), inner]])),
        )
      : value;
  } catch (error) {
    throw error instanceof StewardError
      ? error
      : badLine(file, 1, `its front matter is not YAML (${oneLine(messageOf(error))})`);
  }
}

const STATUSES = { open: 'To Do', done: 'Done', dropped: "Won't Do" };

export const tickBacklogTask: Ticker = (content, [tick], { path }) => {
  if (!tick) return content;
  const status = statusFor(tick.to, statusesOfProject(path)) ?? STATUSES[tick.to];
  return content.replace(
    /^(status:[ \t]*)(["']?).*?\2([ \t]+#.*|[ \t]*)$/im,
    (_, key, quote, end) => `${key}${quote}${quote === "'" ? status.replace("'", "''") : status}${quote}${end}`,
  );
};

/** The statuses listed in the config.yml above a task's folder. */
function statusesOfProject(task: string): string[] {
  const config = join(dirname(dirname(task)), 'config.yml');
  if (!existsSync(config)) return [];
  const listed = parseDocument(readText(config, 'config.yml', LIMITS.configBytes, 'bad-source'), {
    logLevel: 'error',
  }).toJS();
  return z.object({ statuses: z.array(z.string()) }).safeParse(listed).data?.statuses ?? [];
}
