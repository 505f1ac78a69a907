import { html } from 'hono/html';
import type { Session } from '../../session.js';
import { offerTonight } from '../../usecases/item-tonight.js';
import * as items from '../../usecases/items.js';
import { choiceButton } from './choice-button.js';
import { actionForm, typedText } from './forms.js';
import { offerNotes, sayTerms } from './item-actions.js';
import { itemList } from './items.js';
import type { Page, Visit } from './layout.js';

const FORM = 'new-item';
const RECENT_SHOWN = 5;

export async function newItemPage(session: Session, visit: Visit): Promise<Page> {
  const offer = await offerTonight(session, null);
  const recent = items.recentlyAdded(session, RECENT_SHOWN);
  const fields = html`<label class="field">Title<input name="title" value="${typedText(visit, FORM, 'title')}" required autocomplete="off"></label>
<label class="field">Details, if any<textarea name="text" rows="4">${typedText(visit, FORM, 'text')}</textarea></label>
<div class="choices">
${choiceButton('Add', 'Keep it in the backlog', true)}
${offer.kind === 'offered' && html`<button name="tonight" value="yes"><b>Add for tonight</b><small>Have a model work on it</small></button>`}
</div>
${offer.kind === 'offered' && html`<p class="aside">Tonight’s work: ${sayTerms(offer)}</p>`}${offerNotes(offer)}`;
  return {
    title: 'Add an item',
    body: html`<h1>Add an item</h1>${actionForm(visit, FORM, '/items', fields)}
${recent.length > 0 && html`<h2>Added lately</h2>${itemList(recent, session.clock.now())}`}`,
  };
}
