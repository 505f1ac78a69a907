import { isDeepStrictEqual } from 'node:util';
import { firstObstacle } from '../../constitution/admit.js';
import { actionNamed } from '../../core/config/actions.js';
import type { Config } from '../../core/config/schema.js';
import type { Offer } from '../../core/records/action.js';
import type { Effect } from '../../core/records/effect.js';
import type { Item } from '../../core/records/item.js';
import { NOBODY } from '../../core/records/rule.js';
import { openCard, withdrawCard } from '../../decisions/cards.js';
import { actionCard } from '../../decisions/kinds/action.js';
import { rulesInForce } from '../../decisions/rules.js';
import { configuredSource } from '../../registry/sources/list.js';
import { cardsFrom, openCards } from '../../store/cards.js';
import { itemsDifferingFromSource } from '../../store/items.js';
import { rulingOn } from '../../store/rulings.js';
import type { Store } from '../../store/store.js';

/** A person will not read more rows than this before they tap. */
const ROWS_PER_CARD = 50;

export function whyDenied(store: Store, effects: readonly Effect[]): string | null {
  return firstObstacle(rulesInForce(store), NOBODY, effects, 'tapped')?.why ?? null;
}

/** Null if there is no such action, or the constitution denies it. */
export function offerOf(
  store: Store,
  config: Pick<Config, 'actions'>,
  action: string,
  item: Item,
  target: string,
  values: Offer['env'] = {},
): Offer | null {
  const defined = actionNamed(config, action);
  if (!defined || whyDenied(store, defined.effects)) return null;
  const { run, undo = 'you have not said how', effects, timeout: timeoutMs } = defined;
  const env = { STEWARD_ITEM: item.id, STEWARD_REF: item.ref ?? '', STEWARD_TITLE: item.title, ...values };
  return { action, run, undo, effects, timeoutMs, item: item.id, target, env };
}

/** Offers a source's `onClose` action for the items that are done here and still open there. Each closing is offered once. */
export function offerOnClose(store: Store, root: string, config: Pick<Config, 'actions' | 'sources'>): void {
  const due = new Map<string, { item: Item; offer: Offer }>();
  for (const source of config.sources ?? []) {
    const { onClose } = source;
    if (!onClose) continue;
    const closedHere = itemsDifferingFromSource(store, configuredSource(root, source).path).filter(
      ({ state, sourceState }) => state === 'done' && sourceState !== 'dropped',
    );
    for (const item of closedHere) {
      // A tracker's id that begins with a dash would be read as a flag.
      if (item.ref?.startsWith('-')) continue;
      const offer = offerOf(store, config, onClose, item, item.ref ?? item.id);
      if (offer) due.set(item.id, { item, offer });
    }
  }

  const offered = new Set<string>();
  for (const card of due.size > 0 ? cardsFrom(store, 'action') : openCards(store)) {
    const offers = actionCard.payloadOf(card)?.offers;
    if (!offers || card.state === 'withdrawn') continue;
    if (card.state === 'open' && !offers.every((offer) => isDeepStrictEqual(offer, due.get(offer.item)?.offer))) {
      withdrawCard(store, card.id, 'what it offers has changed');
      continue;
    }
    const decidedAt =
      card.state === 'open' ? Number.POSITIVE_INFINITY : (rulingOn(store, card.id)?.at ?? card.openedAt);
    for (const { item } of offers) if ((due.get(item)?.item.movedAt ?? 0) <= decidedAt) offered.add(item);
  }

  for (const action of new Set([...due.values()].map(({ offer }) => offer.action))) {
    const unoffered = [...due.values()].filter(({ offer }) => offer.action === action && !offered.has(offer.item));
    for (let from = 0; from < unoffered.length; from += ROWS_PER_CARD) {
      const batch = unoffered.slice(from, from + ROWS_PER_CARD);
      const rows = batch.map(({ item: { id, ref, title, source } }) => ({
        item: id,
        ref,
        title,
        note: `done here, and open in ${source}`,
      }));
      const offers = batch.map(({ offer }) => offer);
      openCard(store, actionCard.ask(action, offers, rows));
    }
  }
}
