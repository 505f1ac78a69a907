import { StewardError } from '../../core/errors.js';
import type { Finding } from '../../core/records/finding.js';
import { clip } from '../../core/text/text.js';
import { resolveItem } from '../../registry/items.js';
import { record } from '../../store/events.js';
import { findingsNamed, snoozeFinding } from '../../store/findings.js';
import type { Store } from '../../store/store.js';
import { narrowCards } from './drain.js';
import { rankedContenders } from './rank.js';

/** Stops asking about a finding, or about an item's, until a time. It stays listed, and leaves its card at once. */
export function snoozeFindings(store: Store, name: string, until: number): Finding[] {
  return store.write(() => {
    const own = findingsNamed(store, /^\d+$/.test(name) ? `finding-${name}` : name.toLowerCase());
    const findings =
      own.length > 0 || /^finding-|^\d+$/i.test(name) ? own : findingsNamed(store, resolveItem(store, name).id);
    if (findings.length === 0)
      throw new StewardError('not-found', `There is no open finding "${clip(name, 60)}". See "steward finding list".`);
    for (const { id } of findings.flatMap((finding) =>
      finding.item === null ? finding : findingsNamed(store, finding.item),
    )) {
      snoozeFinding(store, id, until);
      record(store, { type: 'finding.snoozed', finding: id, until });
    }
    const carded = rankedContenders(store).contenders.filter(({ finding }) => finding.card !== null);
    narrowCards(
      store,
      carded.filter(
        ({ finding }, n) =>
          finding.item === null || carded.findIndex((other) => other.finding.item === finding.item) === n,
      ),
    );
    return findings.flatMap(({ id }) => findingsNamed(store, id));
  });
}
