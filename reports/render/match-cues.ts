import { diffArrays } from 'diff';
import type { Captions } from './captions.js';

/** How many unspoken repeats of a sentence are compared, and how far a reworded sentence is looked for. */
const LOOK_AHEAD = 50;
const MIN_SHARED_WORDS = 0.75;

/** A cue's place among the cues, and its sentence's place on the page. */
type Pair = [cue: number, sentence: number];

/**
 * Finds the sentence of the page that each cue reads, and returns the start times by the sentence's index. A page holds
 * more than is read aloud, may repeat a sentence, and may word one differently.
 */
export function matchCues(sentences: readonly string[], cues: Captions['cues']): Map<number, number> {
  const exact = exactPairs(
    cues.map(({ text }) => keyOf(text)),
    sentences.map(keyOf),
  );
  const starts = new Map<number, number>();
  let next = 0;
  let from = 0;
  for (const [index, { text, start }] of cues.entries()) {
    const [cue, end] = exact[next] ?? [null, sentences.length];
    const offset = cue === index ? end - from : closest(text, sentences.slice(from, Math.min(end, from + LOOK_AHEAD)));
    if (cue === index) next += 1;
    if (offset < 0) continue;
    starts.set(from + offset, start);
    from += offset + 1;
  }
  return starts;
}

function wordsOf(text: string): string[] {
  return text.toLowerCase().match(/[\p{L}\p{N}]+/gu) ?? [];
}

function keyOf(text: string): string {
  return wordsOf(text).join('') || text;
}

/** The most pairs of equal sentences that keep their order. */
function exactPairs(spoken: string[], written: string[]): Pair[] {
  const cues = alsoIn(spoken, written);
  const sentences = alsoIn(written, spoken);
  const changes = diffArrays(cues, sentences, { comparator: (a, b) => a.key === b.key });
  const pairs: Pair[] = [];
  let position = 0;
  for (const { added, removed, value } of changes) {
    if (added) continue;
    // What both sides have is given as the second side's entries.
    if (!removed) value.forEach(({ index }, offset) => void pairs.push([cues[position + offset]?.index ?? -1, index]));
    position += value.length;
  }
  return pairs;
}

/** A diff's time grows with the square of the differences, so what cannot match is left out first. */
function alsoIn(keys: string[], others: string[]): { key: string; index: number }[] {
  const room = new Map<string, number>();
  for (const key of others) room.set(key, (room.get(key) ?? LOOK_AHEAD) + 1);
  return keys.flatMap((key, index) => {
    const left = room.get(key) ?? 0;
    room.set(key, left - 1);
    return left > 0 ? { key, index } : [];
  });
}

/** The index of the sentence that shares most words with a cue, or with the title that it quotes. -1 if none is close. */
function closest(cue: string, sentences: readonly string[]): number {
  const spoken = new Set(wordsOf(/“.+”/.exec(cue)?.[0] ?? cue));
  const scores = sentences.map((sentence) => {
    const written = new Set(wordsOf(sentence));
    const shared = [...spoken].filter((word) => written.has(word)).length;
    return shared >= MIN_SHARED_WORDS * Math.min(spoken.size, written.size) ? shared : 0;
  });
  const best = Math.max(0, ...scores);
  return best > 0 ? scores.indexOf(best) : -1;
}
