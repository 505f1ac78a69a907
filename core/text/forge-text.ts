/**
 * Makes a model's or a stranger's words do nothing on a forge. A fence alone is not enough: a squash commit is made of
 * the title and body as plain text. So a zero-width space is put inside whatever a forge would act on.
 */
import { clip, oneLine, printable, splitLines } from './text.js';

const ZERO_WIDTH_SPACE = '\u200b';

/** Each matches the text that the space goes after. */
const ACTIVE_TEXT = [
  // A person or team, but not an email address or `package@1.0`.
  /(?<![a-z\d])@(?=[\w-])/gi,
  // An issue or pull request. The reference is broken, since each Gitea can have its own words for closing one.
  /[#!](?=\d)/g,
  /(?<![a-z\d])GH-(?=\d)/gi,
  /\/(?:issues|pulls?|merge_requests)\/(?=[\d%])/gi,
  // An entity, which could spell any of those.
  /&(?=#x[\da-f]|[a-z]{2,31};)/gi,
  // What turns CI off.
  /\[(?=[^[\]\n]{0,30}(?:skip|no[ _-]ci)[^[\]\n]{0,30}\])/gi,
  /skip(?=-checks)|\*NO(?=_CI)/gi,
  // A trailer that speaks for a person.
  /(?:authored|signed-off|reviewed|acked|tested|approved)(?=-by[ \t]*:)/gi,
];

const DRAFT_PREFIX = /^[[(]?(?:w(?=ip\b)|d(?=raft[:\])]))/i;

/** Both forges take about 255, and a squash adds the number. */
const TITLE_LENGTH = 200;

/** For a commit message, or any other plain text. It reads as before. */
export function inertText(text: string): string {
  const plain = printable(splitLines(text).join('\n'));
  return ACTIVE_TEXT.reduce((result, pattern) => result.replace(pattern, `$&${ZERO_WIDTH_SPACE}`), plain);
}

/** For a pull request's title or a commit's subject. */
export function inertTitle(text: string): string {
  return clip(inertText(oneLine(text)).replace(DRAFT_PREFIX, `$&${ZERO_WIDTH_SPACE}`), TITLE_LENGTH);
}

/** A Markdown code block that the text cannot end. It must start a line, outside any list, quote or HTML. */
export function inertBlock(text: string): string {
  const fence = backticksLongerThanIn(inertText(text), 3);
  return `${fence}text\n${inertText(text).trimEnd()}\n${fence}`;
}

/** A Markdown code span on one line. Not for a table, where a `|` would end it. */
export function inertSpan(text: string): string {
  const line = inertText(oneLine(text));
  const mark = backticksLongerThanIn(line, 1);
  const padding = mark.length > 1 || line === '' ? ' ' : '';
  return `${mark}${padding}${line}${padding}${mark}`;
}

function backticksLongerThanIn(text: string, least: number): string {
  const runs = text.match(/`+/g) ?? [];
  return '`'.repeat(runs.reduce((length, run) => Math.max(length, run.length + 1), least));
}
