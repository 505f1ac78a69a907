import { html } from 'hono/html';
import { count } from '../../../core/text/words.js';
import type { Session } from '../../session.js';
import * as findings from '../../usecases/findings.js';
import { sayWhyRanked } from '../../views/findings.js';
import { badge, emptyState, itemLink } from './components.js';
import type { Markup, Page } from './layout.js';
import { pageLinks } from './paging.js';

const PAGE_SIZE = 100;

export function findingsPage(session: Session, page: number): Page {
  const { ranked: pressing, more } = findings.mostPressing(session, page * PAGE_SIZE);
  const entries = pressing.slice((page - 1) * PAGE_SIZE).map((ranked) => {
    const { finding, item } = ranked;
    return html`<li>${item ? itemLink(item.id, item.title) : finding.about} ${badge(finding.class, `${finding.class.replaceAll('-', ' ')}${finding.classifiedBy === 'model' ? ', says a model' : ''}`)}
<small>${sayWhyRanked(ranked)}</small>
<small>${finding.id} · ${finding.card ? html`<a href="/cards/${finding.card}">on ${finding.card}</a>` : finding.state}</small></li>`;
  });
  return {
    title: 'Findings',
    body: html`<h1>Findings</h1>
${entries.length > 0 ? html`<p class="aside">Those that are open now, the most pressing first.</p><ul class="list records">${entries}</ul>` : noFindings(session, page)}
${pageLinks('/findings', page, more > 0 && count(more, 'more finding'))}`,
  };
}

function noFindings(session: Session, page: number): Markup {
  if (!findings.hasSwept(session))
    return emptyState('There has been no sweep yet.', html`Each night runs one, as does <code>steward sweep</code>.`);
  const message = page > 1 ? 'There are no more findings.' : 'No finding is open.';
  return emptyState(message, 'What a sweep finds is listed here until it is settled.');
}
