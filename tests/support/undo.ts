import { answerCard } from '../../app/usecases/answer-card.js';
import { undoCard } from '../../app/usecases/undo-card.js';
import { NO_PROGRESS } from '../../core/progress.js';
import { openCards } from '../../store/cards.js';

const { signal } = new AbortController();

export function tap(session, card, choice, { note = null, except = [] } = {}) {
  return answerCard(session, card, { choice, note, except, channel: 'cli' }, NO_PROGRESS, signal);
}

export const undo = (session, card) => undoCard(session, card, NO_PROGRESS, signal);

export const cardOfKind = ({ store }, kind) => openCards(store).findLast(({ payload }) => payload.kind === kind);
