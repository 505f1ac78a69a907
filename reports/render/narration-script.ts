import { type ScriptLine, scriptFor } from '../../audio/script.js';
import { countInWords, pluralize } from '../../core/text/words.js';
import type { Section } from '../sections/section.js';
import { blocks, plain } from './markdown.js';

/** A little slower than flite's voice. Each sentence also adds a fixed time. */
const CHARACTERS_PER_SECOND = 14.5;
const SECONDS_PER_SENTENCE = 0.3;

/** Figures and ids take much longer to say than their written length suggests, so this measures the spoken form. */
function secondsOf({ spoken, pause }: ScriptLine): number {
  const spokenText = spoken.join(' ');
  const digits = spokenText.replace(/\D/g, '').length;
  return (spokenText.length + 8 * digits) / CHARACTERS_PER_SECOND + SECONDS_PER_SENTENCE + pause;
}

export function secondsToSay(markdown: string): number {
  return scriptFor(markdown).reduce((total, line) => total + secondsOf(line), 0);
}

/** The narration script of a night or day report. A section may use the time that earlier sections left over. */
export function scriptOf(title: string, sections: readonly Section[]): string {
  let secondsLeft = 0;
  const parts = sections.map(({ heading, entries, seconds }) => {
    const all = entries.flatMap(({ aloud }) => aloud ?? []);
    if (all.length === 0) return null;
    secondsLeft += seconds - secondsToSay(`## ${heading}`);
    const kept: string[] = [];
    for (const text of all) {
      const duration = secondsToSay(text);
      if (duration > secondsLeft && kept.length > 0) break;
      kept.push(duration > secondsLeft ? firstSentences(text, secondsLeft) : text);
      secondsLeft -= Math.min(duration, Math.max(secondsLeft, 0));
    }
    const withheld = entries.reduce((sum, entry) => sum + (entry.withheld ?? 0), all.length - kept.length);
    return blocks(
      `## ${heading}`,
      ...kept,
      withheld > 0 &&
        `There ${pluralize(withheld, 'is', 'are')} ${countInWords(withheld, 'more', 'more')}: see the page.`,
    );
  });
  return blocks(`# ${title}`, ...parts);
}

/** As many sentences as fit in the time, and at least one. */
function firstSentences(markdown: string, seconds: number): string {
  let total = 0;
  const fitting: ScriptLine[] = [];
  for (const [index, line] of scriptFor(markdown).entries()) {
    total += secondsOf(line);
    if (index === 0 || total <= seconds) fitting.push(line);
  }
  return plain(fitting.map(({ text }) => text).join(' '));
}
