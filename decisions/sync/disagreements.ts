import { groupBy } from '../../core/group-by.js';
import type { KnownEntry, SyncEntry } from '../../core/records/sync-entry.js';
import { questionsAnswered } from '../subject.js';

/** Entries with one meaning agree, whenever and wherever they were made. All revocations have one meaning. */
export function meaningOf({ ruling }: SyncEntry): string {
  // The same words on another topic are another ruling, which can end by itself.
  const topics = ruling?.settles.filter((key) => key.startsWith('topic/')).toSorted();
  return JSON.stringify(
    ruling && [ruling.provision ?? [ruling.text, topics], ruling.warrant, ruling.items, ruling.probe],
  );
}

/** The groups of entries that decide one thing, and do not agree. */
export function findDisagreements(entries: readonly KnownEntry[]): KnownEntry[][] {
  const deciding = groupBy(
    entries.flatMap((entry) => decidedBy(entry).map((subject) => ({ subject, entry }))),
    ({ subject }) => subject,
  );
  const grouped = new Set<KnownEntry>();
  const disagreements: KnownEntry[][] = [];
  for (const entry of entries) {
    if (grouped.has(entry)) continue;
    const group = new Set([entry]);
    for (const member of group) {
      grouped.add(member);
      for (const subject of decidedBy(member)) {
        for (const other of deciding.get(subject) ?? []) group.add(other.entry);
        deciding.delete(subject);
      }
    }
    if (new Set([...group].map(meaningOf)).size > 1) disagreements.push([...group]);
  }
  return disagreements;
}

/** What an entry decides: the fate of earlier entries, questions, and an effect within one scope. */
function decidedBy({ ruling, replaces }: SyncEntry): string[] {
  const subjects = replaces.map((id) => `entry ${id}`);
  if (!ruling) return subjects;
  subjects.push(...questionsAnswered(ruling).map((key) => `question ${key}`));
  if (!ruling.provision) return subjects;
  const { effect, kinds, jobs, hosts, item } = ruling.provision;
  return [...subjects, `effect ${JSON.stringify([effect, kinds, jobs, hosts, item])}`];
}

/** One entry for each meaning in a disagreement, with this clone's first. */
export function sidesOf(disagreement: readonly KnownEntry[]): KnownEntry[] {
  const heldFirst = disagreement.toSorted((a, b) => Number(b.state === 'held') - Number(a.state === 'held'));
  return [...groupBy(heldFirst, meaningOf).values()].flatMap(([first]) => first ?? []);
}
