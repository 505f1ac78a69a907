import { z } from 'zod';
import { messageOf } from '../../core/errors.js';
import { clip, oneLine, splitLines } from '../../core/text/text.js';
import { sameDateIn } from '../../core/time/due.js';
import { objectsIn } from './limit-checks.js';
import {
  detailsFrom,
  lineError,
  type Movement,
  type ParsedSource,
  parseDateField,
  type ReadContext,
  type Row,
  type RowFields,
  rowFromFields,
  sayComment,
} from './row.js';
import { isStartedStatus, parsePriority, readStatus } from './vocabulary.js';

/** How many issues `gh issue list` returns by default. */
const DEFAULT_PAGE_SIZE = 30;
const LAST_NUMBER = /(?<!\d)\d+$/;

const text = z.string({ error: 'must be text' }).nullish();
const Label = z.union([z.string(), z.object({ name: z.string() }).transform(({ name }) => name)]);
const Numbered = z.object({ number: z.number() });
const Comment = z.object({
  body: text,
  createdAt: text,
  author: z.object({ login: text }).nullish().catch(null),
  /** A maintainer has hidden it, as spam or as outdated. */
  isMinimized: z.boolean().catch(false),
});

/** Keys are compared without letter case or underscores, since `gh` says createdAt and the REST API created_at. */
const Issue = z.object({
  number: z.union([z.int(), z.string().regex(/^\d+$/, 'is not a number')], {
    error: 'is missing. Add it to the fields after --json',
  }),
  title: z
    .string({ error: 'is missing. Add it to the fields after --json' })
    .transform(oneLine)
    .pipe(z.string().min(1, 'is empty')),
  body: text,
  state: text,
  statereason: text,
  closed: z.boolean().nullish(),
  createdat: text,
  updatedat: text,
  closedat: text,
  labels: z.array(Label, { error: 'must be a list' }).nullish(),
  milestone: z.object({ dueOn: text, due_on: text }).nullish().catch(null),
  // The REST API gives only their number.
  comments: z.union([z.array(Comment), z.coerce.number().int()]).catch([]),
  parent: z.object({ number: z.coerce.number().int(), url: text }).nullish().catch(null),
  parentissueurl: text.catch(null),
  url: text.catch(null),
  htmlurl: text.catch(null),
  closedbypullrequestsreferences: z.array(Numbered).catch([]),
  blockedby: z
    .union([z.array(Numbered), z.object({ nodes: z.array(Numbered) }).transform(({ nodes }) => nodes)])
    .catch([]),
});

type Entry = Record<string, unknown>;

/** Reads issues as `gh issue list --json` and the REST API give them, in one page or several. */
export function readGitHub(content: string, context: ReadContext): ParsedSource {
  if (content.trim() === '') throw lineError(context.file, 1, 'there is nothing here, not even an empty list');
  const byNumber = new Map<string | null, Row>();
  let listed = 0;
  for (const { from, to, line } of objectsIn(content, context.file)) {
    for (const entry of entriesOf(content.slice(from, to), context.file, line)) {
      listed += 1;
      const row = isPullRequest(entry) ? null : rowFrom(entry, line, context);
      if (row) byNumber.set(row.ref, row);
    }
  }
  const warning = `${context.file} lists exactly ${DEFAULT_PAGE_SIZE} issues, which is where GitHub stops by default. If there are more, add --limit 1000 --state all.`;
  return {
    rows: [...byNumber.values()],
    skipped: listed - byNumber.size,
    warnings: listed === DEFAULT_PAGE_SIZE ? [warning] : [],
  };
}

/** A search wraps its issues in `items`. */
function entriesOf(json: string, file: string, line: number): Entry[] {
  let value: Entry;
  try {
    value = JSON.parse(json);
  } catch (error) {
    throw lineError(file, line, `this is not JSON (${clip(oneLine(messageOf(error)), 120)})`);
  }
  if (typeof value.message === 'string' && value.number === undefined)
    throw lineError(file, line, `this is an error from GitHub: ${clip(oneLine(value.message), 200)}`);
  const entries =
    value.number === undefined
      ? (z.array(z.record(z.string(), z.unknown())).safeParse(value.items).data ?? [value])
      : [value];
  return entries.map((entry) =>
    Object.fromEntries(Object.entries(entry).map(([key, inner]) => [key.toLowerCase().replaceAll('_', ''), inner])),
  );
}

function isPullRequest(entry: Entry): boolean {
  const isLinked = [entry.url, entry.htmlurl].some((url) => typeof url === 'string' && /\/pulls?\/\d+$/.test(url));
  return (
    isLinked ||
    Boolean(entry.pullrequest ?? entry.ispullrequest ?? entry.headrefname) ||
    /^merged$/i.test(String(entry.state))
  );
}

/** A parent in another repository has a number that means something else here. */
function parentsOf({ parent, parentissueurl, url }: z.infer<typeof Issue>): string[] {
  const parentUrl = parent?.url ?? parentissueurl;
  const repositoryOf = (address: string): string => address.replace(LAST_NUMBER, '');
  if (url && parentUrl && repositoryOf(url) !== repositoryOf(parentUrl)) return [];
  return parent ? [String(parent.number)] : (parentUrl?.match(LAST_NUMBER) ?? []);
}

function rowFrom(entry: Entry, line: number, context: ReadContext): Row {
  const { data: issue, error } = Issue.safeParse(entry);
  if (error)
    throw lineError(
      context.file,
      line,
      `an issue’s ${z.core.toDotPath(error.issues[0]?.path ?? [])} ${error.issues[0]?.message}`,
    );
  const date = (field: string, value: string | null | undefined): number | null =>
    value?.startsWith('0001-01-01') ? null : parseDateField(context, line, `in #${issue.number}, ${field}`, value);

  const createdAt = date('createdAt', issue.createdat);
  const updatedAt = date('updatedAt', issue.updatedat);
  const closedAt = date('closedAt', issue.closedat);
  const written = oneLine(issue.state ?? '') || ((issue.closed ?? closedAt !== null) ? 'closed' : 'open');
  const status = readStatus(written, context.states);
  const state = status?.state ?? 'open';
  const isClosed = state === 'done' || state === 'dropped';
  const comments = typeof issue.comments === 'number' ? [] : issue.comments;
  const moves = comments.flatMap(({ body, createdAt: commentDate }): Movement[] => {
    const at = date('a comment’s date', commentDate);
    return at === null ? [] : [{ at, text: 'Comment', quote: oneLine(body ?? '') }];
  });
  if (updatedAt !== null && updatedAt !== createdAt) moves.push({ at: updatedAt, text: 'Updated in the tracker' });
  const [pull] = issue.closedbypullrequestsreferences;
  const endedAt = closedAt ?? updatedAt;
  if (isClosed && pull && endedAt !== null)
    moves.push({ at: endedAt, text: `Closed by pull request #${pull.number}`, closes: true });

  const body = splitLines(issue.body ?? '').join('\n');
  const labels = (issue.labels ?? []).map(oneLine);
  const blockersInBody = [
    ...body.matchAll(/\b(?:blocked by|depends on):? ((?:#\d+(?:,? (?:and )?)?){1,20})/gi),
  ].flatMap(([, list = '']) => list.match(/\d+/g) ?? []);
  const wasDropped = isClosed && readStatus(issue.statereason ?? '', context.states)?.state === 'dropped';
  const priorityLabels = labels.filter((label) => /^(p\d\b|prio|urgent$|critical$)|priority$/i.test(label));
  const dueOn = issue.milestone?.dueOn ?? issue.milestone?.due_on;
  const fields: RowFields = {
    ref: String(issue.number),
    title: issue.title,
    body,
    labels,
    createdAt,
    moves,
    state: wasDropped ? 'dropped' : state,
    started: status?.started || labels.some(isStartedStatus),
    priority: priorityLabels.flatMap((label) => parsePriority(label) ?? [])[0] ?? null,
    dependsOn: [...new Set([...issue.blockedby.map(({ number }) => String(number)), ...blockersInBody])],
    dueAt: date('its milestone’s date', dueOn),
    details: detailsFrom({
      url: issue.htmlurl ?? issue.url ?? undefined,
      comments: comments.flatMap((comment) =>
        comment.isMinimized ? [] : sayComment(comment.body, comment.author?.login, comment.createdAt),
      ),
      unreadComments: typeof issue.comments === 'number' ? issue.comments : 0,
      parents: parentsOf(issue),
      unknownStatus: status ? undefined : written,
    }),
  };
  const row = rowFromFields(fields, context.file, line);
  // A milestone is due on a date, which GitHub writes with a time of its own choosing.
  if (row.dueAt !== null && /z$/i.test(dueOn ?? '')) row.dueAt = sameDateIn(context.zone, row.dueAt);
  return row;
}
