import { z } from 'zod';
import type { Card, CardOption, Question } from '../../core/records/card.js';
import type { Commission } from '../../core/records/commission.js';
import { REVISE } from '../../core/records/revise-option.js';
import { clip } from '../../core/text/text.js';
import { asSentence, countInWords, listOf, numberInWords } from '../../core/text/words.js';
import { getCommission, setCommissionState } from '../../store/commissions.js';
import type { Store } from '../../store/store.js';
import type { Wording, WorkActions } from '../card-kind.js';
import { cardKind } from '../card-kind.js';
import { CANCEL, doubleCapOption, rowFor } from '../cards.js';
import type { EnactResult } from '../rulings.js';
import { type JudgedAttempt, unpassedEvidence } from '../unpassed-work.js';
import { neverStands, resumeWithWords } from '../words-on-work.js';

const MOVES = ['retry', 'double', 'revise', 'cancel'] as const;

/** The work that the rest wait for. `isRevisable` if a remark can send it to a model. */
const Dependency = z.object({ commission: z.string(), attempt: z.string(), isRevisable: z.boolean() });

/** Why the work has stopped, and what can be done about it. The functions below make one for each cause. */
export type StoppedWorkQuestion = Pick<Question, 'subject' | 'origin' | 'evidence'> &
  Wording<(typeof MOVES)[number]> & { dependency?: z.infer<typeof Dependency> };

export function dependencySubject(commission: string): string {
  return `dependency/${commission}`;
}

/** Work that has stopped, and waits for the author to say whether it goes on. */
export const workCard = cardKind({
  name: 'work',
  topic: 'work',
  payload: Dependency.partial(),
  moves: MOVES,
  ask: (
    store: Store,
    { dependency, ...stoppage }: StoppedWorkQuestion,
    waiting: readonly Commission[],
    noteFor: (commission: Commission) => string = ({ id }) => id,
  ) => ({
    ...stoppage,
    payload: { ...dependency },
    rows: waiting.map((commission) => rowFor(store, commission, noteFor(commission))),
    blocks: waiting.map(({ id }) => id),
  }),
  undo: { retry: 'restores', double: 'restores', cancel: 'restores', revise: 'restores' },
  rules: (card, { commission: dependency, isRevisable }) => ({
    rank: 300,
    standIn: card.subject.startsWith(dependencySubject(''))
      ? { never: 'it would run again other work than the card names' }
      : { mayChoose: ['retry'] },
    sendsBack: isRevisable && dependency ? dependency : null,
    rulingFor: neverStands,
    enact({ store, ruling, move, work }) {
      if (move === null) return resumeWithWords(store, card, ruling, work);
      if (move === 'revise' && dependency) return reviseDependency(store, card, dependency, work);
      return move === 'cancel' ? work.endWaiting() : work.resumeWaiting();
    },
  }),
});

function reviseDependency(store: Store, { blocks }: Card, id: string, work: WorkActions): EnactResult {
  const { did } = work.revise(id);
  for (const dependant of blocks)
    if (getCommission(store, dependant).state === 'waiting') setCommissionState(store, dependant, 'queued');
  return { did: `${did} What depends on it follows.` };
}

/** Work that Steward would give up on, unless the author wants it after all. */
export function heldBack(wording: Pick<Question, 'subject' | 'question' | 'why'>): StoppedWorkQuestion {
  return {
    ...wording,
    origin: 'dispatch',
    options: [
      { name: 'cancel', does: 'cancel it, and leave the item open' },
      { name: 'retry', does: 'put it back in line' },
    ],
    recommendation: 'cancel',
  };
}

export function workerLost({ id, title }: Commission, times: number): StoppedWorkQuestion {
  return {
    subject: `lost/${id}`,
    origin: 'worker',
    question: `Try “${clip(title, 100)}” again?`,
    why: `It has been cut off ${numberInWords(times)} times with no result, so the work itself may be the cause.`,
    options: [{ name: 'retry', does: 'give it one more attempt' }, CANCEL],
    recommendation: 'retry',
  };
}

export function interrupted({ id, title }: Commission, origin: 'budget' | 'worker', why: string): StoppedWorkQuestion {
  return {
    subject: `paused/${id}`,
    origin,
    question: `Go on with “${clip(title, 100)}”?`,
    why,
    options: [{ name: 'retry', does: 'go on from where it stopped' }, CANCEL],
    recommendation: 'retry',
  };
}

/** `limit` is what the brief does not fit in. */
export function briefTooLarge(
  { id, title, terms }: Commission,
  limit: 'window' | 'cap',
  cause: string,
): StoppedWorkQuestion {
  const isWindow = limit === 'window';
  const retry: CardOption<'retry'> = {
    name: 'retry',
    does: `try again, once you have ${isWindow ? 'raised the seat’s contextWindow, ' : ''}shortened the item or unpinned some rulings`,
  };
  return {
    subject: `room/${id}`,
    origin: 'budget',
    question: `${isWindow ? 'Make room for' : 'Raise the cap of'} “${clip(title, 100)}”?`,
    why: asSentence(cause),
    options: [...(isWindow ? [] : [doubleCapOption(terms)]), retry, CANCEL],
    recommendation: isWindow ? 'retry' : 'double',
  };
}

export function dependencyDidNotPass({ id, title, state }: Commission, dependants: number): StoppedWorkQuestion {
  const those = dependants === 1 ? 'commission that depends' : `${countInWords(dependants, 'commission')} that depend`;
  return {
    subject: dependencySubject(id),
    origin: 'dispatch',
    question: `Run “${clip(title, 100)}” again, for the ${those} on it?`,
    why: `${id} ${state === 'failed' ? 'failed' : `is ${state}`}, so there is nothing for the rest to start from.${state === 'unverified' ? ' If you merge it, they go on.' : ''}`,
    options: [
      { name: 'retry', does: `run ${id} again, and then what depends on it` },
      { name: 'cancel', does: 'cancel what depends on it, and leave the items open' },
    ],
    recommendation: state === 'unverified' ? 'retry' : 'cancel',
  };
}

/** The same question, with the cause and the change of the dependency's attempt. */
export function withVerdict(
  question: StoppedWorkQuestion,
  attempt: JudgedAttempt,
  hasModel: boolean,
): StoppedWorkQuestion {
  const reasons = attempt.verdict.reasons.map(({ message }) => message).join('; ');
  return {
    ...question,
    why: `${question.why} ${asSentence(reasons)}`,
    evidence: unpassedEvidence(attempt, attempt.number),
    options: hasModel ? [...question.options, REVISE] : question.options,
    dependency: { commission: attempt.order.commission, attempt: attempt.id, isRevisable: hasModel },
  };
}

export function dependenciesConflict({ id, title, after }: Commission, branch: string): StoppedWorkQuestion {
  return {
    subject: `conflict/${id}`,
    origin: 'dispatch',
    question: `Try again to start “${clip(title, 100)}”?`,
    why: `It must start from ${listOf([branch, ...after])} together, and git cannot merge them. Merge their branches into ${branch} yourself first.`,
    options: [
      { name: 'retry', does: 'try again, once you have merged them' },
      { name: 'cancel', does: 'cancel it and what depends on it, and leave the items open' },
    ],
    recommendation: 'retry',
  };
}
