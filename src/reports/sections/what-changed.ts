import { eventsOf } from '../../core/records/event.js';
import { agree, capital, listOf, numeral, several, someOf } from '../../core/words.js';
import type { NightFacts } from '../facts.js';
import { plain, prose, quoted } from '../markdown.js';
import { authorsDecisions, standInEntries } from './decisions.js';
import { handoffEntries } from './seats.js';
import { capped, type Section, said } from './section.js';

export function whatChanged(facts: NightFacts): Section {
  const paragraphs = [...authorsDecisions(facts), ...trackers(facts), ticked(facts), history(facts), vanished(facts)];
  return {
    heading: 'What changed',
    spokenWords: 70,
    entries: [
      ...capped(handoffEntries(facts), 'steward lease history'),
      ...paragraphs.filter(Boolean).map(said),
      ...capped(standInEntries(facts), 'steward mandate show'),
    ],
  };
}

function trackers({ events }: NightFacts): string[] {
  const reads = eventsOf(events, 'source.read');
  return [...new Set(reads.map(({ source }) => source))].map((name) => {
    const sum = (key: 'added' | 'updated'): number =>
      reads.reduce((total, read) => total + (read.source === name ? read[key] : 0), 0);
    const news = [
      sum('added') > 0 && `took in ${several(sum('added'), 'item')}`,
      sum('updated') > 0 && `saw ${several(sum('updated'), 'row')} change`,
    ].filter((text) => text !== false);
    return news.length > 0 ? `From ${plain(name)}, Steward ${listOf(news)}.` : '';
  });
}

function ticked({ events }: NightFacts): string {
  const writes = eventsOf(events, 'source.written');
  const n = writes.reduce((sum, { items }) => sum + items, 0);
  return n > 0
    ? `Steward marked ${several(n, 'row')} in ${plain(someOf([...new Set(writes.map(({ file }) => file))], 3))}, as you had decided.`
    : '';
}

function history({ events }: NightFacts): string {
  const n = eventsOf(events, 'history.read').reduce((sum, { signals }) => sum + signals, 0);
  return n > 0 ? `In the git history it found ${several(n, 'new mention')} of an item.` : '';
}

function vanished({ vanished: items }: NightFacts): string {
  const n = items.length;
  if (n === 0) return '';
  const titles = items.map(({ title }) => quoted(title, 60));
  return prose(
    `${capital(numeral(n))} open ${agree(n, 'item is no longer in its', 'items are no longer in their')} tracker: ${someOf(titles, 3)}.`,
    `Being deleted is not being done, so ${agree(n, 'it stays', 'they stay')} open here until you say otherwise.`,
  );
}
