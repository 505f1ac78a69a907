import { endpointOf } from '../core/config/seats.js';
import type { Commission } from '../core/records/commission.js';
import type { Assignment } from '../core/records/order.js';
import { clip } from '../core/text.js';
import { actorOf } from '../decisions/effects.js';
import { lawInWords, rulesInForce } from '../decisions/law.js';
import { getItem } from '../store/items.js';
import { getRuling } from '../store/rulings.js';
import type { Store } from '../store/store.js';
import type { Admitted } from './budget/admission.js';
import { evidenceFor } from './diagnosis.js';

const ITEM_SHOWN = 32_000;

/** What a model is given beside its brief, and on what terms with its seat. */
export function assignmentFor(
  store: Store,
  commission: Commission,
  { seat, standing, allowance, narrowed }: Admitted,
): Assignment {
  const { name, model, price, percent, actsAt } = standing;
  const { checkpoint, failure } = commission.sequel;
  const answers = commission.sequel.answers.filter(({ ruling }) => getRuling(store, ruling).end === null);
  const { id, ref, title, body } = getItem(store, commission.item);
  const { material, events } =
    commission.terms.kind === 'diagnosis' ? evidenceFor(store, commission) : { material: [], events: [] };
  const { clauses, rulings } = lawInWords(store);
  // A stand-in's answer is handed over by the holder, which notes who was given it, in case of a veto.
  const isHandedOver = (ruling: string): boolean =>
    getRuling(store, ruling).warrant === 'stand-in' && !answers.some((given) => given.ruling === ruling);
  return {
    ...{ actor: actorOf(store, commission), rules: rulesInForce(store), clauses },
    rulings: rulings.map((ruling) => (isHandedOver(ruling.id) ? { ...ruling, settles: [] } : ruling)),
    ...{ seat: name, endpoint: endpointOf(seat), model, unprovenOk: seat.provenance === 'unproven-ok' },
    ...{ price, allowance, narrowed, percent, actsAt },
    material: [{ source: ref ?? id, text: clip(`${title}\n\n${body}`.trim(), ITEM_SHOWN) }, ...material],
    isRerun: commission.sequel.substituted !== null,
    ...{ events, checkpoint, failure, answers },
  };
}
