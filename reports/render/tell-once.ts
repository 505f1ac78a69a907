import { sha256 } from '../../core/text/text.js';
import { asSentence, countInWords, listOf } from '../../core/text/words.js';
import { type Entry, type Section, spokenEntry } from '../sections/section.js';
import { linksOrList, toPage } from './links.js';

/** With the report's title, opening and links, this keeps a night with no news within 80 words. */
const MAX_REMINDER_WORDS = 30;

/** Keys can be long, and can quote the author's text. */
export function storedKey(key: string): string {
  return sha256(key).slice(0, 12);
}

/** The keys of all that these sections would tell. */
export function keysIn(sections: readonly Section[]): string[] {
  return sections.flatMap(({ entries }) => entries.flatMap(({ once }) => (once ? storedKey(once.key) : [])));
}

/**
 * Leaves out what the last night's report told. What still matters of that becomes one sentence, after all else that the
 * first section reads aloud.
 */
export function withoutRepeats(sections: readonly Section[], told: readonly string[]): Section[] {
  const wasTold = ({ once }: Entry): boolean => once !== undefined && told.includes(storedKey(once.key));
  const repeats = sections.flatMap(({ entries }) => entries.filter((entry) => wasTold(entry) && entry.once?.reminder));
  return sections.map((section, index) => {
    const fresh = section.entries.filter((entry) => !wasTold(entry));
    const afterNarrated = fresh.findLastIndex(({ aloud }) => aloud !== null) + 1;
    return { ...section, entries: index === 0 ? fresh.toSpliced(afterNarrated, 0, ...reminderOf(repeats)) : fresh };
  });
}

function reminderOf(repeats: readonly Entry[]): Entry[] {
  const clauses = [...new Set(repeats.flatMap(({ once }) => once?.reminder ?? []))];
  const links = repeats.flatMap((entry) => entry.links.slice(0, 1));
  const text = clauses.length > 0 && sayReminders(clauses, clauses.length);
  return spokenEntry(text, linksOrList(links, toPage('findings'))).map((entry) => ({ ...entry, isReminder: true }));
}

/** Says as many of the first `limit` clauses as fit, and counts the rest. */
function sayReminders(clauses: readonly string[], limit: number): string {
  const shown = clauses.slice(0, limit);
  const withheld = clauses.length - limit;
  if (withheld > 0) shown.push(`${countInWords(withheld, 'more thing is', 'more things are')} unchanged`);
  // A clause may begin with a name, such as a branch's, which must keep its case.
  const text = asSentence(`as before, ${listOf(shown)}`);
  return limit > 1 && text.split(' ').length > MAX_REMINDER_WORDS ? sayReminders(clauses, limit - 1) : text;
}
