const MARK = /-----(BEGIN|END)[A-Z0-9 ]{0,20}PRIVATE KEY(?: BLOCK)?-----/g;
const MAX_BODY_LENGTH = 16_000;
const FIRST_LINES = /^(?:(?:\s|\\[rn]){1,40}[A-Za-z0-9+/=]{16,})+/;

/** The Base64 within a key's body. The quotes and escapes between its lines stay, so JSON and code remain readable. */
export const PRIVATE_KEY_LINE: RegExp =
  /(?<!\\)[A-Za-z0-9+/]{20,}=*|(?<=\n|\\n)[A-Za-z0-9+/]{2,19}=*(?=(?:\s|\\[rn]){0,40}$)/g;

export interface Passage {
  start: number;
  text: string;
}

/** The body of each private key: a whole one, or what `head` or `tail` shows of one. */
export function privateKeyBodies(text: string): Passage[] {
  if (!text.includes('PRIVATE KEY')) return [];
  const marks = [...text.matchAll(MARK)];
  return marks.flatMap((mark, n): Passage[] => {
    if (mark[1] === 'END') {
      const previous = marks[n - 1];
      const from = Math.max(previous?.index ?? 0, mark.index - MAX_BODY_LENGTH);
      const lines = lastLinesOf(text.slice(from, mark.index));
      return [{ start: mark.index - lines.length, text: lines }];
    }
    const start = mark.index + mark[0].length;
    const next = marks[n + 1];
    if (next?.[1] === 'END' && next.index - start <= MAX_BODY_LENGTH)
      return [{ start, text: text.slice(start, next.index) }];
    return [{ start, text: FIRST_LINES.exec(text.slice(start, start + MAX_BODY_LENGTH))?.[0] ?? '' }];
  });
}

/** The lines of Base64 that a text ends with. */
function lastLinesOf(text: string): string {
  const lines = text.split(/(?<=\n)/);
  return lines.slice(lines.findLastIndex((line) => !/^[A-Za-z0-9+/=]+\r?\n$/.test(line)) + 1).join('');
}
