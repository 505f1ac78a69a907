import type { Config } from '../core/config/schema.js';
import type { Store } from '../store/store.js';
import { offerOnClose } from './actions/offer.js';
import { reapActions } from './actions/run.js';
import { offerMerges } from './merge/card.js';

/** Makes the cards that offer merges and actions agree with the record. It can be repeated, and from any process. */
export function renewOffers(store: Store, root: string, config: Pick<Config, 'actions' | 'sources'>): void {
  store.write(() => {
    reapActions(store);
    offerMerges(store, config);
    offerOnClose(store, root, config);
  });
}
