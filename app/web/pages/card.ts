import { html } from 'hono/html';
import { type Card, formOfEvidence, grantsAuthority, hasTicks, rowId, topicOf } from '../../../core/records/card.js';
import { whyNotInForce } from '../../../core/records/ruling.js';
import { clip, printable } from '../../../core/text/text.js';
import { capital, figure } from '../../../core/text/words.js';
import { rankedCards } from '../../../decisions/rank.js';
import { relatedRulings } from '../../../decisions/related.js';
import { getCard } from '../../../store/cards.js';
import { enactmentOf } from '../../../store/enactments.js';
import { recentEvents } from '../../../store/events.js';
import { rulingOn } from '../../../store/rulings.js';
import type { Store } from '../../../store/store.js';
import { diffOf } from '../../diff.js';
import type { Session } from '../../session.js';
import { diffView, empty, facts, itemLink, workLink } from './parts.js';
import type { Markup, Page } from './shell.js';

const ROWS_UNFOLDED = 5;

/** A card as a form that needs no script. `back` is the page to return to. */
export function cardForm(store: Store, card: Card, back: string): Markup {
  const { id, question, why, evidence, options, recommendation, payload, blocks: held, count: asked } = card;
  const related = relatedRulings(store, card).slice(0, 3);
  const about = hasTicks(card)
    ? []
    : card.rows.flatMap(({ item, ref, title }) => (item ? itemLink(item, ref ? `${ref}: ${title}` : title) : []));
  const buttons = options.map(
    ({ name, does }) =>
      html`<button name="choice" value="${name}" class="${name === recommendation ? 'suggested' : ''}"><b>${name}</b>${does && html`<small>${does}</small>`}</button>`,
  );
  const words = html`<textarea name="words" rows="2" aria-label="A note, or your own answer"></textarea>
${!grantsAuthority(card) && html`<button name="choice" value="" class="quiet">Answer with these words</button>`}`;
  return html`<form class="card" id="${id}" method="post" action="/cards/${id}/answer">
<input type="hidden" name="back" value="${back}">
<p class="eyebrow"><a href="/cards/${id}">${id.replace('-', ' ')}</a> · ${topicOf(card)}${asked > 1 && ` · asked ${figure(asked)} times`}</p>
<h3>${question}</h3>
<p class="why">${why}</p>
${hasTicks(card) && rowsOf(card)}
${evidence.map(passageOf)}
${facts([
  ...(payload.kind === 'question' ? about.map((link) => ['Item', link] as const) : []),
  [
    'Holds up',
    payload.kind !== 'verdict' && held.length > 0 && html`${held.map((commission) => html`${workLink(commission)} `)}`,
  ],
  ...evidence.filter(([label]) => formOfEvidence(label) === 'line'),
  [
    'Diff',
    payload.kind === 'merge' && !back.startsWith('/cards/') && html`<a href="/cards/${id}#diff">Read the change</a>`,
  ],
  ...related.map((ruling) => ['Ruled before', `${ruling.text} (${ruling.id})`] as const),
])}
<div class="choices">${buttons}</div>
${options.length > 0 ? html`<details><summary>${grantsAuthority(card) ? 'Add a note' : 'Add a note, or answer in your own words'}</summary>${words}</details>` : words}
</form>`;
}

function passageOf([label, text]: Card['evidence'][number]): Markup | false {
  const form = formOfEvidence(label);
  const body =
    form === 'code'
      ? html`<pre tabindex="0">${printable(text)}</pre>`
      : html`<blockquote class="prose">${printable(text)}</blockquote>`;
  return form !== 'line' && html`<p class="aside">${label}:</p>${body}`;
}

function rowsOf({ rows }: Card): Markup {
  const lines = rows.map((row) => {
    const text = html`<span>${row.title} <small>${[row.ref, row.note].filter(Boolean).join(' · ')}</small></span>`;
    return rows.length > 1
      ? html`<label class="row"><input type="checkbox" name="row" value="${rowId(row)}" checked>${text}</label>`
      : html`<p class="row">${text}</p>`;
  });
  const rest = lines.length > ROWS_UNFOLDED + 1 ? lines.splice(ROWS_UNFOLDED) : [];
  return html`<div class="rows">${lines}${rest.length > 0 && html`<details><summary>And ${figure(rest.length)} more, all ticked</summary>${rest}</details>`}</div>`;
}

function answered(store: Store, card: Card, back: string): Markup {
  const ruling = card.state === 'answered' ? rulingOn(store, card.id) : null;
  const canVeto = ruling?.warrant === 'stand-in' && ruling.end === null;
  return html`<form class="card past" method="post" action="/cards/${card.id}/veto">
<input type="hidden" name="back" value="${back}">
<p class="eyebrow"><a href="/cards/${card.id}">${card.id.replace('-', ' ')}</a> · ${ruling?.warrant === 'stand-in' ? 'answered by the stand-in' : card.state}</p>
<h3>${card.question}</h3>
${
  ruling &&
  facts([
    ['Answer', ruling.choice],
    ['Note', ruling.note],
    ['Then', enactmentOf(store, ruling.id)],
    ['Since', ruling.end && `It ${whyNotInForce(ruling)}.`],
  ])
}
${canVeto && html`<div class="choices"><button><b>veto</b><small>take it back, with what followed from it</small></button></div>`}
</form>`;
}

const ANSWERS_SHOWN = 10;

export function cardsPage({ store }: Session): Page {
  const open = rankedCards(store);
  const past = recentEvents(store, ['card.answered'], ANSWERS_SHOWN)
    .reverse()
    .flatMap((event) => ('card' in event && event.card) || []);
  const cards = [...new Set(past)].map((id) => getCard(store, id)).filter(({ state }) => state === 'answered');
  return {
    title: 'Cards',
    body: html`<h1>Cards</h1>
<h2>Waiting for you</h2>
${open.length > 0 ? open.map((card) => cardForm(store, card, '/cards')) : empty('Nothing needs you.', 'When Steward has a question, it will be here.')}
${cards.length > 0 && html`<h2>Answered lately</h2>${cards.map((card) => answered(store, card, '/cards'))}`}`,
  };
}

export async function cardPage(session: Session, card: Card): Promise<Page> {
  const { id, state, payload } = card;
  const patch = payload.kind === 'merge' ? await diffOf(session, payload.commission) : null;
  return {
    title: clip(card.question, 80),
    body: html`<h1>${capital(id.replace('-', ' '))}</h1>
${patch && payload.kind === 'merge' && html`<h2 id="diff">The change</h2>${diffView(patch.text, payload.commission)}`}
<h2>The question</h2>
${(state === 'open' ? cardForm : answered)(session.store, card, `/cards/${id}`)}`,
  };
}
