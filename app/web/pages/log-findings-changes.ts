import { html } from 'hono/html';
import { z } from 'zod';
import type { Change } from '../../../core/records/change.js';
import { CHECKBACK_DAYS } from '../../../core/records/change.js';
import type { Event } from '../../../core/records/event.js';
import { clip, printable } from '../../../core/text/text.js';
import { count } from '../../../core/text/words.js';
import { localDay, localStamp } from '../../../core/time/calendar.js';
import { DAY } from '../../../core/time/duration.js';
import type { Session } from '../../session.js';
import * as events from '../../usecases/events.js';
import * as findings from '../../usecases/findings.js';
import { sayWhyRanked } from '../../views/findings.js';
import { HttpError } from '../http-error.js';
import { badge, definitionList, emptyState, itemLink } from './components.js';
import type { Markup, Page } from './layout.js';

const PAGE_SIZE = 100;
const PATH_BY_RECORD: Record<string, string> = { commission: 'work', card: 'cards', item: 'items', report: 'reports' };

const id = z
  .string()
  .regex(/^\d{1,15}$/)
  .transform(Number);
const list = z
  .string()
  .max(2000)
  .transform((text) => text.split(','));
const EventFilter = z.object({
  from: id.default(0),
  to: id.default(Number.MAX_SAFE_INTEGER),
  ids: list.pipe(z.array(id)).default([]),
  types: list.default([]),
});

function valueView(value: unknown): Markup | string | null {
  if (value === null) return null;
  const text = typeof value === 'object' ? JSON.stringify(value) : String(value);
  const [, record, noun = ''] = /^((commission|card|item|report)-\d+)(?:\.\d+)?$/.exec(text) ?? [];
  return record ? html`<a href="/${PATH_BY_RECORD[noun]}/${record}">${text}</a>` : printable(clip(text, 2000));
}

function eventView(event: Event, zone: string): Markup {
  if (event.type !== 'commits.arrived') return fieldsView(event, zone);
  const commits = event.commits.map(
    ({ hash, subject, author }) => html`<li><code>${hash.slice(0, 7)}</code> ${subject}<small>${author}</small></li>`,
  );
  return html`<li>Commits on ${event.branch}<small>${localStamp(event.at, zone)} · event ${event.id}</small><ul class="list">${commits}</ul>${event.unread > 0 && `And ${count(event.unread, 'more commit')}.`}</li>`;
}

function fieldsView({ id, at, type, ...data }: Event, zone: string): Markup {
  return html`<li>${type}<small>${localStamp(at, zone)} · event ${id}</small>${definitionList(Object.entries(data).map(([key, value]) => [key, valueView(value)]))}</li>`;
}

/** Shows the selected events. Reports link here for the evidence behind a statement. */
export function logPage(session: Session, query: Record<string, string>): Page {
  const filter = EventFilter.safeParse(query).data;
  if (!filter) throw new HttpError(400, 'usage', 'Events are chosen by their numbers: ids, from and to.');
  const selected = events.select(session, filter, PAGE_SIZE + 1);
  const older = selected[PAGE_SIZE] && new URLSearchParams({ ...query, to: String(selected[PAGE_SIZE].id) });
  return {
    title: 'The record',
    body: html`<h1>The record</h1>
${selected.length > 0 ? html`<p class="aside">As it was written at the time, the newest first.</p><ul class="list events">${selected.slice(0, PAGE_SIZE).map((event) => eventView(event, session.config.timezone))}</ul>` : emptyState('There is no such event.', html`<a href="/log">See the latest</a>`)}
${older && html`<p class="aside"><a href="/log?${older}">Older events</a></p>`}`,
  };
}

export function findingsPage(session: Session): Page {
  const { ranked: pressing, more } = findings.mostPressing(session, PAGE_SIZE);
  const entries = pressing.map((ranked) => {
    const { finding, item } = ranked;
    return html`<li>${item ? itemLink(item.id, item.title) : finding.about} ${badge(finding.class)}
<small>${sayWhyRanked(ranked)}</small>
<small>${finding.id} · ${finding.card ? html`<a href="/cards/${finding.card}">on ${finding.card}</a>` : finding.state}</small></li>`;
  });
  return {
    title: 'Findings',
    body: html`<h1>Findings</h1>
${entries.length > 0 ? html`<p class="aside">Those that are open now, the most pressing first.</p><ul class="list">${entries}</ul>` : emptyState('No finding is open.', 'What a sweep finds is listed here until it is settled.')}
${more > 0 && html`<p class="aside">${count(more, 'more is', 'more are')} in <code>steward finding list</code>.</p>`}`,
  };
}

export function changesPage(oldestFirst: readonly Change[], zone: string): Page {
  const all = oldestFirst.toReversed();
  const entries = all.slice(0, PAGE_SIZE).map(({ id, text, intent, at, checkbacks }) => {
    const checkbackRows = CHECKBACK_DAYS.map((days) => {
      const made = checkbacks.find((checkback) => checkback.days === days);
      const status = made
        ? html`${badge(made.result)} ${made.method} ${made.limit}`
        : `due on ${localDay(at + days * DAY, zone)}`;
      return [`+${days} days`, status] as const;
    });
    return html`<article id="${id}"><h2 class="name">${clip(text, 300)}</h2>${definitionList([['Made', localStamp(at, zone)], ['Intent', clip(intent, 1000)], ...checkbackRows])}</article>`;
  });
  return {
    title: 'Changes',
    body: html`<h1>Changes</h1>
${entries.length > 0 ? entries : emptyState('There are none.', html`Merges and rulings are recorded here, as is <code>steward change add</code>.`)}
${all.length > PAGE_SIZE && html`<p class="aside">${count(all.length - PAGE_SIZE, 'older one is', 'older ones are')} in <code>steward change list</code>.</p>`}`,
  };
}
