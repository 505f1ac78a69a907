import { html } from 'hono/html';
import { ITEM_STATES, type Item } from '../../../core/records/item.js';
import { clip, oneLine } from '../../../core/text/text.js';
import { count, formatNumber } from '../../../core/text/words.js';
import type { Session } from '../../session.js';
import * as items from '../../usecases/items.js';
import { sayAgo } from '../../views/item-text.js';
import { badge, emptyState } from './components.js';
import type { Markup, Page } from './layout.js';

const PAGE_SIZE = 50;
export const STATE_FILTERS = [...ITEM_STATES, 'all'] as const;

export const ADD_ITEM_LINK: Markup = html`<a class="quiet" href="/items/new">Add an item</a>`;

/** What the page was asked for. */
interface Search {
  q: string;
  state: (typeof STATE_FILTERS)[number];
  from: number;
}

/** Quiet items by day, once there are days to compare. A day with no sweep has no bar, which is different from zero. */
function quietItemsChart(days: readonly { day: string; quiet: number | null }[]): Markup {
  const swept = days.filter(({ quiet }) => quiet !== null);
  if (swept.length < 2) return html``;
  const max = Math.max(1, ...days.map(({ quiet }) => quiet ?? 0));
  const bars = days.map(
    ({ quiet }) =>
      html`<span>${quiet !== null && html`${formatNumber(quiet)}<i style="height:${((3.2 * quiet) / max).toFixed(2)}rem"></i>`}</span>`,
  );
  const ariaLabel = swept.map(({ day, quiet }) => `${day}: ${quiet}`).join(', ');
  return html`<figure class="trend"><div role="img" aria-label="${ariaLabel}">${bars}</div><figcaption>Quiet items on each of the last 14 days that had a sweep</figcaption></figure>`;
}

export function itemList(listed: readonly Item[], now: number): Markup {
  const entries = listed.map(({ id, ref, title, state, lastSignalAt, priority }) => {
    const signal = lastSignalAt === null ? 'no signal yet' : `last signal ${sayAgo(now - lastSignalAt)}`;
    return html`<li><a class="whole-row" href="/items/${id}"><span>${title}</span> ${state !== 'open' && badge(state)}<small>${ref ?? id}${priority !== null && ` · priority ${priority}`} · ${signal}</small></a></li>`;
  });
  return html`<ul class="list">${entries}</ul>`;
}

export function itemsPage(session: Session, query: Record<string, string>): Page {
  const search: Search = {
    q: clip(oneLine(query.q ?? ''), 200),
    state: STATE_FILTERS.find((candidate) => candidate === query.state) ?? 'open',
    from: /^\d{1,9}$/.test(query.from ?? '') ? Number(query.from) : 0,
  };
  const isFirstView = search.q === '' && search.from === 0;
  return {
    title: 'Items',
    body: html`<div class="page-head"><h1>Items</h1>${ADD_ITEM_LINK}</div>
<form class="search" action="/items" role="search">
<input type="search" name="q" value="${search.q}" aria-label="Search" placeholder="Words, or an id">
<select name="state" aria-label="State">${STATE_FILTERS.map((name) => html`<option ${name === search.state && 'selected'}>${name}</option>`)}</select>
<button class="quiet">Find</button>
</form>
${isFirstView && quietItemsChart(items.quietByDay(session, 14))}${results(session, search)}`,
  };
}

function results(session: Session, search: Search): Markup {
  const { q, state, from } = search;
  const { items: found, total } = items.search(session, q, state, { size: PAGE_SIZE, skip: from });
  if (total === 0) return noResults(session, search);
  // Items may have been closed since the link to this page was drawn.
  if (from >= total) return results(session, { ...search, from: Math.floor((total - 1) / PAGE_SIZE) * PAGE_SIZE });

  const end = from + found.length;
  const range = found.length < total && `${formatNumber(from + 1)} to ${formatNumber(end)} of `;
  const link = (rel: string, label: string, start: number): Markup =>
    html`<a class="quiet" rel="${rel}" href="/items?${new URLSearchParams({ q, state, from: String(start) })}">${label}</a>`;
  return html`<p class="aside">${range}${count(total, 'item')}${total > 1 && ', the highest priority first'}</p>
${itemList(found, session.clock.now())}
<p class="links">${from > 0 && link('prev', 'Previous', Math.max(0, from - PAGE_SIZE))}${end < total && link('next', 'Next', end)}</p>`;
}

function noResults(session: Session, search: Search): Markup {
  const { q, state } = search;
  if (q === '') {
    const hint = html`Add one here, or a whole tracker with <code>steward import PATH</code>.`;
    return emptyState(`There are no ${state === 'all' ? '' : `${state} `}items.`, hint);
  }
  const matchesElsewhere = state !== 'all' && items.search(session, q, 'all', { size: 0, skip: 0 }).total > 0;
  if (matchesElsewhere)
    return html`<p class="flash plain">No ${state} item matches. These are in other states.</p>${results(session, { ...search, state: 'all' })}`;
  return html`${emptyState('No item matches.', 'Titles, ids and labels were searched, in every state.')}
<p class="links"><a class="quiet" href="/recall?${new URLSearchParams({ q })}">Search their text and notes too</a></p>`;
}
