import { admit } from '../constitution/admit.js';
import type { Commission } from '../core/records/commission.js';
import type { Assignment } from '../core/records/order.js';
import type { LoopEnding } from '../core/records/receipt.js';
import type { Act } from '../core/records/rule.js';
import { clip } from '../core/text.js';
import { ask } from '../decisions/ask.js';
import { rowFor } from '../decisions/cards.js';
import { askForEffect } from '../decisions/effects.js';
import { rulesInForce } from '../decisions/law.js';
import { requeueCommission, resumeWith } from '../decisions/work.js';
import type { Store } from '../store/store.js';

/** Puts a model's question to the author, or sends the work on at once if it has been decided meanwhile. Returns which. */
export function relay(
  store: Store,
  commission: Commission,
  { model, actor }: Assignment,
  ending: Extract<LoopEnding, { kind: 'asked' | 'needs' }>,
): string {
  const { id, title, sequel } = commission;
  if (ending.kind === 'needs') {
    const act: Act = { ...actor, effect: ending.effect, host: ending.host, how: 'sought' };
    const { decision, why } = admit(rulesInForce(store), act);
    if (decision === 'ask')
      return `it needs ${act.effect}, and ${askForEffect(store, act, commission, ending.what)} asks you`;
    requeueCommission(store, id);
    return `it goes on, since ${why}`;
  }

  const { question, options, topic, reopens } = ending;
  const asked = ask(store, {
    ...{ question, options, topic, reopens, about: actor.job ?? actor.item, origin: 'worker' },
    why: `${model} asks this, in its own words, about “${clip(title, 100)}”. Any answer of yours goes to its next attempt.`,
    evidence: sequel.checkpoint === null ? [] : [['Its notes', clip(sequel.checkpoint, 600)]],
    rows: [rowFor(store, commission, id)],
    blocks: [id],
  });
  if ('card' in asked) return `it has a question for you, on ${asked.card}`;
  resumeWith(store, commission, question, asked.ruling);
  return `its question was answered from ${asked.ruling.id}`;
}
