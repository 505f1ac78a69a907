import { html } from 'hono/html';
import { type Card, evidenceFormatOf, rowId } from '../../../core/records/card.js';
import { offersRevise, REVISE } from '../../../core/records/revise-option.js';
import { whyNotInForce } from '../../../core/records/ruling.js';
import { printable } from '../../../core/text/text.js';
import { formatNumber } from '../../../core/text/words.js';
import type { Session } from '../../session.js';
import * as cards from '../../usecases/cards.js';
import type { CardDetails } from '../../usecases/details.js';
import { definitionList, emptyState, itemLink, workLink } from './components.js';
import type { Markup, Page, Visit } from './layout.js';

const ROWS_SHOWN = 5;

/** A card as a form that needs no script. */
export function cardForm(card: CardDetails, { back }: Visit): Markup {
  const { id, question, why, evidence, options, recommendation, count: timesAsked } = card;
  const { topic, hasCheckboxes, grantsAuthority, isOpenQuestion, change, holdsUp } = card;
  const related = card.related.slice(0, 3);
  const itemLinks = hasCheckboxes
    ? []
    : card.rows.flatMap(({ item, ref, title }) => (item ? itemLink(item, ref ? `${ref}: ${title}` : title) : []));
  const isRevisable = offersRevise(card);
  const buttons = options
    .filter(({ name }) => !isRevisable || name !== REVISE.name)
    .map(
      ({ name, does }) =>
        html`<button name="choice" value="${name}" class="${name === recommendation ? 'suggested' : ''}"><b>${name}</b>${does && html`<small>${does}</small>`}</button>`,
    );
  let summary = grantsAuthority ? 'Add a note' : 'Add a note, or answer in your own words';
  let wordsButton =
    !grantsAuthority && html`<button name="choice" value="" class="quiet">Answer with these words</button>`;
  if (isRevisable) {
    summary = 'Ask for a change, or add a note';
    wordsButton = html`<div class="choices"><button name="choice" value="${REVISE.name}"><b>${REVISE.name}</b><small>${REVISE.does}</small></button></div>`;
  }
  const textInput = html`<textarea name="words" rows="2" aria-label="A note, or your own answer"></textarea>
${wordsButton}`;
  return html`<form class="card" id="${id}" method="post" action="/cards/${id}/answer">
<input type="hidden" name="back" value="${back}">
<p class="eyebrow"><a href="/cards/${id}">${id.replace('-', ' ')}</a> · ${topic}${timesAsked > 1 && ` · asked ${formatNumber(timesAsked)} times`}</p>
<h3>${question}</h3>
<p class="why">${why}</p>
${hasCheckboxes && rowsView(card)}
${evidence.map(evidenceView)}
${definitionList([
  ...(isOpenQuestion ? itemLinks.map((link) => ['Item', link] as const) : []),
  ['Holds up', holdsUp.length > 0 && html`${holdsUp.map((commission) => html`${workLink(commission)} `)}`],
  ...evidence.filter(([label]) => evidenceFormatOf(label) === 'line'),
  ['Diff', change !== null && !back.startsWith('/cards/') && html`<a href="/cards/${id}#diff">Read the change</a>`],
  ...related.map((ruling) => ['Ruled before', `${ruling.text} (${ruling.id})`] as const),
])}
<div class="choices">${buttons}</div>
${options.length > 0 ? html`<details><summary>${summary}</summary>${textInput}</details>` : textInput}
</form>`;
}

function evidenceView([label, text]: Card['evidence'][number]): Markup | false {
  const form = evidenceFormatOf(label);
  const body =
    form === 'code'
      ? html`<pre tabindex="0">${printable(text)}</pre>`
      : html`<blockquote class="prose">${printable(text)}</blockquote>`;
  return form !== 'line' && html`<p class="aside">${label}:</p>${body}`;
}

function rowsView({ rows }: Card): Markup {
  const lines = rows.map((row) => {
    const text = html`<span>${row.title} <small>${[row.ref, row.note].filter(Boolean).join(' · ')}</small></span>`;
    return rows.length > 1
      ? html`<label class="row"><input type="checkbox" name="row" value="${rowId(row)}" checked>${text}</label>`
      : html`<p class="row">${text}</p>`;
  });
  const collapsed = lines.length > ROWS_SHOWN + 1 ? lines.splice(ROWS_SHOWN) : [];
  return html`<div class="rows">${lines}${collapsed.length > 0 && html`<details><summary>And ${formatNumber(collapsed.length)} more, all ticked</summary>${collapsed}</details>`}</div>`;
}

export function closedCardView(card: CardDetails, { back }: Visit): Markup {
  const ruling = card.answer;
  const canVeto = ruling?.warrant === 'stand-in' && ruling.end === null;
  return html`<form class="card past" method="post" action="/cards/${card.id}/veto">
<input type="hidden" name="back" value="${back}">
<p class="eyebrow"><a href="/cards/${card.id}">${card.id.replace('-', ' ')}</a> · ${ruling?.warrant === 'stand-in' ? 'answered by the stand-in' : card.state}</p>
<h3>${card.question}</h3>
${
  ruling &&
  definitionList([
    ['Answer', ruling.choice],
    ['Note', ruling.note],
    ['Then', ruling.enactment],
    ['Since', ruling.end && `It ${whyNotInForce(ruling)}.`],
  ])
}
${canVeto && html`<div class="choices"><button><b>veto</b><small>take it back, with what followed from it</small></button></div>`}
</form>`;
}

const ANSWERS_SHOWN = 10;

export function cardsPage(session: Session, visit: Visit): Page {
  const open = cards.listOpen(session);
  const answeredCards = cards.listAnswered(session, ANSWERS_SHOWN);
  return {
    title: 'Cards',
    body: html`<h1>Cards</h1>
<h2>Waiting for you</h2>
${open.length > 0 ? open.map((card) => cardForm(card, visit)) : emptyState('Nothing needs you.', 'When Steward has a question, it will be here.')}
${answeredCards.length > 0 && html`<h2>Answered lately</h2>${answeredCards.map((card) => closedCardView(card, visit))}`}`,
  };
}
