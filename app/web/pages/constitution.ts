import { html } from 'hono/html';
import { awaitsRatification, type ClauseStatus, whyNotRevocable } from '../../../constitution/in-force.js';
import { type Clause, proseOf } from '../../../core/records/clause.js';
import { sayProvision } from '../../../core/records/rule.js';
import type { Ruling } from '../../../core/records/ruling.js';
import { WARRANT_WORDS } from '../../../core/records/ruling.js';
import { sha256 } from '../../../core/text/text.js';
import { capitalize, someOf } from '../../../core/text/words.js';
import { CONSTITUTION_FILE } from '../../../core/workspace.js';
import type { ConstitutionDetails } from '../../../decisions/read-constitution.js';
import { badge, emptyState } from './components.js';
import { actionForm, refusedFields, typedText } from './forms.js';
import type { Markup, Page, Visit } from './layout.js';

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

/** The button is behind a summary, so that a stray tap revokes nothing, and its meaning is read first. */
function revokeView(visit: Visit, id: string, path: string, meaning: string, fields: Markup | null = null): Markup {
  const content = html`<p class="aside">${meaning}</p>${fields}<div class="choices"><button><b>revoke</b><small>take it out of force now</small></button></div>`;
  return html`<details ${refusedFields(visit, id) && 'open'}><summary>Revoke</summary>${actionForm(visit, id, path, content)}</details>`;
}

function clauseActions(visit: Visit, clause: ClauseStatus): Markup {
  const { id, state, inForce, written } = clause;
  const path = `/constitution/${encodeURIComponent(id)}`;
  // A heading may be in any script, and a form's id goes into an address.
  const name = sha256(id).slice(0, 8);
  const isRepeal = state === 'deleted';
  const button = html`<input type="hidden" name="hash" value="${written?.hash ?? 'repeal'}">
<div class="choices"><button class="suggested"><b>${isRepeal ? 'repeal' : 'ratify'}</b><small>${isRepeal ? 'it is in force until you do' : 'put this wording in force'}</small></button></div>`;
  const ratify =
    awaitsRatification(clause) && !written?.fault && actionForm(visit, `ratify-${name}`, `${path}/ratify`, button);
  if (!inForce || isRepeal) return html`${ratify}`;
  const why = whyNotRevocable(clause);
  const meaning = `Work that it allowed is stopped, and what it denied is no longer denied by it. Its text stays in ${CONSTITUTION_FILE}, and is shown here as new until you delete it or ratify it again.`;
  return html`${ratify}${why ? html`<p class="aside">${why}</p>` : revokeView(visit, `revoke-${name}`, `${path}/revoke`, meaning)}`;
}

function clauseView(visit: Visit, clause: ClauseStatus): Markup {
  const { title, state, inForce, written } = clause;
  const shown = written ?? inForce;
  return html`<article>
<h2 class="name">${title} ${badge(state, STATE_LABELS[state])}</h2>
${state === 'amended' && html`<p class="eyebrow">In force</p>${wordingView(inForce)}<p class="eyebrow">As it now reads</p>`}
${written?.fault ? html`<p class="flash bad">${written.fault}</p>` : shown && wordingView(shown)}
${clauseActions(visit, clause)}
</article>`;
}

function rulingView(visit: Visit, { id, text, warrant, origin }: Ruling): Markup {
  const form = `revoke-${id}`;
  const because = html`<textarea name="because" rows="1" aria-label="Why you revoke ${id}" placeholder="Why (optional)">${typedText(visit, form, 'because')}</textarea>`;
  const meaning =
    'No model is told it any longer, and its question can be asked again. What it has already done stays done. This cannot be undone, but you can rule the same again.';
  return html`<li>${text}<small>${id} · ${WARRANT_WORDS[warrant]}${origin && ` · from ${origin}`}</small>
${revokeView(visit, form, `/rulings/${id}/revoke`, meaning, because)}</li>`;
}

export function constitutionPage(
  visit: Visit,
  { clauses, fault }: ConstitutionDetails,
  inForce: readonly Ruling[],
): Page {
  const rulings = inForce.toReversed().map((ruling) => rulingView(visit, ruling));
  const waiting = clauses.filter(awaitsRatification).map(({ title }) => `“${title}”`);
  // The clauses keep the file's order, so that ratifying one moves no other under the finger.
  return {
    title: 'Constitution',
    body: html`<h1>Constitution</h1>
${fault && html`<p class="flash bad">${fault}</p>`}
<p class="aside">${waiting.length > 0 ? `Waiting for you: ${someOf(waiting, 3)}.` : 'No clause is waiting for you.'}</p>
${clauses.map((clause) => clauseView(visit, clause))}
<h2>Rulings in force</h2>
${rulings.length > 0 ? html`<ul class="list">${rulings}</ul>` : emptyState('There are none.', 'Your answers to questions are kept here, and told to every model.')}`,
  };
}
