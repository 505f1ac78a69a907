/** Carries out the answers to sync's cards. The author may have ruled since a card was made, so each plans afresh. */

import { StewardError } from '../../core/errors.js';
import { asReceived } from '../../core/records/sync-entry.js';
import { countInWords, listOf, pluralize, someOf } from '../../core/text/words.js';
import type { Store } from '../../store/store.js';
import { saveEntry } from '../../store/sync-entries.js';
import { disagreementSubject } from '../kinds/disagreement.js';
import type { EnactResult } from '../rulings.js';
import { applyArrivals, choiceOf, currentPlan, declineEntries, outcomeOf } from './apply.js';
import { refreshSyncCards } from './cards.js';

const ASK_AGAIN = '"steward ruling sync --ask-again" offers what you have declined.';

/** `answers` says, for each arrival's key, whether it is accepted. */
export function answerArrivals(store: Store, answers: ReadonlyMap<string, boolean>): EnactResult {
  const shown = currentPlan(store).toAccept.filter(({ key }) => answers.has(key));
  const accepted = shown.filter(({ key }) => answers.get(key));
  const declined = shown.filter(({ key }) => !answers.get(key));
  for (const { entries } of declined) declineEntries(store, entries);
  const outdated = answers.size - shown.length;
  return finish(store, [
    ...sayApplied(applyArrivals(store, accepted)),
    declined.length > 0 && `You declined ${countInWords(declined.length, 'change')}. ${ASK_AGAIN}`,
    outdated > 0 &&
      `Your rulings have changed since the card was made, so it left out ${countInWords(outdated, 'row')}.`,
  ]);
}

/** `side` is the id of the chosen entry. Null keeps this clone as it is. */
export function answerDisagreement(store: Store, subject: string, side: string | null): EnactResult {
  const entries = currentPlan(store).disagreements.find((found) => disagreementSubject(found) === subject);
  if (!entries) return finish(store, ['Your rulings have changed since the card was made, so nothing was done.']);
  const chosen = entries.find(({ id }) => id === side);
  if (!chosen) {
    declineEntries(store, entries);
    return finish(store, [`Nothing changes here. ${ASK_AGAIN}`]);
  }
  const choice = choiceOf(chosen, entries);
  if (!asReceived(choice))
    throw new StewardError('too-large', 'That answer would replace too many rulings to be sent. Answer keep.');
  const outcome = outcomeOf(store, choice);
  if (!outcome) saveEntry(store, { ...choice, state: 'held' });
  return finish(store, [
    ...sayApplied(applyArrivals(store, outcome ? [outcome] : [])),
    'Run "steward ruling sync" to send your answer to the other clones.',
  ]);
}

function sayApplied({ added, ended }: { added: string[]; ended: string[] }): (string | false)[] {
  return [
    added.length > 0 && `${someOf(added, 5)} ${pluralize(added.length, 'is', 'are')} in force.`,
    ended.length > 0 && `${someOf(ended, 5)} ${pluralize(ended.length, 'has', 'have')} ended.`,
  ];
}

function finish(store: Store, sentences: readonly (string | false)[]): EnactResult {
  const { cards } = refreshSyncCards(store);
  return { did: [...sentences, cards.length > 0 && `More waits on ${listOf(cards)}.`].filter(Boolean).join(' ') };
}
