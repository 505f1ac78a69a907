/** What a deliverable cites, found by its form alone. Whether each is founded is for the gate to say. */

const ADDRESS = /https?:\/\/(?:[^\s<>"'`()[\]]|\([^\s()]{0,200}\))+/g;
const UNSOURCED = '[unsourced]';

/** An address as it is compared: without its fragment or a closing slash. */
export function comparableUrl(url: string): string {
  return (URL.canParse(url) ? new URL(url).href : url).replace(/#.*/, '').replace(/\/$/, '');
}

export function citedUrls(text: string): string[] {
  return [...new Set(text.match(ADDRESS)?.map((url) => comparableUrl(url.replace(/[.,;:!?*_]{1,9}$/, ''))))];
}

/** The words that could be paths, each with whether a line number follows it. */
export function pathsLike(text: string): { path: string; withLine: boolean }[] {
  const quoted = [...text.matchAll(/`([^`\n]{1,300})`/g)].flatMap(([, inner = '']) =>
    inner.includes(' ') ? inner : [],
  );
  const words = text.replace(ADDRESS, ' ').match(/[^\s"'`<>()[\]{}*,;]{1,300}/g) ?? [];
  return [...quoted, ...words].map((word) => {
    const [, path = '', line] = /^(.*?)([:#]L?\d[\d:L–-]*)?[.:!?]*$/s.exec(word) ?? [];
    return { path, withLine: line !== undefined };
  });
}

export function citedRecords(text: string): { kind: 'run' | 'event'; number: number }[] {
  return [...text.matchAll(/\[(run) (\d+)\]|\b(event)[ -]#?(\d+)\b/gi)].map(([, run, nthRun, , id]) => ({
    kind: run ? 'run' : 'event',
    number: Number(nthRun ?? id),
  }));
}

/** The ids of Steward's own records, cited as `[ruling-2]` or `[item-3, report-1]`. */
export function citedEntries(text: string): string[] {
  const ids = /\b(?:(?:item|ruling|report)-\d+|chapter-\d+\.\d+\.\d+|artifact-[0-9a-f]{16})\b/g;
  return [
    ...new Set(
      text
        .toLowerCase()
        .match(/\[[^[\]\n]{1,300}\]/g)
        ?.flatMap((cited) => cited.match(ids) ?? []),
    ),
  ];
}

/** Marks each paragraph or list entry that cites nothing. Headings, lead-ins and code claim nothing. */
export function markUnsourced(text: string, paths: readonly string[]): { text: string; unsourced: number } {
  let [unsourced, inCode] = [0, false];
  const pieces = text.split(/(\n\s*\n|\n(?=[ \t]*(?:[-*+]|\d+[.)]) )|(?<=^#.{0,300})\n)/m).map((piece) => {
    const fences = piece.match(/^ *```/gm)?.length ?? 0;
    const isClaim = !inCode && fences === 0 && /\p{L}/u.test(piece) && !/^#|:\s*$/.test(piece);
    inCode = inCode !== (fences % 2 === 1);
    if (
      !isClaim ||
      [...citedUrls(piece), ...citedEntries(piece)].length > 0 ||
      paths.some((path) => piece.includes(path))
    )
      return piece;
    unsourced += 1;
    return piece.includes(UNSOURCED) ? piece : `${piece.trimEnd()} ${UNSOURCED}`;
  });
  return { text: pieces.join(''), unsourced };
}
