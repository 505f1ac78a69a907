import { isDeepStrictEqual } from 'node:util';
import type { WaitingChange } from '../core/config/approval/review.js';
import type { Card } from '../core/records/card.js';
import { REDACTED } from '../core/secrets/redactor.js';
import { getCard, lastCardOn, openCards } from '../store/cards.js';
import { redactInput } from '../store/redact.js';
import { rulingOn } from '../store/rulings.js';
import type { Store } from '../store/store.js';
import { openCard, withdrawCard } from './cards.js';
import { configurationCard } from './kinds/configuration.js';

export function openConfigurationCards(store: Store): Card[] {
  return openCards(store).filter((card) => configurationCard.payloadOf(card));
}

/** Keeps one card open about the changes that wait, unless the author has said no to them. Returns a new card. */
export function askAboutWaitingChanges(store: Store, waiting: readonly WaitingChange[]): Card | null {
  const question = waiting.length > 0 ? configurationCard.ask(waiting) : null;
  for (const { id, subject } of openConfigurationCards(store))
    if (subject !== question?.subject) withdrawCard(store, id, 'those changes no longer wait');
  if (!question) return null;
  const last = lastCardOn(store, question.subject);
  if (last?.state === 'open' || (last && rulingOn(store, last.id)?.move === 'no')) return null;
  const evidence = redactInput(store, question.evidence ?? []);
  // A command can be written so that a part of it looks like a password.
  const why = isDeepStrictEqual(evidence, question.evidence)
    ? question.why
    : `${question.why} A part is hidden here as ${REDACTED}, and could be a command too. Read it with "steward config pending" first.`;
  return getCard(store, openCard(store, { ...question, why, evidence }));
}
