import { StewardError } from '../../core/errors.js';
import { LIMITS } from '../../core/limits.js';
import type { SourceFormat } from '../../core/records/item.js';
import { clip, decodeText, oneLine } from '../../core/text/text.js';
import { figure } from '../../core/text/words.js';
import type { ParseTask } from './row.js';
import { badLine } from './row.js';

/** Quick looks at a source's size and shape, so that one past a limit is refused before it is parsed. */

export function tooDeep(file: string, line: number): StewardError {
  return new StewardError(
    'too-large',
    `${file}:${line}: this is nested more than the limit of ${LIMITS.nesting} deep.`,
  );
}

/** How often a global pattern matches. It stops just past `most`. */
export function countMatches(text: string, pattern: RegExp, most: number = LIMITS.sourceItems): number {
  let found = 0;
  pattern.lastIndex = 0;
  while (found <= most && pattern.test(text)) found += 1;
  return found;
}

/** Records in a table, of which a quoted cell may span lines. The header is not counted. */
function countRecords(text: string): number {
  const marks = /"[^"]*"|[^\s,;|"][^"\r\n]*(\r|\n|$)?|(\r|\n)/g;
  let [records, hasContent] = [-1, false];
  for (let mark = marks.exec(text); mark && records <= LIMITS.sourceItems; mark = marks.exec(text)) {
    hasContent ||= mark[2] === undefined;
    if ((mark[1] ?? mark[2]) === undefined) continue;
    records += Number(hasContent);
    hasContent = false;
  }
  return records + Number(hasContent);
}

export interface Span {
  from: number;
  to: number;
  line: number;
}

/** Where each outermost object of a JSON text lies, whether they are in one array, in several, or one to a line. */
export function* objectsIn(text: string, file: string): Generator<Span> {
  let [depth, line] = [0, 1];
  let open: (Span & { depth: number }) | null = null;
  for (let at = 0; at < text.length; at += 1) {
    const character = text[at];
    if (character === '\n') line += 1;
    else if (character === '"' && open) at = endOfString(text, at);
    else if (character === '{' || character === '[') {
      if (character === '{') open ??= { from: at, to: at, line, depth };
      if (++depth > LIMITS.nesting) throw tooDeep(file, line);
    } else if (character === '}' || character === ']') {
      depth -= 1;
      if (open?.depth !== depth) continue;
      open.to = at + 1;
      yield open;
      open = null;
    } else if (!open && !' ,\t\r'.includes(character ?? '')) {
      throw badLine(
        file,
        line,
        `this is not a JSON list of objects: it has “${clip(oneLine(text.slice(at, at + 80).split('\n')[0] ?? ''), 60)}”`,
      );
    }
  }
  if (depth !== 0) throw badLine(file, line, 'the JSON is cut short. Export it again');
}

function endOfString(text: string, opening: number): number {
  for (let at = text.indexOf('"', opening + 1); at >= 0; at = text.indexOf('"', at + 1)) {
    let slashes = 0;
    while (text[at - 1 - slashes] === '\\') slashes += 1;
    if (slashes % 2 === 0) return at;
  }
  return text.length;
}

function countObjects(text: string, file: string): number {
  let found = 0;
  for (const _ of objectsIn(text, file)) if (++found > LIMITS.sourceItems) break;
  return found;
}

export function depthOf(value: unknown, most: number = LIMITS.nesting): number {
  if (typeof value !== 'object' || value === null || most < 0) return 0;
  return 1 + Object.values(value).reduce<number>((deepest, inner) => Math.max(deepest, depthOf(inner, most - 1)), 0);
}

const lines = (text: string): number => countMatches(text, /^[ \t]*\S/gm);

/** For each format, at least as many as the rows that reading a file would give. */
const COUNTS: Record<SourceFormat, (text: string, file: string) => number> = {
  markdown: (text) => countMatches(text, /^[ \t>]*(?:[-*+•]|\d+[.)])[ \t]*\[.{0,4}\]/gm),
  todotxt: lines,
  beads: lines,
  backlog: () => 1,
  github: countObjects,
  csv: countRecords,
};

/** A source's files as text, unless they hold too many rows. */
export function textsWithinLimits({ source, files, format }: ParseTask): [file: string, text: string][] {
  let counted = 0;
  return files.map(([file, bytes]) => {
    const text = decodeText(bytes, file, 'bad-source');
    // A row takes two characters at the least.
    counted += files.length > 1 || text.length > 2 * LIMITS.sourceItems ? COUNTS[format](text, file) : 0;
    if (counted <= LIMITS.sourceItems) return [file, text];
    throw new StewardError('too-large', `${source} holds more than the limit of ${figure(LIMITS.sourceItems)} items.`);
  });
}
