/** Finds the citations in a deliverable by their form. The gate decides whether each citation is valid. */

const URL_PATTERN = /https?:\/\/(?:[^\s<>"'`()[\]]|\([^\s()]{0,200}\))+/g;
const UNSOURCED = '[unsourced]';

/** Normalizes a URL for comparison: removes the fragment and a trailing slash. */
export function comparableUrl(url: string): string {
  return (URL.canParse(url) ? new URL(url).href : url).replace(/#.*/, '').replace(/\/$/, '');
}

export function citedUrls(text: string): string[] {
  const urls = text.match(URL_PATTERN) ?? [];
  const withoutPunctuation = urls.map((url) => url.replace(/[.,;:!?*_]{1,9}$/, ''));
  return [...new Set(withoutPunctuation.map(comparableUrl))];
}

/** The words that could be paths, each with whether a line number follows it. */
export function possiblePaths(text: string): { path: string; withLine: boolean; line: number }[] {
  const quoted = [...text.matchAll(/`([^`\n]{1,300})`/g)].flatMap(([, inner = '']) =>
    inner.includes(' ') ? inner : [],
  );
  const words = text.replace(URL_PATTERN, ' ').match(/[^\s"'`<>()[\]{}*,;]{1,300}/g) ?? [];
  return [...quoted, ...words].map((word) => {
    const [, path = '', line] = /^(.*?)([:#]L?\d[\d:L–-]*)?[.:!?]*$/s.exec(word) ?? [];
    return { path, withLine: line !== undefined, line: Number(/\d+/.exec(line ?? '')?.[0] ?? 0) };
  });
}

/** Each `path:line` in a text, and each "a.js, line 3" or "line 3 of a.js". `looksLikeFile` is set if it must be a file. */
export function citedLines(text: string): { path: string; line: number; looksLikeFile: boolean }[] {
  const withColon = possiblePaths(text).flatMap(({ path, withLine, line }) => {
    const looksLikeFile = /\.\p{L}\w*$/u.test(path) && !/\.(com|org|net|io|dev|local|internal)$|\s/.test(path);
    return withLine ? { path, line, looksLikeFile } : [];
  });
  const worded = [
    ...text.matchAll(/(?<![\w./-])(?<path>[\w./-]{0,300}\.\w{1,9})`?,? (?:\(|at )?lines? (?<line>\d+)/g),
    ...text.matchAll(/\blines? (?<line>\d+)(?:[–-]\d+)? (?:of|in) `?(?<path>[\w./-]{1,300}\.\w{1,9})/gi),
  ];
  // In "JSON.parse at line 3", the name is not a file's.
  const inWords = worded.map(({ groups }) => ({
    path: groups?.path ?? '',
    line: Number(groups?.line),
    looksLikeFile: false,
  }));
  return [...withColon, ...inWords];
}

export function citedRecords(text: string): { kind: 'run' | 'event'; number: number }[] {
  return [...text.matchAll(/\[(run) (\d+)\]|\b(event)[ -]#?(\d+)\b/gi)].map(([, run, runNumber, , id]) => ({
    kind: run ? 'run' : 'event',
    number: Number(runNumber ?? id),
  }));
}

/** The ids of Steward's own records, cited as `[ruling-2]` or `[item-3, report-1]`. */
export function citedEntries(text: string): string[] {
  const ids = /\b(?:(?:item|ruling|report)-\d+|chapter-\d+\.\d+\.\d+|artifact-[0-9a-f]{16})\b/g;
  const bracketed = text.toLowerCase().match(/\[[^[\]\n]{1,300}\]/g) ?? [];
  return [...new Set(bracketed.flatMap((cited) => cited.match(ids) ?? []))];
}

/** Marks each paragraph or list entry that has no citation. Headings, code and text that ends in a colon need none. */
export function markUnsourced(text: string, paths: readonly string[]): { text: string; unsourced: number } {
  let unsourced = 0;
  let inCode = false;
  const pieces = text.split(/(\n\s*\n|\n(?=[ \t]*(?:[-*+]|\d+[.)]) )|(?<=^#.{0,300})\n)/m).map((piece) => {
    const fences = piece.match(/^ *```/gm)?.length ?? 0;
    const isClaim = !inCode && fences === 0 && /\p{L}/u.test(piece) && !/^#|:\s*$/.test(piece);
    if (fences % 2 === 1) inCode = !inCode;
    if (!isClaim || hasCitation(piece, paths)) return piece;
    unsourced += 1;
    return piece.includes(UNSOURCED) ? piece : `${piece.trimEnd()} ${UNSOURCED}`;
  });
  return { text: pieces.join(''), unsourced };
}

function hasCitation(text: string, paths: readonly string[]): boolean {
  return citedUrls(text).length > 0 || citedEntries(text).length > 0 || paths.some((path) => text.includes(path));
}
