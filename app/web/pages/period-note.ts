import { html } from 'hono/html';
import type { EventType } from '../../../core/records/event.js';
import type { Session } from '../../session.js';
import { reportPeriod } from '../../usecases/report-period.js';
import type { Page } from './layout.js';

/** The pages that show only the present, and the events that tell what each held earlier. */
const PAST_OF_PAGE: Record<string, { what: string; types: EventType[] }> = {
  '/jobs': { what: 'runs', types: ['slot.ended'] },
  '/seats': { what: 'spend', types: ['spend.settled', 'seat.rested'] },
  '/findings': { what: 'sweeps', types: ['detector.ran'] },
};

/** A reader who comes from a report is told that the page is not of that time, and where to find what is. */
export function withPeriodNote(session: Session, path: string, report: string | undefined, page: Page): Page {
  const past = PAST_OF_PAGE[path];
  const period = past && report !== undefined && reportPeriod(session, report);
  if (!period) return page;
  const address = `/log?from=${period.from}&to=${period.to}&types=${past.types}`;
  return {
    ...page,
    body: html`<p class="aside period">This page shows how things stand now. <a href="${address}">See the ${past.what} that “${period.report.title}” covers</a></p>${page.body}`,
  };
}
