import { html, raw } from 'hono/html';
import { clip } from '../../../core/text/text.js';
import { count } from '../../../core/text/words.js';
import { renderReport } from '../../../reports/render/render.js';
import type { TrialDetails, TrialWithPage } from '../../usecases/trials.js';
import { badge, emptyState } from './components.js';
import type { Page } from './layout.js';

export function trialsPage(all: readonly TrialDetails[]): Page {
  const entries = all.toReversed().map(({ trial, state, judgement }) => {
    const { verdict, n } = judgement;
    return html`<li><a class="whole-row" href="/trials/${trial.id}"><span>${trial.name}</span> ${badge(verdict)}<small>${clip(trial.plan.prediction, 200)}</small><small>${trial.id} · ${state} · ${count(n, 'result')}</small></a></li>`;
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
