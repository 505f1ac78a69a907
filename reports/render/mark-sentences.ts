import { decodeHTMLStrict, escapeText } from 'entities';
import { sentencesOf } from '../../audio/sentences.js';
import type { Captions } from './captions.js';
import { matchCues } from './match-cues.js';

/** In sanitized HTML, angle brackets only ever belong to tags. */
const TAG = /(<[^>]*>)/;
const BLOCK_TAG = /^<\/?(?:p|li|[uo]l|h\d|tr|pre|blockquote)\b/;
/** Each of these is read as one sentence. */
const UNSPLIT_TAG = /^<(?:tr|pre)\b/;
const SPACING_TAG = /^<(?:br|td)\b/;
const RECORD_LINK = /^<a [^>]*class="record"/;

/** A paragraph, a heading or a table's row. */
interface Block {
  text: string;
  isOneSentence: boolean;
  isSpoken: boolean;
  /** The runs of text between its tags. `at` is a run's offset in `text`, and `part` its index in the page's parts. */
  runs: { part: number; at: number; text: string }[];
}

interface Sentence {
  block: Block;
  from: number;
  to: number;
}

/**
 * Wraps each narrated sentence of some pieces of sanitized HTML in a span that gives its start time. A sentence that
 * has tags in it gets a span for each run of text.
 */
export function markSentences(pieces: readonly string[], cues: Captions['cues']): string[] {
  if (cues.length === 0) return [...pieces];
  const split = pieces.map((piece) => piece.split(TAG));
  const parts = split.flat();
  const spokenTexts = new Set(cues.map(({ text }) => text));
  const sentences = blocksOf(parts).flatMap((block) => sentencesIn(block, spokenTexts));
  const texts = sentences.map(({ block, from, to }) => block.text.slice(from, to));
  const starts = matchCues(texts, cues);
  const spoken = new Map<Block, (Sentence & { start: number })[]>();
  for (const [index, sentence] of sentences.entries()) {
    const start = starts.get(index);
    if (start !== undefined)
      spoken.set(sentence.block, [...(spoken.get(sentence.block) ?? []), { ...sentence, start }]);
  }
  for (const [{ runs }, inBlock] of spoken) for (const run of runs) parts[run.part] = markRun(run, inBlock);
  return split.map(({ length }) => parts.splice(0, length).join(''));
}

/** A table's header row and the links to records are never read aloud, and are left out. */
function blocksOf(parts: readonly string[]): Block[] {
  let block: Block = { text: '', isOneSentence: false, isSpoken: true, runs: [] };
  const blocks = [block];
  let isInRecordLink = false;
  for (const [part, html] of parts.entries()) {
    if (BLOCK_TAG.test(html)) {
      block = { text: '', isOneSentence: UNSPLIT_TAG.test(html), isSpoken: true, runs: [] };
      blocks.push(block);
    } else if (html === '<th>') block.isSpoken = false;
    else if (SPACING_TAG.test(html)) block.text += ' ';
    else if (RECORD_LINK.test(html)) isInRecordLink = true;
    else if (html === '</a>') isInRecordLink = false;
    else if (!html.startsWith('<') && !isInRecordLink) {
      const text = decodeHTMLStrict(html);
      // White space alone may be between a table's cells, where no span can go.
      if (text.trim() !== '' || text === ' ') block.runs.push({ part, at: block.text.length, text });
      block.text += text.replace(/\s/g, ' ');
    }
  }
  return blocks.filter(({ isSpoken }) => isSpoken);
}

/** A heading is read as one sentence, unless it is a card's question. */
function sentencesIn(block: Block, spokenTexts: ReadonlySet<string>): Sentence[] {
  const whole = block.text.trim();
  const texts = block.isOneSentence || spokenTexts.has(whole) ? [whole] : sentencesOf(block.text);
  let to = 0;
  return texts.filter(Boolean).map((text) => {
    const from = block.text.indexOf(text, to);
    to = from + text.length;
    return { block, from, to };
  });
}

function markRun({ at, text }: Block['runs'][number], sentences: readonly (Sentence & { start: number })[]): string {
  let html = '';
  let done = 0;
  for (const sentence of sentences) {
    const from = Math.max(sentence.from - at, 0);
    const to = Math.min(sentence.to - at, text.length);
    if (from >= to) continue;
    html += `${escapeText(text.slice(done, from))}<span data-at="${sentence.start}">${escapeText(text.slice(from, to))}</span>`;
    done = to;
  }
  return html + escapeText(text.slice(done));
}
