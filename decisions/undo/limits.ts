import type { Card } from '../../core/records/card.js';
import { stepPlaceIn } from '../../core/records/plan.js';
import { type Ruling, whyNotInForce } from '../../core/records/ruling.js';
import { lastCardOn } from '../../store/cards.js';
import { getCommission } from '../../store/commissions.js';
import { consequencesOf, ofKind } from '../../store/consequences.js';
import type { Store } from '../../store/store.js';
import { cardRules } from '../card-rules.js';
import { whyWorkStays } from './work.js';

/** What the author is told before choosing an option, if undo cannot always take it back. */
export function undoLimitOf(card: Card, option: string): string | null {
  const rule = cardRules(card).undoOf(option);
  if (rule === 'restores') return null;
  return 'never' in rule ? `This cannot be undone: ${rule.never}.` : `This can be undone until ${rule.until}.`;
}

/** Why the answer to a card cannot be undone now, as a sentence. Null if it can, as far as the store knows. */
export function whyNoUndo(store: Store, card: Card, ruling: Ruling): string | null {
  if (ruling.end) return `Its ruling, ${ruling.id}, ${whyNotInForce(ruling)}.`;
  const { undoOf, isFromSweep } = cardRules(card);
  const rule = undoOf(ruling.move);
  if (rule !== 'restores' && 'never' in rule) return undoLimitOf(card, ruling.choice);
  // Every answer changes at least its own card.
  if (ruling.warrant !== 'stand-in' && consequencesOf(store, ruling.id, 'card').length === 0) {
    const revoke = ruling.stands ? ` "steward ruling revoke ${ruling.id}" ends its ruling.` : '';
    return `It was answered with an earlier version of Steward, which did not record what the answer changed.${revoke}`;
  }
  const last = lastCardOn(store, card.subject);
  if (!isFromSweep && ruling.warrant !== 'stand-in' && last?.state === 'answered' && last.id !== card.id)
    return `${last.id} has asked the same since, and has been answered. Undo that first.`;
  return whyPlanStays(store, ruling);
}

/** A plan is taken back whole or not at all, because its later steps need the earlier ones. */
function whyPlanStays(store: Store, ruling: Ruling): string | null {
  for (const change of ofKind(consequencesOf(store, ruling.id, 'commission'), 'commission')) {
    const { id, dedupeKey, state } = getCommission(store, change.subject);
    const isStep = change.before === null && stepPlaceIn(dedupeKey ?? '') !== null;
    const why = isStep && state !== 'cancelled' && whyWorkStays(store, ruling, change);
    if (why) return `The plan is under way: ${id} ${why}. Cancel the steps that you do not want.`;
  }
  return null;
}
