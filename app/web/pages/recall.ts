import { html } from 'hono/html';
import type { Entry, Hit } from '../../../core/records/entry.js';
import { attemptOfChapter, WITHHELD } from '../../../core/records/entry.js';
import { clip, printable } from '../../../core/text/text.js';
import type { Session } from '../../session.js';
import * as recall from '../../usecases/recall.js';
import { emptyState, workLink } from './components.js';
import type { Page } from './layout.js';
import { pageLinks } from './paging.js';

const PAGE_SIZE = 30;

function hitUrl({ kind, id }: Hit): string {
  return `/${kind === 'item' || kind === 'report' ? `${kind}s` : 'recall'}/${id}`;
}

export function recallPage(session: Session, text: string, page: number): Page {
  const results = text.trim() === '' ? null : recall.search(session, text, page * PAGE_SIZE);
  const hits = results?.hits
    .slice((page - 1) * PAGE_SIZE)
    .map(
      (hit) =>
        html`<li><a class="whole-row" href="${hitUrl(hit)}"><span>${hit.title || hit.excerpt}</span>${hit.title && hit.excerpt !== hit.title && html`<small>${hit.excerpt}</small>`}<small>${hit.id}${hit.standing && ` · ${hit.standing}`}</small></a></li>`,
    );
  return {
    title: 'Recall',
    body: html`<h1>Recall</h1>
<form class="search" action="/recall" role="search">
<input type="search" name="q" value="${clip(text, 500)}" aria-label="Search" placeholder="Any words">
<button class="quiet">Find</button>
</form>
${results ? html`<p class="aside">${results.summary}</p>` : emptyState('Search everything that is on record.', 'Items, rulings, reports and the models’ archived turns.')}
${results?.result === 'found' && html`<ul class="list">${hits}</ul>`}
${results && pageLinks('/recall', page, results.more > 0 && 'More results', { q: text })}`,
  };
}

export function entryPage({ kind, id, title, text }: Entry): Page {
  const commission = kind === 'chapter' && attemptOfChapter(id).replace(/\.\d+$/, '');
  return {
    title: id,
    body: html`<h1>${id}</h1><p class="aside">${title}${commission && html` · ${workLink(commission)}`}</p>
${text === null ? emptyState(WITHHELD, 'Its text was never stored.') : html`<pre>${printable(text)}</pre>`}`,
  };
}
