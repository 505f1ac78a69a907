import { asSentence, listOf } from '../../core/text/words.js';
import type { Facts } from '../facts/facts.js';
import { plain } from '../render/markdown.js';

/** The chores that brought nothing new, in one sentence. It is for the page, and is not worth narrating. */
export function sayQuietChores({ jobs }: Pick<Facts, 'jobs'>): string | false {
  const clauses = jobs.flatMap(({ name, unchanged, repeated }) => {
    if (repeated > 0) return `the chore ${plain(name)} made the same change as before`;
    return unchanged > 0 ? `the chore ${plain(name)} had nothing to do` : [];
  });
  return clauses.length > 0 && asSentence(listOf(clauses));
}

/** The author may have meant to merge such a change, and its card has gone. */
export function sayWithdrawnChores({ jobs }: Pick<Facts, 'jobs'>): string {
  return jobs
    .filter(({ withdrawn }) => withdrawn.length > 0)
    .map(({ name }) => `The chore ${plain(name)} withdrew the change that was waiting, because it is out of date.`)
    .join(' ');
}
