import { html } from 'hono/html';
import type { Change } from '../../../core/records/change.js';
import { CHECKBACK_DAYS } from '../../../core/records/change.js';
import { clip } from '../../../core/text/text.js';
import { count } from '../../../core/text/words.js';
import { localDay, localStamp } from '../../../core/time/calendar.js';
import { DAY } from '../../../core/time/duration.js';
import { sayFixed } from '../../views/findings.js';
import { badge, definitionList, emptyState } from './components.js';
import type { Page } from './layout.js';
import { pageLinks } from './paging.js';

const PAGE_SIZE = 100;

export function changesPage(oldestFirst: readonly Change[], page: number, zone: string): Page {
  const all = oldestFirst.toReversed();
  const entries = all.slice((page - 1) * PAGE_SIZE, page * PAGE_SIZE).map((change) => {
    const { id, text, intent, at, checkbacks } = change;
    const checkbackRows = CHECKBACK_DAYS.map((days) => {
      const made = checkbacks.find((checkback) => checkback.days === days);
      const status = made
        ? html`${badge(made.result)} ${made.method} ${made.limit}`
        : `due on ${localDay(at + days * DAY, zone)}`;
      return [`After ${days} days`, status] as const;
    });
    return html`<article id="${id}"><h2 class="name">${clip(text, 300)}</h2>${definitionList([['Made', localStamp(at, zone)], ['Intent', clip(intent, 1000)], ...checkbackRows, ['Since', sayFixed(change, zone)]])}</article>`;
  });
  const older = all.length - page * PAGE_SIZE;
  return {
    title: 'Changes',
    body: html`<h1>Changes</h1>
${entries.length > 0 ? entries : emptyState('There are none.', html`Merges and rulings are recorded here, as is <code>steward change add</code>.`)}
${pageLinks('/changes', page, older > 0 && count(older, 'older change'))}`,
  };
}
