import { startOf } from '../../core/text/text.js';

/** Texts of one sort that a brief can do without, such as an item's comments. */
export interface Section {
  /** What they are, such as "the comments". */
  name: string;
  /** Where they come from. Null for the author's own words. */
  source: string | null;
  texts: string[];
  /** In a thread the latest texts matter most. */
  prefers: 'first' | 'last';
}

export interface FittedSection extends Section {
  shown: string[];
  isWhole: boolean;
}

const SEPARATOR_BYTES = 2;
const CUT_MARK = '\n[cut short]';
/** A shorter start of a text is not worth showing. */
const LEAST_BYTES = 200;

export function bytesOf(texts: readonly string[]): number {
  return texts.reduce((sum, text) => sum + Buffer.byteLength(text) + SEPARATOR_BYTES, 0);
}

/** Shares `room` evenly, so that a long thread cannot crowd out a short note. What one does not need goes to the rest. */
export function fitSections(sections: readonly Section[], room: number): FittedSection[] {
  const fitted = new Map<Section, string[]>();
  let left = room;
  for (const section of sections.toSorted((a, b) => bytesOf(a.texts) - bytesOf(b.texts))) {
    const shown = textsThatFit(section, Math.floor(left / (sections.length - fitted.size)));
    fitted.set(section, shown);
    left -= bytesOf(shown);
  }
  return sections.map((section) => {
    const shown = fitted.get(section) ?? [];
    return { ...section, shown, isWhole: section.texts.every((text, index) => text === shown[index]) };
  });
}

function textsThatFit({ texts, prefers }: Section, room: number): string[] {
  if (bytesOf(texts) <= room) return texts;
  // One long text, such as a pasted log, must leave room for its neighbours.
  const longest = Math.floor(room / Math.min(4, texts.length)) - SEPARATOR_BYTES;
  const shown: string[] = [];
  let left = room;
  for (const text of prefers === 'first' ? texts : texts.toReversed()) {
    const limit = Math.min(Math.max(longest, LEAST_BYTES), left - SEPARATOR_BYTES);
    const fits = Buffer.byteLength(text) <= limit;
    if (!fits && limit < LEAST_BYTES) break;
    const part = fits ? text : startOf(text, limit - CUT_MARK.length) + CUT_MARK;
    shown.push(part);
    left -= bytesOf([part]);
  }
  return prefers === 'first' ? shown : shown.toReversed();
}
