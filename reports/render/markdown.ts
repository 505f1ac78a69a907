import { passagesOf } from '../../audio/passages.js';
import { clip, oneLine, printable, splitLines } from '../../core/text/text.js';

/** Escapes any text so that it shows literally in one line of Markdown. */
export function plain(text: string): string {
  return oneLine(text)
    .replace(/[\\`*[\]<>|~]|&(?=#?\w+;)|(?<![\p{L}\d])_|_(?![\p{L}\d])|^[#+=-]|#$/gu, '\\$&')
    .replace(/^(\d+)([.)])/, '$1\\$2');
}

/** A title in quotation marks, for use in a sentence. */
export function quoted(title: string, length = 100): string {
  return `“${plain(clip(title, length))}”`;
}

function backticks(text: string, atLeast: number): string {
  const runs: string[] = text.match(/`+/g) ?? [];
  const length = runs.reduce((longest, run) => Math.max(longest, run.length + 1), atLeast);
  return '`'.repeat(length);
}

export function code(text: string): string {
  const line = oneLine(text);
  const delimiter = backticks(line, 1);
  const pad = line.includes('`') ? ' ' : '';
  return `${delimiter}${pad}${line}${pad}${delimiter}`;
}

export function codeBlock(text: string): string {
  const body = printable(text).trimEnd();
  return `${backticks(body, 3)}\n${body}\n${backticks(body, 3)}`;
}

/** The whole text as a block quote that keeps its lines. */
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

/** Joins the non-empty parts as separate paragraphs. */
export function blocks(...parts: (string | false | null | undefined)[]): string {
  return parts.filter(Boolean).join('\n\n');
}

/** Joins the non-empty sentences into one paragraph. */
export function prose(...parts: (string | false | null | undefined)[]): string {
  return parts.filter(Boolean).join(' ');
}

/** The words of some Markdown, as plain text on one line. */
export function textOf(markdown: string): string {
  return passagesOf(markdown)
    .map(({ text }) => text)
    .join(' ');
}
