import { clip } from '../core/text/text.js';
import { passagesOf } from './passages.js';
import { piecesOf, sentencesOf } from './sentences.js';
import { spokenForm } from './spoken.js';

/** One sentence of a narration. */
export interface ScriptLine {
  /** The sentence as written, for the transcript. */
  text: string;
  /** The text given to the voice. It is one piece, unless the sentence is very long. */
  spoken: string[];
  /** The silence after the sentence, in seconds. Every clip adds about a quarter of a second more. */
  pause: number;
  /** The chapter's title, if this sentence starts a chapter. */
  chapter?: string;
}

const PAUSE = { sentence: 0.15, row: 0.3, paragraph: 0.5, heading: 0.6, beforeHeading: 1 };
const TITLE_CHARACTERS = 200;

/** The sentences to say for a piece of Markdown. A heading is one sentence, and so is a table's row. */
export function scriptFor(markdown: string): ScriptLine[] {
  const script: ScriptLine[] = [];
  for (const { kind, text, label } of passagesOf(markdown)) {
    const lines = (kind === 'paragraph' ? sentencesOf(text) : [text]).flatMap(lineFor);
    const previous = script.at(-1);
    const [first] = lines;
    const last = lines.at(-1);
    if (!first || !last) continue;
    if (label) first.spoken[0] = `${label}: ${first.spoken[0]}`;
    last.pause = PAUSE[kind];
    if (kind === 'heading') {
      last.chapter = clip(text, TITLE_CHARACTERS);
      if (previous) previous.pause = PAUSE.beforeHeading;
    }
    for (const line of lines) script.push(line);
  }
  return script;
}

function lineFor(text: string): ScriptLine[] {
  const spoken = piecesOf(text).map(spokenForm).filter(Boolean);
  return spoken.length > 0 ? [{ text, spoken, pause: PAUSE.sentence }] : [];
}
