import { endpointOf } from '../../core/config/seats.js';
import type { CarryOver, Commission } from '../../core/records/commission.js';
import type { Assignment } from '../../core/records/order.js';
import { actorOf } from '../../decisions/effects.js';
import { rulesInForce } from '../../decisions/rules.js';
import type { Concern } from '../../decisions/rules-for-prompt.js';
import { rulesForPrompt } from '../../decisions/rules-for-prompt.js';
import { sayLaw } from '../../models/prompt.js';
import { getItem } from '../../store/items.js';
import { getRuling } from '../../store/rulings.js';
import type { Store } from '../../store/store.js';
import type { Admitted } from '../budget/admission.js';
import { evidenceFor } from '../night/diagnosis.js';

type Bundle = Pick<Assignment, 'material' | 'events'> & Pick<CarryOver, 'answers' | 'checkpoint' | 'failure'>;

/** What a model must be told of a commission, beside the brief and the law. A trial's item would tell it of the trial. */
function bundleFor(store: Store, commission: Commission): Bundle {
  const { checkpoint, failure, answers } = commission.carryOver;
  const { id, ref, title, body } = getItem(store, commission.item);
  const { material, events } =
    commission.terms.kind === 'diagnosis' ? evidenceFor(store, commission) : { material: [], events: [] };
  const item = commission.origin === 'trial' ? [] : [{ source: ref ?? id, text: `${title}\n\n${body}`.trim() }];
  return {
    material: [...item, ...material],
    events,
    checkpoint,
    failure,
    answers: answers.filter(({ ruling }) => getRuling(store, ruling).end === null),
  };
}

function concernOf({ item, title, terms, origin }: Commission): Concern {
  return { items: [item], text: origin === 'trial' ? '' : `${title} ${terms.brief}` };
}

/** The bytes that every request of an attempt must hold whole. */
export function burdenOf(store: Store, commission: Commission): Record<'brief' | 'law' | 'history', number> {
  const { material, answers, checkpoint, failure } = bundleFor(store, commission);
  const bytes = (...texts: (string | null | undefined)[]): number => Buffer.byteLength(texts.join(''));
  return {
    brief: bytes(commission.terms.brief, material.map(({ text }) => text).join('')),
    law: bytes(sayLaw({ ...rulesForPrompt(store, concernOf(commission), 0), rulingsWithheld: 0 })),
    history: bytes(...answers.map(({ question, answer }) => question + answer), checkpoint, failure?.printed?.output),
  };
}

/** What a model is given beside its brief, and on what terms with its seat. `spare` is the bytes left for rulings that do not bind it. */
export function assignmentFor(
  store: Store,
  commission: Commission,
  { seat, standing, allowance, narrowed }: Admitted,
  spare: number,
): Assignment {
  const { name, model, price, percent, actsAt } = standing;
  const { chapters, retrieved, substituted } = commission.carryOver;
  const [bundle, law] = [bundleFor(store, commission), rulesForPrompt(store, concernOf(commission), spare)];
  // A stand-in's answer is handed over by the holder, which notes who was given it, in case of a veto.
  const isHandedOver = (ruling: string): boolean =>
    getRuling(store, ruling).warrant === 'stand-in' && !bundle.answers.some((given) => given.ruling === ruling);
  return {
    ...bundle,
    ...law,
    chapters,
    retrieved,
    actor: actorOf(store, commission),
    rules: rulesInForce(store),
    rulings: law.rulings.map((ruling) => (isHandedOver(ruling.id) ? { ...ruling, settles: [] } : ruling)),
    seat: name,
    endpoint: endpointOf(seat),
    model,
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
