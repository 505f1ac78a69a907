import { admit } from '../../constitution/admit.js';
import { EVIDENCE_LABELS, type Question } from '../../core/records/card.js';
import type { CarryOver, Commission } from '../../core/records/commission.js';
import type { Assignment } from '../../core/records/order.js';
import type { LoopEnding } from '../../core/records/receipt.js';
import type { Act } from '../../core/records/rule.js';
import { isReplaying, labelIfReplayed } from '../../core/records/tape.js';
import { clip } from '../../core/text/text.js';
import { ask } from '../../decisions/ask.js';
import { rowFor } from '../../decisions/cards.js';
import { askForEffect } from '../../decisions/effects.js';
import { rulesInForce } from '../../decisions/rules.js';
import { requeueCommission, resumeWith } from '../../decisions/work.js';
import type { Store } from '../../store/store.js';
import { holdForAuthor } from '../dispatch/hold.js';

/**
 * Passes a model's question to the author, or resumes the work at once if the question has been decided meanwhile.
 * Returns a phrase that says which.
 */
export function relayQuestion(
  store: Store,
  commission: Commission,
  assignment: Assignment,
  ending: Extract<LoopEnding, { kind: 'asked' | 'needs' }>,
): string {
  const { id, title, carryOver } = commission;
  const { actor, endpoint } = assignment;
  const model = labelIfReplayed(assignment.model, isReplaying(endpoint));
  if (ending.kind === 'needs') {
    const act: Act = { ...actor, effect: ending.effect, host: ending.host, how: 'sought' };
    const { decision, why } = admit(rulesInForce(store), act);
    if (decision === 'ask') {
      const card = askForEffect(store, act, commission, ending.what);
      return `it needs ${act.effect}, and ${card} asks you`;
    }
    requeueCommission(store, id);
    return `it goes on, since ${why}`;
  }

  const { question, options, topic, reopens } = ending;
  const asked = ask(store, {
    // The two sides of a blind audit must not share a card, because its answer may repeat what one of them found.
    question: commission.terms.blindWith ? `For ${id}: ${question}` : question,
    options,
    topic: commission.terms.blindWith ? null : topic,
    reopens,
    about: actor.job ?? actor.item,
    origin: 'worker',
    why: `${model} asks this, in its own words, about “${clip(title, 100)}”. Any answer of yours goes to its next attempt.`,
    evidence: evidenceFor(carryOver),
    rows: [rowFor(store, commission, id)],
    blocks: [id],
  });
  if ('card' in asked) return `it has a question for you, on ${asked.card}`;
  // Nothing stops an agent from asking what its brief already answers, and each round would cost money.
  if (carryOver.answers.some(({ ruling }) => ruling === asked.ruling.id)) {
    holdForAuthor(store, [commission], {
      subject: `circling/${id}`,
      question: `Give up on “${clip(title, 100)}”?`,
      why: `${model} was given ${asked.ruling.id} as its answer, and asked the same again: ${clip(question, 300)}`,
    });
    return `it asked again what ${asked.ruling.id} has answered`;
  }
  resumeWith(store, commission, question, asked.ruling);
  return `its question was answered from ${asked.ruling.id}`;
}

/** A question that is asked in a repair is often about an objection, which the author has not seen yet. */
function evidenceFor({ review, checkpoint }: CarryOver): Question['evidence'] {
  const evidence: Question['evidence'] = [];
  for (const { problem } of review?.objections ?? []) evidence.push([EVIDENCE_LABELS.objection, problem]);
  if (checkpoint !== null) evidence.push(['Its notes', clip(checkpoint, 600)]);
  return evidence;
}
