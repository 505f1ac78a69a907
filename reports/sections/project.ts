import { capitalize, countInWords, listOf, numberInWords, pluralize } from '../../core/text/words.js';
import type { Facts } from '../facts/facts.js';
import type { MovedItems } from '../facts/project.js';
import { toCard, toItem, toPage } from '../render/links.js';
import { plain, prose, quoted } from '../render/markdown.js';
import { commitNews } from './commits.js';
import type { News } from './news.js';

/** What happened in the project: commits, items that were opened and closed, and the author's work that is at risk. */
export function projectNews(facts: Facts): News[] {
  return [...commitNews(facts), ...itemNews(facts), ...atRiskNews(facts)];
}

function itemNews({ project: { opened, closed }, events }: Facts): News[] {
  if (opened.count + closed.count === 0) return [];
  return [
    {
      rank: 'items',
      key: `items/${events[0]?.id}`,
      text: prose(sayItems(closed, 'closed'), sayItems(opened, 'opened')),
      reminder: null,
      links: [...named(closed), ...named(opened)].map(({ id }) => toItem(id)),
    },
  ];
}

function named({ count, first }: MovedItems): MovedItems['first'] {
  return first.slice(0, count === 2 ? 2 : 1);
}

function sayItems(items: MovedItems, verb: string): string {
  const titles = listOf(named(items).map(({ title }) => quoted(title, 80)));
  if (items.count === 0) return '';
  if (items.count <= 2) return `${titles} ${pluralize(items.count, 'was', 'were')} ${verb}.`;
  return `${capitalize(numberInWords(items.count))} items were ${verb}, among them ${titles}.`;
}

/** Only the latest is named, and only in the first report after it is found. */
function atRiskNews({ project: { atRisk } }: Facts): News[] {
  const [first, ...rest] = atRisk;
  if (!first) return [];
  const [because] = (first.because ?? '').split('. To ', 1);
  const more = `${capitalize(countInWords(rest.length, 'other branch or stash', 'other branches or stashes'))} could be forgotten too.`;
  return [
    {
      rank: 'at-risk',
      key: `at-risk/${first.id}`,
      text: prose(`${plain(capitalize(first.about ?? ''))}: ${plain(because ?? '')}.`, rest.length > 0 && more),
      reminder: null,
      links: [first.card ? toCard(first.card) : toPage('findings')],
    },
  ];
}
