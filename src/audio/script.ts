import { Lexer, type Token } from 'marked';
import { spokenForm } from './spoken.js';

/** One sentence of a narration. */
export interface Line {
  /** As it is written, for the transcript. */
  text: string;
  spoken: string;
  /** The silence after it, in seconds. */
  pause: number;
}

const PAUSE = { sentence: 0.2, paragraph: 0.5, heading: 0.6, beforeHeading: 0.9 };
const sentences = new Intl.Segmenter('en', { granularity: 'sentence' });

/** The sentences to say for a piece of Markdown. Code blocks and tables are left for the eye. */
export function scriptFor(markdown: string): Line[] {
  const lines: Line[] = [];
  const add = (token: Token): void => {
    if (token.type === 'list') for (const item of token.items) add(item);
    if (token.type === 'list_item' || token.type === 'blockquote') for (const child of token.tokens ?? []) add(child);
    if (token.type !== 'heading' && token.type !== 'paragraph' && token.type !== 'text') return;

    const before = lines.at(-1);
    if (before && token.type === 'heading') before.pause = PAUSE.beforeHeading;
    for (const { segment } of sentences.segment(plainText(token).replace(/\s+/g, ' '))) {
      const spoken = spokenForm(segment);
      if (spoken) lines.push({ text: segment.trim(), spoken, pause: PAUSE.sentence });
    }
    const last = lines.at(-1);
    if (last && last !== before) last.pause = token.type === 'heading' ? PAUSE.heading : PAUSE.paragraph;
  };
  for (const token of Lexer.lex(markdown)) add(token);
  return lines;
}

function plainText(token: Token): string {
  if ('tokens' in token && token.tokens) return token.tokens.map(plainText).join('');
  return token.type !== 'html' && 'text' in token ? String(token.text) : ' ';
}
