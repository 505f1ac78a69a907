import { endpointOf } from '../core/config/seats.js';
import type { Commission } from '../core/records/commission.js';
import type { Assignment } from '../core/records/order.js';
import { clip } from '../core/text.js';
import { getItem } from '../store/items.js';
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
  const { checkpoint, failure, answers } = commission.sequel;
  const { id, ref, title, body } = getItem(store, commission.item);
  const { material, events } =
    commission.terms.kind === 'diagnosis' ? evidenceFor(store, commission) : { material: [], events: [] };
  return {
    ...{ seat: name, endpoint: endpointOf(seat), model, unprovenOk: seat.provenance === 'unproven-ok' },
    ...{ price, allowance, narrowed, percent, actsAt },
    material: [{ source: ref ?? id, text: clip(`${title}\n\n${body}`.trim(), ITEM_SHOWN) }, ...material],
    isRerun: commission.sequel.substituted !== null,
    ...{ events, checkpoint, failure, answers },
  };
}
