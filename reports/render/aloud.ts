import { type Line, scriptFor } from '../../audio/script.js';
import { agree, several } from '../../core/text/words.js';
import type { Section } from '../sections/section.js';
import { blocks, plain } from './markdown.js';

/** A little under the pace of flite's voice, and what each sentence adds to it. */
const CHARACTERS_A_SECOND = 14.5;
const SECONDS_A_SENTENCE = 0.3;

/** Figures and ids take far longer to say than to write, so it is the spoken form that is counted. */
function secondsOf({ spoken, pause }: Line): number {
  const said = spoken.join(' ');
  const digits = said.replace(/\D/g, '').length;
  return (said.length + 8 * digits) / CHARACTERS_A_SECOND + SECONDS_A_SENTENCE + pause;
}

export function secondsToSay(markdown: string): number {
  return scriptFor(markdown).reduce((total, line) => total + secondsOf(line), 0);
}

/** What is read aloud of a night or a day. A section may use the time that those before it have left over. */
export function scriptOf(title: string, sections: readonly Section[]): string {
  let left = 0;
  const parts = sections.map(({ heading, entries, seconds }) => {
    const all = entries.flatMap(({ aloud }) => aloud ?? []);
    if (all.length === 0) return null;
    left += seconds - secondsToSay(`## ${heading}`);
    const kept: string[] = [];
    for (const text of all) {
      const takes = secondsToSay(text);
      if (takes > left && kept.length > 0) break;
      kept.push(takes > left ? firstSentences(text, left) : text);
      left -= Math.min(takes, Math.max(left, 0));
    }
    const withheld = entries.reduce((sum, entry) => sum + (entry.withheld ?? 0), all.length - kept.length);
    return blocks(
      `## ${heading}`,
      ...kept,
      withheld > 0 && `There ${agree(withheld, 'is', 'are')} ${several(withheld, 'more', 'more')}: see the page.`,
    );
  });
  return blocks(`# ${title}`, ...parts);
}

/** As many as fit in the time, and at least one. */
function firstSentences(markdown: string, seconds: number): string {
  let total = 0;
  const fitting = scriptFor(markdown).filter((line, index) => {
    total += secondsOf(line);
    return index === 0 || total <= seconds;
  });
  return plain(fitting.map(({ text }) => text).join(' '));
}
