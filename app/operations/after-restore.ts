/** What a restored record must not take for granted, because it may have changed since the backup. */

import { existsSync, readdirSync } from 'node:fs';
import { endRuling } from '../../decisions/rulings.js';
import { holdForAuthor } from '../../orchestrator/dispatch/hold.js';
import { markActionEnded, pendingActionRuns } from '../../store/actions.js';
import { attemptsInFlight, markEnded } from '../../store/attempts.js';
import { openCards, rewordCard } from '../../store/cards.js';
import { commissionFor, commissionsIn } from '../../store/commissions.js';
import { skipPastSlots } from '../../store/jobs.js';
import { markNumberUsed, skipNumbers } from '../../store/numbers.js';
import { rulingsInForce } from '../../store/rulings.js';
import { endSlot, openSlots } from '../../store/slots.js';
import type { Store } from '../../store/store.js';
import { markSpendUnknownBefore } from '../../store/unknown-spend.js';

/** How many ids of each kind, and generations, a lost store is taken to have used after its backup. */
const SKIPPED_NUMBERS = 1000;
const MAY_HAVE_RUN = 'it may have run after the backup that was restored';

export function holdWorkWithEffects(store: Store): void {
  const withEffects = commissionsIn(store, ['queued', 'running']).filter(({ terms }) => terms.effects.length > 0);
  holdForAuthor(store, withEffects, {
    subject: `restored/${store.clock.now()}`,
    question: 'Run the work that was waiting when the backup was made?',
    why: 'It has effects outside the workspace, and may have had them since the backup.',
  });
}

/** For when no record tells what happened between the backup and `until`. Whatever could have run is taken to have. */
export function assumeUnknown(store: Store, until: number): void {
  markSpendUnknownBefore(store, until);
  skipPastSlots(store);
  skipNumbers(store, SKIPPED_NUMBERS);
  skipNumbersOfFiles(store);

  for (const { id, order, state } of attemptsInFlight(store))
    if (order.for === 'job' && state !== 'finished') markEnded(store, id, 'unknown', null);
  const finished = attemptsInFlight(store).flatMap(({ order }) => (order.for === 'job' ? order.slot : []));
  for (const { id } of openSlots(store))
    if (!finished.includes(id) && !commissionFor(store, id)) endSlot(store, id, 'unknown', MAY_HAVE_RUN);
  for (const run of pendingActionRuns(store)) markActionEnded(store, run, 'unknown', MAY_HAVE_RUN);
  for (const { id, move } of rulingsInForce(store)) if (move === 'once') endRuling(store, id, 'used', MAY_HAVE_RUN);

  for (const card of openCards(store)) {
    if (card.origin !== 'action' && !card.options.some(({ name }) => name === 'publish')) continue;
    const warning = card.payload.push
      ? 'It may have been published since the backup was made, so look before you publish it.'
      : 'Its action may have been run since the backup was made, so look before you run it.';
    rewordCard(store, card.id, { ...card, evidence: [['Restored', warning], ...card.evidence] });
  }
}

/** Reports and attempts leave folders that are named after their ids, and these may have outlived the store. */
function skipNumbersOfFiles(store: Store): void {
  const { reports, attempts } = store.workspace;
  for (const name of [reports, attempts].flatMap((folder) => (existsSync(folder) ? readdirSync(folder) : []))) {
    const [, noun, n, attempt] = /^(report|commission|slot)-(\d+)(?:\.(\d+))?$/.exec(name) ?? [];
    if (noun) markNumberUsed(store, `${noun}s`, Number(n));
    if (noun === 'commission' && attempt) markNumberUsed(store, `${noun}-${n}`, Number(attempt));
  }
}
