import { eventsOf } from '../../core/records/event.js';
import { capitalize, countInWords, listOf, numberInWords, pluralize, someOf } from '../../core/text/words.js';
import type { Facts } from '../facts/facts.js';
import { linksOrList, toEvents, toItem, toPage, toReport } from '../render/links.js';
import { plain, prose, quoted } from '../render/markdown.js';
import { commitEntries } from './commits.js';
import { authorsDecisions, standInEntries } from './decisions.js';
import { handoffEntries } from './seats.js';
import {
  capped,
  type Entry,
  keptInPlace,
  notNarrated,
  routine,
  type Section,
  spokenEntry,
  toldOnce,
} from './section.js';

export function whatChanged(facts: Facts): Section {
  const { events, backlog } = facts;
  const vanishedLinks = linksOrList(
    backlog.vanished.map(({ id }) => toItem(id)),
    toPage('findings'),
  );
  return {
    heading: 'What changed',
    seconds: 20,
    entries: [
      ...capped(notNarrated(keptInPlace(handoffEntries(facts))), 'steward lease history', toPage('work')),
      ...corrections(facts),
      ...authorsDecisions(facts),
      ...routine(
        trackers(facts),
        spokenEntry(sayTicked(facts), toEvents(eventsOf(events, 'source.written'))),
        spokenEntry(sayHistory(facts), toEvents(eventsOf(events, 'history.read'))),
      ),
      ...toldOnce(spokenEntry(vanished(facts), vanishedLinks)),
      ...commitEntries(facts),
      ...capped(standInEntries(facts), 'steward mandate show', toPage('cards')),
    ],
  };
}

function corrections({ events }: Facts): Entry[] {
  const ids = [...new Set(eventsOf(events, 'report.corrected').map(({ report }) => report))];
  return spokenEntry(
    ids.length > 0 && `${capitalize(countInWords(ids.length, 'report was', 'reports were'))} corrected.`,
    linksOrList(ids.map(toReport), toPage('reports')),
  );
}

function trackers({ events }: Facts): Entry[] {
  const reads = eventsOf(events, 'source.read');
  return [...new Set(reads.map(({ source }) => source))].flatMap((name) => {
    const changedReads = reads.filter(({ source, added, updated }) => source === name && added + updated > 0);
    const sum = (key: 'added' | 'updated'): number => changedReads.reduce((total, read) => total + read[key], 0);
    const news = [
      sum('added') > 0 && `took in ${countInWords(sum('added'), 'item')}`,
      sum('updated') > 0 && `saw ${countInWords(sum('updated'), 'row')} change`,
    ].filter((text) => text !== false);
    return spokenEntry(news.length > 0 && `From ${plain(name)}, Steward ${listOf(news)}.`, toEvents(changedReads));
  });
}

function sayTicked({ events }: Facts): string {
  const writes = eventsOf(events, 'source.written');
  const n = writes.reduce((sum, { items }) => sum + items, 0);
  return n > 0
    ? `Steward marked ${countInWords(n, 'row')} in ${plain(someOf([...new Set(writes.map(({ file }) => file))], 3))}, as you had decided.`
    : '';
}

function sayHistory({ events }: Facts): string {
  const n = eventsOf(events, 'history.read').reduce((sum, { signals }) => sum + signals, 0);
  return n > 0 ? `In the git history, Steward found ${countInWords(n, 'new mention')} of an item.` : '';
}

function vanished({ backlog: { vanished: items } }: Facts): string {
  const n = items.length;
  if (n === 0) return '';
  const titles = items.map(({ title }) => quoted(title, 60));
  return prose(
    `${capitalize(numberInWords(n))} open ${pluralize(n, 'item is no longer in its', 'items are no longer in their')} tracker: ${someOf(titles, 3)}.`,
    `Being deleted is not being done, so ${pluralize(n, 'it stays', 'they stay')} open here until you say otherwise.`,
  );
}
