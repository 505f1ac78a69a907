type Span = [start: number, end: number];

const ESCAPE = '\x1b';
/** Colour codes, and the zero bytes of UTF-16. A page or a terminal shows neither. */
const UNSEEN = new RegExp(String.raw`${ESCAPE}\[[\d;:?]*[A-Za-z]|\0`, 'g');

/**
 * Searches a text as it will be shown, and gives the places in the text as it is. A program that highlights a match or a
 * difference puts its codes in the middle of a secret. Gives nothing for a text that has no such codes.
 */
export function findAsShown(text: string, find: (shown: string) => Span[]): Span[] {
  const shown = text.replace(UNSEEN, '');
  const spans = shown.length === text.length ? [] : find(shown);
  if (spans.length === 0) return [];

  // For each character that is shown, its place in the text.
  const places = new Uint32Array(shown.length);
  let count = 0;
  let place = 0;
  const takeUpTo = (end: number): void => {
    for (; place < end; place += 1) places[count++] = place;
  };
  for (const { index, 0: code } of text.matchAll(UNSEEN)) {
    takeUpTo(index);
    place += code.length;
  }
  takeUpTo(text.length);
  return spans.map(([start, end]) => [places[start] ?? 0, (places[end - 1] ?? 0) + 1]);
}
