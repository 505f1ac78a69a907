import { clip, oneLine } from '../../core/text/text.js';

/** Rows in columns. On a terminal, the last column is cut to fit. */
export function columns(rows: readonly (readonly string[])[], indent = ''): string {
  const widths: number[] = [];
  for (const row of rows)
    for (const [index, cell] of row.entries()) widths[index] = Math.max(widths[index] ?? 0, cell.length);
  const room = process.stdout.isTTY && process.stdout.columns > 0 ? process.stdout.columns : Number.POSITIVE_INFINITY;
  return rows
    .map((row) => {
      const lead =
        indent +
        row
          .slice(0, -1)
          .map((cell, index) => (widths[index] ? `${cell.padEnd(widths[index])}  ` : ''))
          .join('');
      return (lead + clip(oneLine(row.at(-1) ?? ''), Math.max(room - lead.length, 30))).trimEnd();
    })
    .join('\n');
}

/** Labelled values, in full. One that is null or empty is left out. */
export function fields(pairs: readonly (readonly [label: string, value: string | null | undefined])[]): string {
  const given = pairs.filter(([, value]) => value);
  const width = Math.max(...given.map(([label]) => label.length)) + 2;
  return given
    .map(
      ([label, value]) =>
        label.padEnd(width) + folded(value ?? '', width + 2).replaceAll('\n', `\n${' '.repeat(width)}`),
    )
    .join('\n');
}

/** On a terminal, breaks each line that is too long between words, and keeps its indent. `taken` is columns to leave free. */
export function folded(text: string, taken = 0): string {
  const room = process.stdout.isTTY ? process.stdout.columns - taken : 0;
  if (room < 30) return text;
  return text.replace(/^( {0,8})(.+)$/gm, (line, indent: string, rest: string) => {
    const pieces =
      line.length > room ? rest.match(new RegExp(`\\S.{0,${room - indent.length - 1}}(?= |$)|\\S+`, 'g')) : null;
    return pieces?.map((piece) => indent + piece).join('\n') ?? line;
  });
}

export function paragraphs(...parts: (string | false | null | undefined)[]): string {
  return parts.filter(Boolean).join('\n\n');
}

export function indented(text: string): string {
  return text.trimEnd().replace(/^(?=.)/gm, '  ');
}

/** Breaks a paragraph into lines that are comfortable to read. */
export function wrapped(text: string, indent = ''): string {
  const width = Math.min(process.stdout.columns || 100, 100) - indent.length;
  const lines = oneLine(text).match(new RegExp(`\\S.{0,${Math.max(width - 1, 20)}}(?= |$)|\\S+`, 'g')) ?? [];
  return lines.map((line) => indent + line).join('\n');
}
