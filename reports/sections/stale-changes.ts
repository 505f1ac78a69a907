import { eventsOf } from '../../core/records/event.js';
import { clip } from '../../core/text/text.js';
import { capitalize, countInWords } from '../../core/text/words.js';
import type { Facts } from '../facts/facts.js';
import type { StaleChange } from '../facts/stale-changes.js';
import { toCommission, toEvents } from '../render/links.js';
import { plain } from '../render/markdown.js';
import type { News } from './news.js';

/** Waiting changes that still hold are no news. */
export function staleChangeNews({ staleChanges, events }: Pick<Facts, 'staleChanges' | 'events'>): News[] {
  const stale = staleChanges.filter(({ isRerun }) => !isRerun);
  const rerun = staleChanges.filter(({ isRerun }) => isRerun);
  const unchecked = eventsOf(events, 'merge.unchecked').slice(-1);
  return [
    ...newsOf(stale, 'can no longer be merged as it is', 'has gone stale too', 'have gone stale too'),
    ...newsOf(rerun, 'was sent to be run again', 'was sent back too', 'were sent back too'),
    ...unchecked.map(
      ({ id, withheld }): News => ({
        rank: 'other',
        key: `unchecked-changes/${id}`,
        text: `${capitalize(countInWords(withheld, 'waiting change was', 'waiting changes were'))} not checked against the base, which has moved.`,
        reminder: null,
        links: toEvents(unchecked),
      }),
    ),
  ];
}

function newsOf(changes: readonly StaleChange[], what: string, oneOther: string, others: string): News[] {
  const [first, ...rest] = changes;
  if (!first) return [];
  const more = countInWords(rest.length, `other change ${oneOther}`, `other changes ${others}`);
  return [
    {
      rank: 'checks',
      key: `stale-changes/${changes.map(({ attempt, cause }) => `${attempt}: ${cause}`).join(', ')}`,
      text: `“${plain(clip(first.title, 100))}” ${what}: ${plain(clip(first.cause, 300))}.${rest.length > 0 ? ` ${capitalize(more)}.` : ''}`,
      reminder: null,
      links: changes.slice(0, 5).map(({ commission }) => toCommission(commission)),
    },
  ];
}
