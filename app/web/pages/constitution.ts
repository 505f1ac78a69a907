import { html } from 'hono/html';
import { awaitsRatification, type ClauseStatus } from '../../../constitution/in-force.js';
import { type Clause, proseOf } from '../../../core/records/clause.js';
import { sayProvision } from '../../../core/records/rule.js';
import type { Ruling } from '../../../core/records/ruling.js';
import { WARRANT_WORDS } from '../../../core/records/ruling.js';
import { capitalize } from '../../../core/text/words.js';
import type { ConstitutionDetails } from '../../../decisions/read-constitution.js';
import { badge, emptyState } from './components.js';
import type { Markup, Page } from './layout.js';

const STATE_LABELS: Record<ClauseStatus['state'], string> = {
  standing: 'holds from the start',
  ratified: 'ratified',
  proposed: 'new',
  amended: 'edited',
  deleted: 'deleted',
};

/** Shown as plain text, because Markdown could hide part of the wording that the author ratifies. */
function wordingView(clause: Clause): Markup {
  const enforced = clause.provisions.map((provision) => html`<li>${capitalize(sayProvision(provision))}</li>`);
  return html`<p class="prose">${proseOf(clause)}</p>${enforced.length > 0 ? html`<ul>${enforced}</ul>` : html`<p class="aside">It enforces nothing by itself, and is told to every model.</p>`}`;
}

function clauseView(clause: ClauseStatus): Markup {
  const { id, title, state, inForce, written } = clause;
  const shown = written ?? inForce;
  const verb = state === 'deleted' ? 'repeal' : 'ratify';
  return html`<article><form method="post" action="/constitution/${encodeURIComponent(id)}/ratify">
<input type="hidden" name="back" value="/constitution"><input type="hidden" name="hash" value="${written?.hash ?? 'repeal'}">
<h2 class="name">${title} ${badge(state, STATE_LABELS[state])}</h2>
${state === 'amended' && html`<p class="eyebrow">In force</p>${wordingView(inForce)}<p class="eyebrow">As it now reads</p>`}
${written?.fault ? html`<p class="flash bad">${written.fault}</p>` : shown && wordingView(shown)}
${awaitsRatification(clause) && !written?.fault && html`<div class="choices"><button class="suggested"><b>${verb}</b><small>${state === 'deleted' ? 'it is in force until you do' : 'put this wording in force'}</small></button></div>`}
</form></article>`;
}

export function constitutionPage({ clauses, fault }: ConstitutionDetails, inForce: readonly Ruling[]): Page {
  const rulings = inForce
    .toReversed()
    .map(
      ({ id, text, warrant, origin }) =>
        html`<li>${text}<small>${id} · ${WARRANT_WORDS[warrant]}${origin && ` · from ${origin}`}</small></li>`,
    );
  return {
    title: 'Constitution',
    body: html`<h1>Constitution</h1>
${fault && html`<p class="flash bad">${fault}</p>`}
${[...clauses.filter(awaitsRatification), ...clauses.filter((clause) => !awaitsRatification(clause))].map(clauseView)}
<h2>Rulings in force</h2>
${rulings.length > 0 ? html`<ul class="list">${rulings}</ul>` : emptyState('There are none.', 'Your answers to questions are kept here, and told to every model.')}`,
  };
}
