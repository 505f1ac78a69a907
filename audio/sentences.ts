const segmenter = new Intl.Segmenter('en', { granularity: 'sentence' });

/** The segmenter copies its whole input for each sentence, so it gets only this many characters at a time. */
const WINDOW = 4000;
/** The segmenter mistakes the full stop of these abbreviations for the end of a sentence. */
const ABBREVIATION = /\b(?:Mrs?|Ms|Dr|Prof|St|vs|cf|approx|e\.g|i\.e)\. $/;
/** It also breaks at the "!" or "?" of code, as in `a != b`, `!ready` or `a ?? b`. */
const OPERATOR = /[!?][^\s\p{L}\d]*$|(?:^|[\s(])(?:\?\??|!) $/u;
/** Engines limit the length of their input, and flite uses more memory for longer input. */
const PIECE_CHARACTERS = 400;

export function sentencesOf(text: string): string[] {
  const sentences: string[] = [];
  let sentence = '';
  for (let from = 0; from < text.length; ) {
    const segments = Array.from(segmenter.segment(text.slice(from, from + WINDOW)), ({ segment }) => segment);
    const hasMoreText = from + WINDOW < text.length;
    const hasSentenceEnd = !hasMoreText || segments.length > 1;
    if (hasMoreText && hasSentenceEnd) segments.pop();
    for (const segment of segments) {
      from += segment.length;
      sentence += segment;
      if (from < text.length && (!hasSentenceEnd || ABBREVIATION.test(segment) || OPERATOR.test(segment))) continue;
      sentences.push(sentence.trim());
      sentence = '';
    }
  }
  return sentences;
}

/** Splits a sentence into pieces short enough for any engine: after a clause if possible, otherwise after a word. */
export function piecesOf(sentence: string): string[] {
  const pieces: string[] = [];
  let from = 0;
  while (sentence.length - from > PIECE_CHARACTERS) {
    const longestPiece = sentence.slice(from, from + PIECE_CHARACTERS);
    const piece = /^.{100,}[,;:—] /.exec(longestPiece)?.[0] ?? /^.+ /.exec(longestPiece)?.[0] ?? longestPiece;
    pieces.push(piece);
    from += piece.length;
  }
  return [...pieces, sentence.slice(from)];
}
