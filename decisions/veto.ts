import { isDeepStrictEqual } from 'node:util';
import { StewardError } from '../core/errors.js';
import type { Card } from '../core/records/card.js';
import { NO_CARRY_OVER } from '../core/records/commission.js';
import type { Ruling } from '../core/records/ruling.js';
import { whyNotInForce } from '../core/records/ruling.js';
import { clip } from '../core/text/text.js';
import { capitalize, countInWords } from '../core/text/words.js';
import { moveItem } from '../registry/items.js';
import { attemptsOf } from '../store/attempts.js';
import { getCard, openCards } from '../store/cards.js';
import { commissionsIn, getCommission, setCarryOver, setCommissionState } from '../store/commissions.js';
import { type Consequence, consequencesOf } from '../store/enactments.js';
import { record } from '../store/events.js';
import { unsnoozeFindings } from '../store/findings.js';
import { getItem } from '../store/items.js';
import { isBeingMerged } from '../store/merges.js';
import { getRuling, rulingOn } from '../store/rulings.js';
import type { Store } from '../store/store.js';
import { cardRules } from './card-rules.js';
import { reopenCard, resolveCard, withdrawCard } from './cards.js';
import { endRuling } from './rulings.js';
import { endRevision } from './standing-attempt.js';
import { cancelCommission, requestCommissionStop, withdrawObsoleteCards } from './work.js';

export interface VetoResult {
  card: Card;
  ruling: Ruling;
  /** One sentence for each thing that was undone, or could not be undone. */
  undone: string[];
}

/** Cancels an answer of the stand-in, undoes its consequences, and gives the question to the author. */
export function vetoAnswer(store: Store, name: string, because: string | null): VetoResult {
  return store.write(() => {
    const card = resolveCard(store, name);
    const ruling = rulingOn(store, card.id);
    if (ruling?.warrant !== 'stand-in') {
      const why = ruling ? 'The answer to it is your own' : 'It has had no answer';
      throw new StewardError(
        'refused',
        `${card.id} was not answered by the stand-in, so there is nothing to veto. ${why}.`,
      );
    }
    if (ruling.end?.how === 'vetoed') return { card, ruling, undone: [] };
    if (ruling.end) throw new StewardError('refused', `The stand-in’s answer, ${ruling.id}, ${whyNotInForce(ruling)}.`);

    endRuling(store, ruling.id, 'vetoed', because);
    const consequences = consequencesOf(store, ruling.id);
    const items = consequences.flatMap((consequence) => (consequence.kind === 'item' ? [consequence] : []));
    const undone = [
      ...restoreItems(store, items),
      ...consequences.flatMap((consequence) =>
        consequence.kind === 'commission' ? restoreWork(store, card, ruling, consequence) : [],
      ),
    ];

    const briefedWithRuling = commissionsIn(store, ['running', 'passed', 'unverified']).filter(({ id }) =>
      attemptsOf(store, id)
        .at(-1)
        ?.order.assignment?.rulings.some((given) => given.id === ruling.id),
    );
    for (const { id, state } of briefedWithRuling) {
      if (state === 'running') requestCommissionStop(store, id, `you vetoed ${ruling.id}`);
      undone.push(
        `${id} had it among the rulings in its brief, ${state === 'running' ? 'and begins again without it' : 'so read that work with this in mind'}.`,
      );
    }

    const resumed = consequences.flatMap(({ kind, subject }) => (kind === 'commission' ? subject : []));
    const blocks = [...new Set([...card.blocks, ...resumed])];
    // The drain's rows may have changed, so the next sweep asks about them again.
    if (cardRules(card).isFromSweep) withdrawCard(store, card.id, 'its answer was vetoed');
    else reopenCard(store, { ...card, blocks }, 'You vetoed', `the stand-in’s answer, “${clip(ruling.choice, 200)}”`);
    withdrawObsoleteCards(store);
    return { card: getCard(store, card.id), ruling: getRuling(store, ruling.id), undone };
  });
}

function restoreItems(store: Store, consequences: Extract<Consequence, { kind: 'item' }>[]): string[] {
  const untouched = consequences.filter(({ subject, to }) => getItem(store, subject).state === to);
  for (const { subject } of untouched) {
    moveItem(store, getItem(store, subject), 'open', 'ruling');
    unsnoozeFindings(store, subject);
  }
  return untouched.length > 0
    ? [
        `${capitalize(countInWords(untouched.length, 'item is', 'items are'))} open, to be asked about at the next sweep.`,
      ]
    : [];
}

function restoreWork(
  store: Store,
  card: Card,
  ruling: Ruling,
  { subject: id, state, sequel: carryOver }: Extract<Consequence, { kind: 'commission' }>,
): string[] {
  const currentState = getCommission(store, id).state;
  if (currentState === 'cancelled') return [];
  if (currentState === 'merged' || isBeingMerged(store, id))
    return [`${id} is not taken back, since you have merged it.`];
  const cause = `you vetoed ${ruling.id}`;
  // A card about a verdict cannot be asked again after a later attempt, because that attempt has its own verdict.
  const hasLaterAttempt = state !== 'waiting' && attemptsOf(store, id).some(({ order }) => order.at >= ruling.at);
  const dependants = builtOn(store, id);
  for (const other of [id, ...dependants]) undoWork(store, other, cause);
  for (const other of dependants) setCommissionState(store, other, 'queued');
  if (!carryOver.revising) endRevision(store, id);
  setCarryOver(store, id, carryOver);
  if (hasLaterAttempt) cancelCommission(store, id, cause);
  else setCommissionState(store, id, state);
  return [
    hasLaterAttempt ? `${id} is cancelled.` : `${id} is back where it stood, and waits for your answer to ${card.id}.`,
    ...dependants.map((other) => `${other}, which built on it, will be done again.`),
  ];
}

function undoWork(store: Store, id: string, cause: string): void {
  const { item, state, ownsItem, carryOver } = getCommission(store, id);
  const { answers, revisions, revising } = carryOver;
  requestCommissionStop(store, id, cause);
  setCarryOver(store, id, { ...NO_CARRY_OVER, answers, revisions, revising });
  record(store, { type: 'commission.recalled', commission: id, cause });
  if (state === 'passed' && ownsItem && getItem(store, item).state === 'done')
    moveItem(store, getItem(store, item), 'open', 'ruling');
  for (const later of openCards(store)) if (isDeepStrictEqual(later.blocks, [id])) withdrawCard(store, later.id, cause);
}

/** The commissions that have started from this commission's work, directly or indirectly. */
function builtOn(store: Store, root: string): string[] {
  const others = commissionsIn(store, ['queued', 'running', 'waiting', 'passed', 'unverified']);
  const reached = new Set([root]);
  for (const dependency of reached) for (const { id, after } of others) if (after.includes(dependency)) reached.add(id);
  return [...reached].filter((id) => id !== root && attemptsOf(store, id).length > 0);
}
