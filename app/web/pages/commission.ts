import { html } from 'hono/html';
import { sayStepPlace } from '../../../core/records/plan.js';
import { standingAttempt } from '../../../core/records/standing-attempt.js';
import { clip } from '../../../core/text/text.js';
import type { Session } from '../../session.js';
import { choicesFor } from '../../usecases/commission-choices.js';
import { cardsAbout, sayNext } from '../../usecases/commission-status.js';
import * as commissions from '../../usecases/commissions.js';
import type { CommissionDetails } from '../../usecases/details.js';
import { changeOf } from '../../usecases/review-change.js';
import { sayResult } from '../../views/attempt-facts.js';
import { commissionFacts } from '../../views/commission-facts.js';
import { attemptView, factsView } from './attempt.js';
import { changeView } from './change.js';
import { actionsView } from './commission-actions.js';
import { badge, itemLink, workLink } from './components.js';
import type { Markup, Page, Visit } from './layout.js';

/** What has happened to the work, with the page's label for each. The other facts are its terms. */
const HISTORY = new Map([
  ['Set aside', 'Set aside'],
  ['Sent back', 'Your remarks'],
  ['Went back to', 'Went back to'],
  ['Merge', 'Merge'],
  ['Pull request', 'Pull request'],
  ['Publish', 'Publishing'],
]);

export async function commissionPage(session: Session, name: string, visit: Visit): Promise<Page> {
  const commission = commissions.show(session, name);
  const { id, title, state, terms, attempts, after, carryOver } = commission;
  const standing = standingAttempt(commission, attempts);
  const facts = new Map(commissionFacts(commission));
  const answers = carryOver.answers.map(({ answer }) => answer).join('\n');
  const next = sayNext(session, commission);
  const change = standing ? await changeOf(session, standing.id) : null;
  const commit = change && !change.lost ? change.commit : null;
  const actions = actionsView(commission, await choicesFor(session, commission), commit, visit);
  const others = attempts
    .filter((attempt) => attempt !== standing)
    .toReversed()
    .map(
      (attempt) =>
        html`<details id="${attempt.id}"><summary>Attempt ${attempt.number}: ${sayResult(attempt)}</summary>${Boolean(attempt.outcome?.changes?.files.length) && html`<p class="work-links"><a href="/attempts/${attempt.id}/files">Its change</a></p>`}${attemptView(session, attempt, after)}</details>`,
    );
  return {
    title: clip(title, 80),
    body: html`<div class="commission"><h1>${title}</h1>
<p class="aside">${badge(state)} ${[id, terms.kind, sayStepPlace(commission)].filter(Boolean).join(' · ')}</p>
${next && html`<p class="why" id="next">${next}</p>`}
${linksView(session, commission, change !== null)}
${factsView([...[...HISTORY].map(([label, shownAs]): [string, string | null | undefined] => [shownAs, facts.get(label)]), ['Your answers', answers]])}
${standing && html`<h2>${attempts.length > 1 ? `Attempt ${standing.number}` : 'The result'}: ${sayResult(standing)}</h2>${attemptView(session, standing, after)}`}
${actions}
${change && changeView(change, { buttons: actions ? 'actions' : undefined })}
<h2>Its record</h2>
<details id="terms" ${standing ? '' : 'open'}><summary>What was ordered</summary>${factsView([...facts].filter(([label]) => !HISTORY.has(label) && label !== 'State'))}</details>
${others}</div>`,
  };
}

function linksView(session: Session, commission: CommissionDetails, showsChange: boolean): Markup {
  const { id, item, after, terms, pullRequest } = commission;
  const cards = cardsAbout(session, id).map(
    (card) => html`<a href="/cards/${card.id}">Its card asks: ${card.question}</a>`,
  );
  // The address comes from the forge.
  const isWebAddress = /^https?:\/\//.test(pullRequest?.url ?? '');
  return html`${cards.length > 0 && html`<p class="work-links">${cards}</p>`}
<p class="work-links">${showsChange && html`<a href="#diff">The change</a>`}${itemLink(item, 'Its item')}
${isWebAddress && html`<a href="${pullRequest?.url}" rel="noreferrer">Pull request ${pullRequest?.number}</a>`}
${after.map((dependency) => workLink(dependency, `Built on ${dependency}`))}${terms.blindWith && workLink(terms.blindWith, `Blind with ${terms.blindWith}`)}</p>`;
}
