import { actionNamed } from '../../../core/config/actions.js';
import type { Config } from '../../../core/config/schema.js';
import { StewardError } from '../../../core/errors.js';
import type { CommissionAttempt } from '../../../core/records/attempt.js';
import type { Commission } from '../../../core/records/commission.js';
import type { Ruling, RulingChannel } from '../../../core/records/ruling.js';
import { clip } from '../../../core/text/text.js';
import { listOf } from '../../../core/text/words.js';
import { recordAnswer } from '../../../decisions/answer.js';
import { mergeSubject } from '../../../decisions/awaiting-merge.js';
import { withdrawCard } from '../../../decisions/cards.js';
import { orderActions } from '../../../decisions/kinds/action.js';
import { orderPush } from '../../../decisions/order-push.js';
import { type EnactResult, recordEnactment, writeRuling } from '../../../decisions/rulings.js';
import { standingAttemptOf } from '../../../decisions/standing-attempt.js';
import { openCardOn } from '../../../store/cards.js';
import { getCommission } from '../../../store/commissions.js';
import { isBeingMerged } from '../../../store/merges.js';
import { knownDestinations } from '../../../store/pushes.js';
import type { Store } from '../../../store/store.js';
import { nameOfBase } from '../../dispatch/base.js';
import { canBeOffered } from '../../merge/card.js';
import { publishActionFor, unpublishedDependencies, whyNeverPushed, whyNotScanned } from './push-offer.js';

export interface PublishFlags {
  force: boolean;
  unsigned: boolean;
}

/** Records that the author wants work published, as the answer to its card if one is open. Returns the ruling. */
export function requestPush(
  store: Store,
  config: Pick<Config, 'actions'>,
  id: string,
  flags: PublishFlags,
  channel: RulingChannel = 'cli',
): Ruling {
  return store.write(() => {
    const commission = getCommission(store, id);
    const { attempt, order } = planPush(store, config, commission, flags);

    const card = openCardOn(store, mergeSubject(attempt.id));
    const isOnCard = card?.options.some(({ name }) => name === 'publish');
    if (card && isOnCard && !flags.force && !flags.unsigned)
      return recordAnswer(store, card.id, { choice: 'publish', note: null, except: [], channel }).ruling;
    if (card) withdrawCard(store, card.id, 'you published it');
    const although = commission.state === 'unverified' ? ', although it is unverified' : '';
    const how = `${flags.force ? `, by force${although}` : ''}${flags.unsigned ? ', unsigned' : ''}`;
    const ruling = writeRuling(store, {
      text: `Publish ${id}, “${clip(commission.title, 100)}”${how}`,
      move: 'publish',
      choice: 'publish',
      items: [commission.item],
      warrant: 'author',
      channel,
    });
    recordEnactment(store, ruling, order(ruling));
    return ruling;
  });
}

type Order = (ruling: Ruling) => EnactResult;

/** What would be published, and how. It changes nothing, and throws if the work cannot be published. */
export function planPush(
  store: Store,
  config: Pick<Config, 'actions'>,
  commission: Commission,
  flags: PublishFlags,
): { attempt: CommissionAttempt; order: Order } {
  const attempt = publishableWork(store, commission, flags.force);
  const order = actionNamed(config, 'publish')
    ? actionOrder(store, config, commission, attempt)
    : pushOrder(store, commission, attempt, flags);
  return { attempt, order };
}

function actionOrder(
  store: Store,
  config: Pick<Config, 'actions'>,
  commission: Commission,
  attempt: CommissionAttempt,
): Order {
  const offer = publishActionFor(store, config, commission, attempt);
  if (offer) return (ruling) => orderActions(store, [offer], ruling);
  const unscanned = whyNotScanned(commission, attempt);
  if (unscanned) throw new StewardError('refused', `${commission.id} cannot be published: ${unscanned}.`);
  throw new StewardError('refused', 'Your constitution denies your publish action. See "steward constitution show".');
}

function pushOrder(store: Store, commission: Commission, attempt: CommissionAttempt, flags: PublishFlags): Order {
  const { id } = commission;
  const { base } = attempt.order;
  const destination = knownDestinations(store).find((known) => base.kind === 'git' && known.base === nameOfBase(base));
  if (!destination)
    throw new StewardError(
      'refused',
      `There is no remote to publish ${id} to. Add one with "git remote add origin ADDRESS", or merge it here.`,
    );
  const [first, ...others] = flags.force ? [] : unpublishedDependencies(store, commission);
  if (first)
    throw new StewardError(
      'refused',
      `${id} is built on ${listOf([first, ...others])}, which would go out with it. Publish that first, or add --force to send it all in one pull request.`,
    );
  const terms = { forced: flags.force, unsigned: flags.unsigned, destination };
  return (ruling) =>
    orderPush(store, { commission: id, attempt: attempt.id, ruling: ruling.id, clause: null, ...terms });
}

/** `--force` makes up for missing evidence. It never overrides evidence against the work. */
function publishableWork(store: Store, commission: Commission, force: boolean): CommissionAttempt {
  const { id, state, terms, origin } = commission;
  const attempt = standingAttemptOf(store, id);
  const reasons = attempt?.verdict?.reasons.map(({ message }) => message).join('; ');
  if (terms.kind !== 'change')
    throw new StewardError('usage', `${id} is of the kind ${terms.kind}, and only a change is published.`);
  if (origin === 'trial') throw new StewardError('usage', `${id} is a cell of a trial, which is not published.`);
  if (state === 'failed')
    throw new StewardError(
      'failed',
      `${id} failed its gate, so it is not published${force ? ', even by force' : ''}: ${reasons}.`,
    );
  if (state === 'merged' || isBeingMerged(store, id))
    throw new StewardError('refused', `${id} is merged here. Push your own branch with git.`);
  if (state !== 'passed' && state !== 'unverified')
    throw new StewardError('refused', `${id} is ${state}, so there is nothing to publish.`);
  if (!attempt || !canBeOffered(attempt))
    throw new StewardError('refused', `${id} has no finished change on a branch.`);
  const never = whyNeverPushed(store, commission, attempt);
  if (never) throw new StewardError('refused', `${id} is not published: ${never}.`);
  if (state === 'passed' || force) return attempt;
  throw new StewardError(
    'refused',
    `${id} is unverified: ${reasons}. Read "steward commission diff ${id}", and add --force to publish it all the same.`,
  );
}
