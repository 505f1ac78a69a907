import { clip } from '../core/text/text.js';
import { passagesOf } from './passages.js';
import { piecesOf, sentencesOf } from './sentences.js';
import { spokenForm } from './spoken.js';

/** One sentence of a narration. */
export interface Line {
  /** As it is written, for the transcript. */
  text: string;
  /** What the voice is given: one piece, unless the sentence is very long. */
  spoken: string[];
  /** The silence after it, in seconds. Every clip brings about a quarter of a second more. */
  pause: number;
  /** The title of the chapter that it opens. */
  chapter?: string;
}

const PAUSE = { sentence: 0.15, row: 0.3, paragraph: 0.5, heading: 0.6, beforeHeading: 1 };
const TITLE_CHARACTERS = 200;

/** The sentences to say for a piece of Markdown. A heading is one sentence, and so is a table's row. */
export function scriptFor(markdown: string): Line[] {
  const script: Line[] = [];
  for (const { kind, text } of passagesOf(markdown)) {
    const lines = (kind === 'paragraph' ? sentencesOf(text) : [text]).flatMap(lineFor);
    const [before, last] = [script.at(-1), lines.at(-1)];
    if (!last) continue;
    last.pause = PAUSE[kind];
    if (kind === 'heading') {
      last.chapter = clip(text, TITLE_CHARACTERS);
      if (before) before.pause = PAUSE.beforeHeading;
    }
    for (const line of lines) script.push(line);
  }
  return script;
}

function lineFor(text: string): Line[] {
  const spoken = piecesOf(text).map(spokenForm).filter(Boolean);
  return spoken.length > 0 ? [{ text, spoken, pause: PAUSE.sentence }] : [];
}
