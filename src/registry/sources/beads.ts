import { z } from 'zod';
import { dateFault, readDate } from '../../core/calendar.js';
import { messageOf } from '../../core/errors.js';
import type { ItemState } from '../../core/records/item.js';
import { asTitle, clip, oneLine, sha256, splitLines } from '../../core/text.js';
import { badLine, type ReadContext, type Reading, type Row } from './row.js';

const NOT_WORK = new Set(['agent', 'role', 'rig', 'event', 'message']);
const STATES = new Map<string, ItemState>([
  ['closed', 'done'],
  ['deferred', 'parked'],
  ['pinned', 'parked'],
]);

const text = z.string({ error: 'must be text' }).nullish();
const word = text.transform((value) => value?.trim().toLowerCase() ?? '');
const required = z.string({ error: ({ input }) => (input == null ? 'is missing' : 'must be text') });
// Older exports write booleans as 0 and 1.
const flag = z.union([z.boolean(), z.number()], { error: 'must be true or false' }).nullish();
const list = <Entry extends z.ZodType>(entry: Entry) => z.array(entry, { error: 'must be a list' }).nullish();

const Kind = z.object(
  { _type: word, status: word, issue_type: word, ephemeral: flag, wisp: flag, is_template: flag },
  { error: 'must be one JSON object, as "bd export" writes on each line' },
);

const Bead = z.object({
  id: required.transform(oneLine).pipe(z.string().min(1, 'is empty')),
  title: required.transform(asTitle).pipe(z.string().min(1, 'is empty')),
  description: text,
  design: text,
  acceptance_criteria: text,
  notes: text,
  priority: z
    .union(
      [
        z.int().min(0),
        z
          .string()
          .regex(/^p?\d$/i)
          .transform((p) => Number(p.slice(-1))),
      ],
      {
        error: 'must be a whole number, 0 for the highest',
      },
    )
    .nullish(),
  created_at: text,
  updated_at: text,
  due_at: text,
  labels: list(required),
  dependencies: list(z.object({ depends_on_id: text, type: word })),
  comments: list(z.object({ text, created_at: text })),
});

interface Entry {
  row: Row;
  updatedAt: number;
  parents: string[];
}

/** Reads a beads export: one JSON object on each line. */
export function readBeads(content: string, context: ReadContext): Reading {
  const byId = new Map<string, Entry>();
  const deleted: string[] = [];
  let lines = 0;
  for (const [index, line] of splitLines(content).entries()) {
    if (line.trim() === '') continue;
    lines += 1;
    const entry = readLine(line, index + 1, context);
    if (typeof entry === 'string') deleted.push(entry);
    if (entry === null || typeof entry === 'string') continue;
    // A merge can leave two versions of one issue in the file. The newer is the issue.
    const id = String(entry.row.ref);
    if (entry.updatedAt >= (byId.get(id)?.updatedAt ?? 0)) byId.set(id, entry);
  }
  for (const { row, parents } of byId.values()) {
    for (const parent of parents.flatMap((id) => byId.get(id)?.row ?? [])) {
      parent.parts += 1;
      if (row.state === 'done') parent.partsClosed += 1;
    }
  }
  return { rows: [...byId.values()].map(({ row }) => row), skipped: lines - byId.size, deleted };
}

/** Null for a row that is not work, and only the id for a tombstone. */
function readLine(written: string, line: number, { file, zone }: ReadContext): Entry | string | null {
  const json = parseJson(written, file, line);
  const parse = <Value>(schema: z.ZodType<Value>): Value => {
    const { data, error } = schema.safeParse(json);
    if (!error) return data;
    const [issue] = error.issues;
    throw badLine(file, line, `${z.core.toDotPath(issue?.path ?? []) || 'the line'} ${issue?.message}`);
  };
  const date = (field: string, value: string | null | undefined): number | null => {
    // Go writes a time that was never set as the year 1.
    if (!value || value.startsWith('0001-01-01')) return null;
    const reading = readDate(value, zone);
    if (reading.kind === 'date') return reading.at;
    throw badLine(file, line, `${field} ${dateFault(clip(value, 64), reading.kind)}`);
  };

  const kind = parse(Kind);
  if (kind.status === 'tombstone') return Bead.pick({ id: true }).safeParse(json).data?.id ?? null;
  const passing = kind.ephemeral || kind.wisp || kind.is_template;
  if (passing || kind._type === 'memory' || NOT_WORK.has(kind.issue_type)) return null;

  const bead = parse(Bead);
  const createdAt = date('created_at', bead.created_at);
  const updatedAt = date('updated_at', bead.updated_at);
  const moves = (bead.comments ?? []).flatMap((comment) => {
    const at = date("a comment's created_at", comment.created_at);
    return at === null ? [] : [{ at, text: `Comment: ${clip(oneLine(comment.text ?? ''), 300)}` }];
  });
  if (updatedAt !== null && updatedAt !== createdAt) moves.push({ at: updatedAt, text: 'Updated in the tracker' });

  const own = {
    ref: bead.id,
    title: bead.title,
    body: [bead.description, bead.design, bead.acceptance_criteria, bead.notes].filter(Boolean).join('\n\n'),
    state: STATES.get(kind.status) ?? 'open',
    started: /^(in[ _-]progress|hooked)$/.test(kind.status),
    priority: bead.priority ?? null,
    labels: (bead.labels ?? []).map(oneLine),
    dueAt: date('due_at', bead.due_at),
    createdAt,
    moves,
  };
  return {
    row: { ...own, revision: sha256(JSON.stringify(own)), parts: 0, partsClosed: 0, file, line, endLine: line },
    updatedAt: updatedAt ?? 0,
    parents: (bead.dependencies ?? []).flatMap((link) => (link.type === 'parent-child' && link.depends_on_id) || []),
  };
}

function parseJson(written: string, file: string, line: number): unknown {
  try {
    return JSON.parse(written);
  } catch (error) {
    if (/^(<{7}|={7}|>{7})/.test(written))
      throw badLine(file, line, 'this is a merge conflict marker. Resolve the merge');
    if (written.trimStart().startsWith('['))
      throw badLine(
        file,
        line,
        'this begins a JSON array. Steward reads what "bd export" writes: one object on each line',
      );
    const cause = clip(oneLine(messageOf(error)), 120);
    throw badLine(file, line, `the line is not a whole JSON object (${cause}). Mend it, or export the tracker again`);
  }
}
