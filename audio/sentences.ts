const segmenter = new Intl.Segmenter('en', { granularity: 'sentence' });

/** The segmenter copies its whole input for each sentence, so it is given this much at a time. */
const WINDOW = 4000;
/** The segmenter takes their full stop for the end of a sentence. */
const ABBREVIATION = /\b(?:Mrs?|Ms|Dr|Prof|St|vs|cf|approx|e\.g|i\.e)\. $/;
/** Engines limit their input, and flite's memory grows with it. */
const PIECE_CHARACTERS = 400;

export function sentencesOf(text: string): string[] {
  const sentences: string[] = [];
  let sentence = '';
  for (let from = 0; from < text.length; ) {
    const segments = Array.from(segmenter.segment(text.slice(from, from + WINDOW)), ({ segment }) => segment);
    const isCutShort = from + WINDOW < text.length;
    const endsWithin = !isCutShort || segments.length > 1;
    if (isCutShort && endsWithin) segments.pop();
    for (const segment of segments) {
      from += segment.length;
      sentence += segment;
      if (from < text.length && (!endsWithin || ABBREVIATION.test(segment))) continue;
      sentences.push(sentence.trim());
      sentence = '';
    }
  }
  return sentences;
}

/** A sentence in pieces short enough for any engine, cut after a clause where there is one, else after a word. */
export function piecesOf(sentence: string): string[] {
  const pieces: string[] = [];
  let from = 0;
  while (sentence.length - from > PIECE_CHARACTERS) {
    const most = sentence.slice(from, from + PIECE_CHARACTERS);
    const piece = /^.{100,}[,;:—] /.exec(most)?.[0] ?? /^.+ /.exec(most)?.[0] ?? most;
    pieces.push(piece);
    from += piece.length;
  }
  return [...pieces, sentence.slice(from)];
}
