import { html } from 'hono/html';
import { z } from 'zod';
import type { Event } from '../../../core/records/event.js';
import { clip, printable } from '../../../core/text/text.js';
import { capitalize, count } from '../../../core/text/words.js';
import { localStamp } from '../../../core/time/calendar.js';
import type { Session } from '../../session.js';
import * as events from '../../usecases/events.js';
import { readableFields } from '../../views/events.js';
import { HttpError } from '../http-error.js';
import { definitionList, emptyState } from './components.js';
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

/** Stored names that the rest of Steward has other words for. */
const WORDS: Record<string, string> = { errand: 'request', usd: 'dollars', pid: 'process' };

/** "slot.ended" becomes "slot ended", and "resetsAt" "resets at". */
function inWords(name: string): string {
  const words = name.split(/\.|(?=[A-Z])/).map((word) => word.toLowerCase());
  return words.map((word) => (Object.hasOwn(WORDS, word) ? WORDS[word] : word)).join(' ');
}

function sayValue(value: unknown): string {
  if (value === null) return '';
  if (typeof value === 'boolean') return value ? 'yes' : 'no';
  if (Array.isArray(value)) return value.map(sayValue).join(typeof value[0] === 'object' ? '\n' : ', ');
  if (typeof value !== 'object') return String(value);
  const fields = Object.entries(value).map(([key, inner]) => [inWords(key), sayValue(inner)]);
  return fields.flatMap(([label, text]) => (text ? `${label}: ${text}` : [])).join('; ');
}

function valueView(value: unknown): Markup | string {
  const text = sayValue(value);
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

function fieldsView(event: Event, zone: string): Markup {
  const fields = readableFields(event, zone).map(
    ([key, value]) => [capitalize(inWords(key)), valueView(value)] as const,
  );
  return html`<li>${capitalize(inWords(event.type))}<small>${localStamp(event.at, zone)} · event ${event.id}</small>${definitionList(fields)}</li>`;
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
${selected.length > 0 ? html`<p class="aside">As it was written at the time, the newest first. Times are in ${session.config.timezone}.</p><ul class="list events records">${selected.slice(0, PAGE_SIZE).map((event) => eventView(event, session.config.timezone))}</ul>` : emptyState('There is no such event.', html`<span class="page-links"><a href="/log">See the latest</a></span>`)}
${older && html`<p class="aside page-links"><a href="/log?${older}">Older events</a></p>`}`,
  };
}
