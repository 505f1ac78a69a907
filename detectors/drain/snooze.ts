import { StewardError } from '../../core/errors.js';
import type { Finding } from '../../core/records/finding.js';
import { clip } from '../../core/text/text.js';
import { resolveItem } from '../../registry/items.js';
import { record } from '../../store/events.js';
import { findingsNamed, snoozeFinding } from '../../store/findings.js';
import type { Store } from '../../store/store.js';
import { narrowCards } from './drain.js';
import { topRankedFindings } from './rank.js';

/**
 * Stops asking about a finding, or about all findings of an item, until `until`. They stay listed, and leave their card
 * at once.
 */
export function snoozeFindings(store: Store, name: string, until: number): Finding[] {
  return store.write(() => {
    const matches = findingsNamed(store, /^\d+$/.test(name) ? `finding-${name}` : name.toLowerCase());
    const isFindingId = /^finding-|^\d+$/i.test(name);
    const findings = matches.length > 0 || isFindingId ? matches : findingsNamed(store, resolveItem(store, name).id);
    if (findings.length === 0)
      throw new StewardError('not-found', `There is no open finding "${clip(name, 60)}". See "steward finding list".`);
    const toSnooze = findings.flatMap((finding) =>
      finding.item === null ? finding : findingsNamed(store, finding.item),
    );
    for (const { id } of toSnooze) {
      snoozeFinding(store, id, until);
      record(store, { type: 'finding.snoozed', finding: id, until });
    }
    const carded = topRankedFindings(store).candidates.filter(({ finding }) => finding.card !== null);
    const onePerItem = carded.filter(
      ({ finding }, index) =>
        finding.item === null || carded.findIndex((other) => other.finding.item === finding.item) === index,
    );
    narrowCards(store, onePerItem);
    return findings.flatMap(({ id }) => findingsNamed(store, id));
  });
}
