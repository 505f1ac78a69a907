import { passagesOf } from '../../audio/passages.js';
import { clip, oneLine, printable, splitLines } from '../../core/text/text.js';

/** Makes any text safe to stand in a line of Markdown as nothing but text. */
export function plain(text: string): string {
  return oneLine(text)
    .replace(/[\\`*[\]<>|~]|&(?=#?\w+;)|(?<![\p{L}\d])_|_(?![\p{L}\d])|^[#+=-]|#$/gu, '\\$&')
    .replace(/^(\d+)([.)])/, '$1\\$2');
}

/** A title within a sentence. */
export function quoted(title: string, length = 100): string {
  return `“${plain(clip(title, length))}”`;
}

function backticks(text: string, atLeast: number): string {
  return '`'.repeat((text.match(/`+/g) ?? []).reduce((most, run) => Math.max(most, run.length + 1), atLeast));
}

export function code(text: string): string {
  const line = oneLine(text);
  const [fence, pad] = [backticks(line, 1), line.includes('`') ? ' ' : ''];
  return `${fence}${pad}${line}${pad}${fence}`;
}

export function codeBlock(text: string): string {
  const body = printable(text).trimEnd();
  return `${backticks(body, 3)}\n${body}\n${backticks(body, 3)}`;
}

/** Somebody's words, whole, with their lines kept. */
export function quotation(text: string): string {
  const lines = splitLines(text).map(plain).filter(Boolean);
  return lines.map((line) => `> ${line}`).join('\n>\n');
}

export function bullets(lines: readonly string[]): string {
  return lines.map((line) => `- ${line}`).join('\n');
}

export function table(head: readonly string[], rows: readonly (readonly string[])[]): string {
  return [head, head.map(() => '---'), ...rows].map((cells) => `| ${cells.join(' | ')} |`).join('\n');
}

/** Joins the blocks that are there into paragraphs. */
export function blocks(...parts: (string | false | null | undefined)[]): string {
  return parts.filter(Boolean).join('\n\n');
}

/** Joins the sentences that are there into a paragraph. */
export function prose(...parts: (string | false | null | undefined)[]): string {
  return parts.filter(Boolean).join(' ');
}

/** The words of some Markdown, as plain text on one line. */
export function textOf(markdown: string): string {
  return passagesOf(markdown)
    .map(({ text }) => text)
    .join(' ');
}
