import type { DiffLine } from './lines.js';

const PAGE_LINES = 1000;
const PAGE_CHARACTERS = 100_000;
const PIECE = /.{1,5000}/gsu;

/** Splits a diff into pages that a phone can draw. A long line goes on in further rows, so nothing is left out. */
export function intoPages(lines: readonly DiffLine[]): DiffLine[][] {
  let page: DiffLine[] = [];
  const pages = [page];
  let characters = 0;
  for (const line of lines.flatMap(piecesOf)) {
    if (page.length === PAGE_LINES || characters + line.text.length > PAGE_CHARACTERS) {
      page = [];
      pages.push(page);
      characters = 0;
    }
    page.push(line);
    characters += line.text.length;
  }
  return pages;
}

function piecesOf(line: DiffLine): DiffLine[] {
  const pieces = line.text.match(PIECE) ?? [''];
  return pieces.map((text, index) => ({
    kind: line.kind,
    number: index === 0 ? line.number : null,
    text,
    isUnterminated: line.isUnterminated === true && index === pieces.length - 1,
  }));
}
