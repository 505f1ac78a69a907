import { html, raw } from 'hono/html';
import type { Entry, Hit } from '../../../core/records/entry.js';
import { attemptOfChapter, WITHHELD } from '../../../core/records/entry.js';
import { clip, printable } from '../../../core/text/text.js';
import { renderReport } from '../../../reports/render/render.js';
import type { Session } from '../../session.js';
import * as recall from '../../usecases/recall.js';
import type { TrialDetails, TrialWithPage } from '../../usecases/trials.js';
import { badge, emptyState, workLink } from './components.js';
import type { Page } from './layout.js';

const MAX_HITS = 30;

function hitUrl({ kind, id }: Hit): string {
  return `/${kind === 'item' || kind === 'report' ? `${kind}s` : 'recall'}/${id}`;
}

export function recallPage(session: Session, text: string): Page {
  const results = text.trim() === '' ? null : recall.search(session, text, MAX_HITS);
  const hits = results?.hits.map(
    (hit) =>
      html`<li><a href="${hitUrl(hit)}">${hit.title || hit.excerpt}</a>${hit.title && hit.excerpt !== hit.title && html`<small>${hit.excerpt}</small>`}<small>${hit.id}${hit.standing && ` · ${hit.standing}`}</small></li>`,
  );
  return {
    title: 'Recall',
    body: html`<h1>Recall</h1>
<form class="search" action="/recall" role="search">
<input type="search" name="q" value="${clip(text, 500)}" aria-label="Search" placeholder="Any words">
<button class="quiet">Find</button>
</form>
${results ? html`<p class="aside">${results.summary}</p>` : emptyState('Search everything that is on record.', 'Items, rulings, reports and the models’ archived turns.')}
${results?.result === 'found' && html`<ul class="list">${hits}</ul>`}`,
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

export function trialsPage(all: readonly TrialDetails[]): Page {
  const entries = all
    .filter(({ state }) => state !== 'replaced')
    .reverse()
    .map(({ trial, judgement }) => {
      const { verdict, n } = judgement;
      return html`<li><a href="/trials/${trial.id}">${trial.name}</a> ${badge(verdict)}<small>${clip(trial.plan.prediction, 200)}</small><small>${trial.id} · n = ${n}</small></li>`;
    });
  return {
    title: 'Trials',
    body: html`<h1>Trials</h1>${entries.length > 0 ? html`<ul class="list">${entries}</ul>` : emptyState('There are none.', html`Register one with <code>steward trial add FILE</code>.`)}`,
  };
}

export function trialPage({ trial, page: markdown }: TrialWithPage): Page {
  const { opening, sections } = renderReport({ markdown, kind: 'day' });
  return { title: trial.name, body: html`<h1>Trial: ${trial.name}</h1>${raw(opening + sections.join(''))}` };
}
