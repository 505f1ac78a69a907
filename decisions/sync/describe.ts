/** Anyone who can push may have written an entry, so what it would do is told from its fields, and nothing is cut. */

import { sayProvision } from '../../core/records/rule.js';
import { WARRANT_WORDS } from '../../core/records/ruling.js';
import type { KnownEntry, SyncEntry, SyncedRuling } from '../../core/records/sync-entry.js';
import { capitalize, listOf } from '../../core/text/words.js';
import { localDay } from '../../core/time/calendar.js';
import type { Arrival } from './plan.js';

export interface Description {
  title: string;
  note: string;
}

export function describeEntry({ ruling, origin, pinned, because }: SyncEntry): Description {
  if (!ruling) return visible('A revocation', [`from ${origin}`, because && `its reason: ${because}`]);
  const made = `${WARRANT_WORDS[ruling.warrant]}, on ${localDay(ruling.at, 'UTC')}, in ${origin}`;
  return visible(ruling.text, [...powersOf(ruling), pinned && 'it is pinned', made]);
}

export function describeArrival({ entries: [entry], same, ends }: Arrival): Description {
  const { title, note } = describeEntry(entry);
  if (ends.length === 0) return { title, note };
  const ended = listOf(ends.map(sayHeld));
  if (!entry.ruling) return { ...visible(`Revoke ${ended}`, []), note };
  return { title, note: `${visible('', [same && `it is ${same} here`, `it replaces ${ended}`]).note} ${note}` };
}

function sayHeld({ local, ruling }: KnownEntry): string {
  const powers = ruling ? powersOf(ruling) : [];
  return `${local}, “${ruling?.text}”${powers.length > 0 ? ` (${powers.join('; ')})` : ''}`;
}

function powersOf({ text, choice, provision, probe, items, settles }: SyncedRuling): string[] {
  const topics = settles.flatMap((key) => /^topic\/[^/]*\/(.+)/s.exec(key)?.[1] ?? []);
  const questions = topics.length > 0 ? `questions on ${listOf(topics)}` : 'the same question';
  return [
    provision && `it ${sayProvision(provision)}`,
    probe?.check && `it runs this check in the sandbox: ${probe.check}`,
    probe?.forbid && `it forbids ${probe.forbid.pattern} in ${listOf(probe.forbid.globs)}`,
    items.length > 0 && `it is about ${listOf(items)}`,
    settles.length > 0 && `it answers ${questions}${choice === text ? '' : ` with “${choice}”`}`,
  ].flatMap((power) => power || []);
}

/** A model reads the characters that a screen hides, so they are spelt out. */
function visible(title: string, facts: readonly (string | false | null)[]): Description {
  const spell = (text: string): string =>
    text.replace(/[\p{C}\p{Default_Ignorable_Code_Point}\u2028\u2029]/gu, (hidden) =>
      hidden === '\n' ? '\\n' : `\\u{${hidden.codePointAt(0)?.toString(16)}}`,
    );
  const sentences = facts.flatMap((fact) => (fact ? `${capitalize(fact)}.` : []));
  return { title: spell(title), note: spell(sentences.join(' ')) };
}
