import { html } from 'hono/html';
import { ITEM_STATES } from '../../../core/records/item.js';
import { clip, oneLine, printable } from '../../../core/text/text.js';
import { count, formatNumber } from '../../../core/text/words.js';
import { localDay, localStamp } from '../../../core/time/calendar.js';
import { sayDuration } from '../../../core/time/duration.js';
import type { Session } from '../../session.js';
import type { ItemDetails } from '../../usecases/items.js';
import * as items from '../../usecases/items.js';
import { badge, definitionList, emptyState, itemLink, workLink } from './components.js';
import type { Markup, Page } from './layout.js';

const PAGE_SIZE = 50;
const STATES = [...ITEM_STATES, 'all'] as const;

/** A bar chart of quiet items by day. A day with no sweep has no bar, which is different from zero. */
function quietItemsChart(days: readonly { day: string; quiet: number | null }[]): Markup {
  const swept = days.filter(({ quiet }) => quiet !== null);
  if (swept.length === 0) return html``;
  const max = Math.max(1, ...days.map(({ quiet }) => quiet ?? 0));
  const bars = days.map(
    ({ quiet }) =>
      html`<span>${quiet !== null && html`${formatNumber(quiet)}<i style="height:${((3.2 * quiet) / max).toFixed(2)}rem"></i>`}</span>`,
  );
  const ariaLabel = swept.map(({ day, quiet }) => `${day}: ${quiet}`).join(', ');
  return html`<figure class="trend"><div role="img" aria-label="${ariaLabel}">${bars}</div><figcaption>Quiet items on each of the last 14 days that had a sweep</figcaption></figure>`;
}

export function itemsPage(session: Session, query: Record<string, string>): Page {
  const text = clip(oneLine(query.q ?? ''), 200);
  const state = STATES.find((candidate) => candidate === query.state) ?? 'open';
  const from = /^\d{1,9}$/.test(query.from ?? '') ? Number(query.from) : 0;
  const { items: found, total } = items.search(session, text, state, { size: PAGE_SIZE, skip: from });
  const entries = found.map(({ id, ref, title, state: itemState, lastSignalAt, priority }) => {
    const signal =
      lastSignalAt === null
        ? 'no signal yet'
        : `last signal ${sayDuration(Math.max(0, session.clock.now() - lastSignalAt))} ago`;
    return html`<li>${itemLink(id, title)} ${itemState !== 'open' && badge(itemState)}<small>${ref ?? id}${priority !== null && ` · priority ${priority}`} · ${signal}</small></li>`;
  });
  const emptyMessage = text
    ? emptyState('No item matches.', 'Titles, ids and labels are searched.')
    : emptyState(
        `There are no ${state === 'all' ? '' : `${state} `}items.`,
        html`Add a tracker with <code>steward import PATH</code>.`,
      );
  const next = new URLSearchParams({ q: text, state, from: String(from + PAGE_SIZE) });
  return {
    title: 'Items',
    body: html`<h1>Items</h1>${quietItemsChart(items.quietByDay(session, 14))}
<form class="search" action="/items" role="search">
<input type="search" name="q" value="${text}" aria-label="Search" placeholder="Search">
<select name="state" aria-label="State">${STATES.map((name) => html`<option ${name === state && 'selected'}>${name}</option>`)}</select>
<button class="quiet">Find</button>
</form>
${total > 0 ? html`<p class="aside">${count(total, 'item')}, the highest priority first</p><ul class="list">${entries}</ul>` : emptyMessage}
${from + PAGE_SIZE < total && html`<p class="aside"><a href="/items?${next}">The next ${Math.min(PAGE_SIZE, total - from - PAGE_SIZE)}</a></p>`}`,
  };
}

export function itemPage(item: ItemDetails, zone: string): Page {
  const { id, ref, title, state, sourceState, file, line, priority, labels, dependsOn, dueAt, body } = item;
  const stamp = (at: number): string => localStamp(at, zone);
  const all = item.signals;
  const signals = all
    .slice(0, PAGE_SIZE)
    .map(({ at, kind, text }) => html`<li>${clip(text, 1000)}<small>${stamp(at)} · ${kind}</small></li>`);
  const work = item.commissions.map((commission) => html`${workLink(commission.id)} ${badge(commission.state)} `);
  const { plan, stepOf } = item;
  const steps = plan?.steps.map(
    (step) =>
      html`<li>${itemLink(step.item.id, step.item.title)}<small>Step ${step.number} · ${workLink(step.commission.id)} · ${step.status}</small></li>`,
  );
  return {
    title: clip(title, 80),
    body: html`<h1>${title}</h1>
${definitionList([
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
  ['Part of', stepOf && html`${itemLink(stepOf.parent)}, as step ${stepOf.number} of its plan`],
  ['Plan', item.planStatus],
  ['It leaves out', plan?.leavesOut],
])}
${body && html`<pre>${printable(clip(body, 20_000))}</pre>`}
${steps && html`<h2>Steps</h2><ul class="list">${steps}</ul>`}
<h2>Signals</h2>
${all.length > 0 ? html`<ul class="list">${signals}</ul>` : emptyState('It has never given a signal.', `It is aged from ${stamp(item.createdAt)}.`)}
${all.length > PAGE_SIZE && html`<p class="aside">${count(all.length - PAGE_SIZE, 'older signal is', 'older signals are')} not shown.</p>`}`,
  };
}
