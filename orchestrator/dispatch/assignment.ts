import type { Config } from '../../core/config/schema.js';
import { endpointOf, servedAsFor } from '../../core/config/seats.js';
import type { Commission } from '../../core/records/commission.js';
import type { Assignment } from '../../core/records/order.js';
import { isAssistOn } from '../../decisions/assists.js';
import { actorOf } from '../../decisions/effects.js';
import { rulesInForce } from '../../decisions/rules.js';
import type { PromptSubject } from '../../decisions/rules-for-prompt.js';
import { rulesForPrompt } from '../../decisions/rules-for-prompt.js';
import { sayRules } from '../../models/prompt.js';
import { getRuling } from '../../store/rulings.js';
import type { Store } from '../../store/store.js';
import type { Admitted } from '../budget/admission.js';
import { itemWithParents } from '../plans/material.js';
import { requiredBackground, wholeBackground } from './background.js';
import type { Base } from './base.js';
import { trackerPaths } from './trackers.js';

function promptSubjectOf(store: Store, { item, title, terms, origin }: Commission): PromptSubject {
  return { items: itemWithParents(store, item), text: origin === 'trial' ? '' : `${title} ${terms.brief}` };
}

/** The sizes, in bytes, of the parts that every request of an attempt must include in full. */
export function requiredBytesOf(
  store: Store,
  config: Config,
  commission: Commission,
): Record<'brief' | 'rules' | 'history', number> {
  const background = requiredBackground(store, config, commission);
  const { material, answers, checkpoint, failure, remarks = [], earlierReport } = background;
  const bytes = (...texts: (string | null | undefined)[]): number => Buffer.byteLength(texts.join(''));
  return {
    brief: bytes(commission.terms.brief, ...remarks, material.map(({ text }) => text).join('')),
    rules: bytes(sayRules({ ...rulesForPrompt(store, promptSubjectOf(store, commission), 0), rulingsWithheld: 0 })),
    history: bytes(
      ...answers.map(({ question, answer }) => question + answer),
      checkpoint,
      failure?.printed?.output,
      earlierReport,
    ),
  };
}

/**
 * What a model is given besides its brief, and the limits on its use of the seat. `spareBytes` is the room left for
 * the item's notes, comments and linked items, and for rulings that do not bind the work.
 */
export function assignmentFor(
  store: Store,
  config: Config,
  commission: Commission,
  base: Base,
  { seat, usage, allowance, narrowed }: Admitted,
  spareBytes: number,
): Assignment {
  const { name, model, price, percent, actsAt } = usage;
  const { chapters, retrieved, substituted } = commission.carryOver;
  const { background, bytesLeft } = wholeBackground(store, config, commission, { seat: name, model }, spareBytes);
  const promptRules = rulesForPrompt(store, promptSubjectOf(store, commission), bytesLeft);
  const recallsAll = isAssistOn(store, config, 'recall');
  // Only the lease holder may pass on a stand-in's answer. It records who got the answer, in case of a veto.
  const mustComeFromHolder = (ruling: string): boolean =>
    getRuling(store, ruling).warrant === 'stand-in' && !background.answers.some((given) => given.ruling === ruling);
  return {
    ...background,
    ...promptRules,
    chapters,
    retrieved,
    recallsAll,
    // With git, the author chose what to commit. Without it, the whole folder is copied.
    leftOut: base.kind === 'folder' && !recallsAll ? trackerPaths(store, config) : [],
    actor: actorOf(store, commission),
    rules: rulesInForce(store),
    rulings: promptRules.rulings.map((ruling) => (mustComeFromHolder(ruling.id) ? { ...ruling, settles: [] } : ruling)),
    seat: name,
    endpoint: endpointOf(seat),
    model,
    servedAs: servedAsFor(seat, model),
    unprovenOk: seat.provenance === 'unproven-ok',
    price,
    allowance,
    narrowed,
    percent,
    actsAt,
    stopAt: seat.stopAt ?? 100,
    window: seat.contextWindow,
    isRerun: substituted !== null,
  };
}
