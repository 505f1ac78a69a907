import type { Config } from '../../core/config/schema.js';
import { cancelCommission } from '../../decisions/work.js';
import { commissionsIn } from '../../store/commissions.js';
import { getItem } from '../../store/items.js';
import type { Store } from '../../store/store.js';
import { offerRevisions } from '../forge/follow/offer-revisions.js';
import { offerMerges } from '../merge/card.js';
import { withdrawCardsOfClosedItems } from '../outcomes/verdict-card.js';
import { advancePlans } from '../plans/advance.js';
import { offerOnClose } from './offer.js';
import { reapDeadActions } from './run.js';

/** Updates the cards that offer merges, plans and actions to match the store. Any process can safely repeat it. */
export function refreshOffers(store: Store, root: string, config: Config): void {
  store.write(() => {
    // Work on an item that has been closed or dropped would be cancelled at dispatch, so its question needs no answer.
    for (const { id, item } of commissionsIn(store, ['waiting'])) {
      const { state } = getItem(store, item);
      if (state === 'done' || state === 'dropped')
        cancelCommission(store, id, `its item, ${item}, was ${state === 'done' ? 'closed' : state}`);
    }
    withdrawCardsOfClosedItems(store);
    reapDeadActions(store);
    offerMerges(store, config);
    offerRevisions(store, config);
    // A plan goes by its steps' merge cards, and can close an item that has an `onClose` action.
    advancePlans(store);
    offerOnClose(store, root, config);
  });
}
