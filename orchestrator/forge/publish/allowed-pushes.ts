import type { Config } from '../../../core/config/schema.js';
import { withdrawCard } from '../../../decisions/cards.js';
import { actorOf } from '../../../decisions/effects.js';
import { MergePayload } from '../../../decisions/kinds/merge.js';
import { clauseAllowingPublishing, publishingRules } from '../../../decisions/publish-authority.js';
import { rulesInForce } from '../../../decisions/rules.js';
import { haltedAt } from '../../../store/halt.js';
import { insertPush, isBeingPushed } from '../../../store/pushes.js';
import type { LeasedStore } from '../../../store/store.js';
import { undecidedChanges } from '../../merge/card.js';
import { unpublishedDependencies } from './push-offer.js';

/**
 * Orders a push for the passed work that a clause allows to be published. Work that needs the author's eye stays on its
 * card: it has a caution, it would take unpublished work with it, or its last push was refused.
 */
export function orderAllowedPushes(store: LeasedStore, config: Pick<Config, 'actions'>): void {
  if (publishingRules(rulesInForce(store)).length === 0) return;
  store.write(() => {
    const rules = rulesInForce(store);
    for (const { commission, last, question } of haltedAt(store) === null ? undecidedChanges(store, config) : []) {
      const clause = clauseAllowingPublishing(rules, actorOf(store, commission));
      const offer = question && MergePayload.parse(question.payload);
      if (!clause || commission.state !== 'passed' || !offer?.push || isBeingPushed(store, commission.id)) continue;
      const { attempt, cautions, push } = offer;
      if (cautions.length > 0 || push.fault || unpublishedDependencies(store, commission).length > 0) continue;
      if (last?.state === 'open') withdrawCard(store, last.id, `it is published under the clause "${clause}"`);
      const terms = { forced: false, unsigned: false, destination: push.destination };
      insertPush(store, { commission: commission.id, attempt, ruling: null, clause, ...terms });
    }
  });
}
