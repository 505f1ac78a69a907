import { html } from 'hono/html';
import { formatNumber, listOf } from '../../../core/text/words.js';
import { sayDuration } from '../../../core/time/duration.js';
import { isPending, type TonightOffer } from '../../usecases/item-tonight.js';
import type { ItemDetails } from '../../usecases/items.js';
import { choiceButton } from './choice-button.js';
import { workLink } from './components.js';
import { actionForm, typedText } from './forms.js';
import type { Markup, Visit } from './layout.js';

export function sayTerms({ terms, seat, cap }: Extract<TonightOffer, { kind: 'offered' }>): string {
  const names = terms.checks.map(({ name }) => `“${name}”`);
  const checked = names.length > 0 ? `checked by ${listOf(names)}` : 'with no check';
  return `on the seat ${seat}, for up to ${formatNumber(cap)} tokens and ${sayDuration(terms.timeoutMs)} an attempt, ${checked}.`;
}

/** Why there is no offer, or what the author may not expect of it. */
export function offerNotes(offer: TonightOffer): Markup {
  const notes = offer.kind === 'offered' ? offer.warnings : [`Not for tonight: ${offer.why}`];
  return html`${notes.map((note) => html`<p class="aside">${note}</p>`)}`;
}

/** The buttons that would work on the item as it is now. */
export function itemActions(item: ItemDetails, offer: TonightOffer, visit: Visit): Markup {
  const form = (action: string, button: Markup): Markup =>
    actionForm(visit, action, `/items/${item.id}/${action}`, button);
  const reopen = form('reopen', choiceButton('Reopen', 'Put it back in the backlog'));
  const ends = html`${form('close', choiceButton('Done', 'It is finished'))}${form('drop', choiceButton('Drop', 'It will not be done'))}`;
  if (item.state !== 'open')
    return html`<div class="choices item-actions">${reopen}${item.state === 'parked' && ends}</div>`;

  const pending = item.commissions.find(isPending);
  const work =
    offer.kind === 'offered' &&
    html`<div class="choices item-actions">
${form('tonight', choiceButton('Tonight', `A model works on it ${sayTerms(offer)}`, true))}
${form('plan', choiceButton('Plan', 'A model proposes steps, for you to accept. It changes nothing.'))}</div>`;
  const notes = pending
    ? html`<p class="aside">${workLink(pending.id)} is ${pending.state}. ${pending.state === 'running' ? 'It goes on if you park, close or drop the item: to stop it, cancel it on its page.' : 'It will not run if you park, close or drop the item.'}</p>`
    : offerNotes(offer);
  return html`${work}${notes}<div class="choices item-actions ends">${form('park', choiceButton('Park', 'Set it aside'))}${ends}</div>`;
}

export function noteForm({ id }: ItemDetails, visit: Visit): Markup {
  const fields = html`<textarea name="text" rows="2" required aria-label="A note" placeholder="A note. A model that works on this reads it too.">${typedText(visit, 'note', 'text')}</textarea>
<button class="quiet">Add the note</button>`;
  return actionForm(visit, 'note', `/items/${id}/note`, fields);
}
