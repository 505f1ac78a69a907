import { type Card, MORNING_CARDS } from '../../core/records/card.js';
import { eventsOf } from '../../core/records/event.js';
import type { Merge } from '../../core/records/merge.js';
import { isInForce, type Ruling } from '../../core/records/ruling.js';
import { readConstitution, sayPendingAmendments } from '../../decisions/read-constitution.js';
import { relatedRulings } from '../../decisions/related.js';
import { attemptsOf } from '../../store/attempts.js';
import { getCard } from '../../store/cards.js';
import { getCommission } from '../../store/commissions.js';
import { getMerge } from '../../store/merges.js';
import { getRuling } from '../../store/rulings.js';
import type { Store } from '../../store/store.js';
import type { Span } from './span.js';

/** What was decided in a report's span, and by whom. */
export interface DecisionFacts {
  /** The stand-in's answers that have not been vetoed. */
  standInAnswers: { card: Card; ruling: Ruling }[];
  /** By card: why the stand-in did not answer a card that is still open. */
  standInSkips: Map<string, string>;
  /** `leftOn` is the branch of a later version of the work, which was not merged. */
  merged: { title: string; branch: string; forced: boolean; byHand: boolean; leftOn: string | null }[];
  /** Rulings that the author made without a card. */
  directRulings: Ruling[];
  related: Map<string, Ruling[]>;
  /** A sentence that says what is waiting for ratification. */
  unratified: string;
}

export function gatherDecisionFacts(
  store: Store,
  root: string,
  { events, isCurrent }: Span,
  cards: readonly Card[],
): DecisionFacts {
  const made = eventsOf(events, 'ruling.made').map(({ ruling }) => getRuling(store, ruling));
  const merges = eventsOf(events, 'merge.done').filter(({ merge }) => getMerge(store, merge).state !== 'undone');
  return {
    standInAnswers: made.flatMap((ruling) =>
      ruling.warrant === 'stand-in' && ruling.card && !ruling.end ? { card: getCard(store, ruling.card), ruling } : [],
    ),
    standInSkips: new Map(eventsOf(events, 'stand-in.left').map(({ card, cause }) => [card, cause])),
    merged: merges.map(({ merge, commission, branch, forced }) => ({
      title: getCommission(store, commission).title,
      branch,
      forced,
      byHand: getRuling(store, getMerge(store, merge).ruling).warrant === 'inferred',
      leftOn: laterBranch(store, getMerge(store, merge)),
    })),
    directRulings: made.filter((ruling) => ruling.card === null && isInForce(ruling)),
    related: new Map(cards.slice(0, MORNING_CARDS).map((card) => [card.id, relatedRulings(store, card)])),
    unratified: isCurrent ? sayPendingAmendments(readConstitution(store, root)) : '',
  };
}

function laterBranch(store: Store, { commission, attempt }: Merge): string | null {
  const last = attemptsOf(store, commission).at(-1);
  return last && last.id !== attempt ? last.branch : null;
}
