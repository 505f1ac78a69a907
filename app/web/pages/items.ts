import { html } from 'hono/html';
import { ITEM_STATES } from '../../../core/records/item.js';
import { clip, oneLine, printable } from '../../../core/text/text.js';
import { count, figure } from '../../../core/text/words.js';
import { localDay, localStamp } from '../../../core/time/calendar.js';
import { sayDuration } from '../../../core/time/duration.js';
import type { Session } from '../../session.js';
import type { ItemDetails } from '../../usecases/items.js';
import * as items from '../../usecases/items.js';
import { badge, empty, facts, itemLink, workLink } from './parts.js';
import type { Markup, Page } from './shell.js';

const PAGE = 50;
const STATES = [...ITEM_STATES, 'all'] as const;

/** How many items were quiet, day by day. A day with no sweep has no bar, which is not the same as none quiet. */
function trend(days: readonly { day: string; quiet: number | null }[]): Markup {
  const swept = days.filter(({ quiet }) => quiet !== null);
  if (swept.length === 0) return html``;
  const most = Math.max(1, ...days.map(({ quiet }) => quiet ?? 0));
  const bars = days.map(
    ({ quiet }) =>
      html`<span>${quiet !== null && html`${figure(quiet)}<i style="height:${((3.2 * quiet) / most).toFixed(2)}rem"></i>`}</span>`,
  );
  const spoken = swept.map(({ day, quiet }) => `${day}: ${quiet}`).join(', ');
  return html`<figure class="trend"><div role="img" aria-label="${spoken}">${bars}</div><figcaption>Quiet items on each of the last 14 days that had a sweep</figcaption></figure>`;
}

export function itemsPage(session: Session, query: Record<string, string>): Page {
  const text = clip(oneLine(query.q ?? ''), 200);
  const state = STATES.find((known) => known === query.state) ?? 'open';
  const from = /^\d{1,9}$/.test(query.from ?? '') ? Number(query.from) : 0;
  const { items: found, total } = items.search(session, text, state, { size: PAGE, skip: from });
  const entries = found.map(({ id, ref, title, state: own, lastSignalAt, priority }) => {
    const signal =
      lastSignalAt === null
        ? 'no signal yet'
        : `last signal ${sayDuration(Math.max(0, session.clock.now() - lastSignalAt))} ago`;
    return html`<li>${itemLink(id, title)} ${own !== 'open' && badge(own)}<small>${ref ?? id}${priority !== null && ` · priority ${priority}`} · ${signal}</small></li>`;
  });
  const none = text
    ? empty('No item matches.', 'Titles, ids and labels are searched.')
    : empty(
        `There are no ${state === 'all' ? '' : `${state} `}items.`,
        html`Add a tracker with <code>steward import PATH</code>.`,
      );
  const next = new URLSearchParams({ q: text, state, from: String(from + PAGE) });
  return {
    title: 'Items',
    body: html`<h1>Items</h1>${trend(items.quietByDay(session, 14))}
<form class="search" action="/items" role="search">
<input type="search" name="q" value="${text}" aria-label="Search" placeholder="Search">
<select name="state" aria-label="State">${STATES.map((name) => html`<option ${name === state && 'selected'}>${name}</option>`)}</select>
<button class="quiet">Find</button>
</form>
${total > 0 ? html`<p class="aside">${count(total, 'item')}, the highest priority first</p><ul class="list">${entries}</ul>` : none}
${from + PAGE < total && html`<p class="aside"><a href="/items?${next}">The next ${Math.min(PAGE, total - from - PAGE)}</a></p>`}`,
  };
}

export function itemPage(item: ItemDetails, zone: string): Page {
  const { id, ref, title, state, sourceState, file, line, priority, labels, dependsOn, dueAt, body } = item;
  const stamp = (at: number): string => localStamp(at, zone);
  const all = item.signals;
  const signals = all
    .slice(0, PAGE)
    .map(({ at, kind, text }) => html`<li>${clip(text, 1000)}<small>${stamp(at)} · ${kind}</small></li>`);
  const work = item.commissions.map((commission) => html`${workLink(commission.id)} ${badge(commission.state)} `);
  return {
    title: clip(title, 80),
    body: html`<h1>${title}</h1>
${facts([
  [
    'State',
    html`${badge(state)}${sourceState !== null && sourceState !== state && ` here, and ${sourceState} in its tracker`}`,
  ],
  ['Id', ref ? `${ref} (${id})` : id],
  ['Source', file && (item.vanishedAt === null ? `${file}:${line}` : `no longer in ${file}`)],
  ['Priority', priority?.toString()],
  ['Labels', labels.join(', ')],
  ['Needs', dependsOn.join(', ')],
  ['Due', dueAt !== null && localDay(dueAt, zone)],
  ['Work', work.length > 0 && html`${work}`],
])}
${body && html`<pre>${printable(clip(body, 20_000))}</pre>`}
<h2>Signals</h2>
${all.length > 0 ? html`<ul class="list">${signals}</ul>` : empty('It has never given a signal.', `It is aged from ${stamp(item.createdAt)}.`)}
${all.length > PAGE && html`<p class="aside">${count(all.length - PAGE, 'older signal is', 'older signals are')} not shown.</p>`}`,
  };
}
