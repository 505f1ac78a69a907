import { html } from 'hono/html';
import { clip } from '../../../core/text/text.js';
import { capitalize } from '../../../core/text/words.js';
import type { Session } from '../../session.js';
import * as cards from '../../usecases/cards.js';
import { changeOf } from '../../usecases/review-change.js';
import { cardForm } from './card.js';
import { changeView } from './change.js';
import { closedCard } from './closed-card.js';
import type { Page, Visit } from './layout.js';

/** The card, with its proof and its buttons, and under it the change that it is about. */
export async function cardPage(session: Session, name: string, visit: Visit): Promise<Page> {
  const card = cards.show(session, name);
  const { id, state, work } = card;
  const isOpen = state === 'open';
  const change = work?.attempt ? await changeOf(session, work.attempt) : null;
  return {
    title: clip(card.question, 80),
    body: html`<h1>${capitalize(id.replace('-', ' '))}</h1>
${isOpen ? cardForm(card, visit) : closedCard(card, visit)}
${change && changeView(change, { card: id, ...(isOpen && { buttons: `${id}-buttons` }) })}`,
  };
}
