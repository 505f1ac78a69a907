import { sha256 } from '../../core/text/text.js';
import { asSentence, countInWords, listOf } from '../../core/text/words.js';
import { type Entry, type Section, spokenEntry } from '../sections/section.js';
import { linksOrList, toPage } from './links.js';

const MAX_REMINDERS = 4;

/** Keys can be long, and can quote the author's text. */
export function storedKey(key: string): string {
  return sha256(key).slice(0, 12);
}

/** The keys of all that these sections would tell. */
export function keysIn(sections: readonly Section[]): string[] {
  return sections.flatMap(({ entries }) => entries.flatMap(({ once }) => (once ? storedKey(once.key) : [])));
}

/**
 * Leaves out what the last night's report told. What still matters of that becomes one sentence, at the end of the first
 * section.
 */
export function withoutRepeats(sections: readonly Section[], told: readonly string[]): Section[] {
  const wasTold = ({ once }: Entry): boolean => once !== undefined && told.includes(storedKey(once.key));
  const repeats = sections.flatMap(({ entries }) => entries.filter((entry) => wasTold(entry) && entry.once?.reminder));
  return sections.map((section, index) => ({
    ...section,
    entries: [...section.entries.filter((entry) => !wasTold(entry)), ...(index === 0 ? reminderOf(repeats) : [])],
  }));
}

function reminderOf(repeats: readonly Entry[]): Entry[] {
  const clauses = [...new Set(repeats.flatMap(({ once }) => once?.reminder ?? []))];
  const shown = clauses.slice(0, MAX_REMINDERS);
  if (clauses.length > shown.length)
    shown.push(`${countInWords(clauses.length - shown.length, 'more thing is', 'more things are')} as before`);
  const links = repeats.flatMap((entry) => entry.links.slice(0, 1));
  // A clause may begin with a name, such as a branch's, which must keep its case.
  const text = shown.length > 0 && asSentence(`as before, ${listOf(shown)}`);
  return spokenEntry(text, linksOrList(links, toPage('findings'))).map((entry) => ({ ...entry, isReminder: true }));
}
