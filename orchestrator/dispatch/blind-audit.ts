import type { SeatSettings } from '../../core/config/seats.js';
import { StewardError } from '../../core/errors.js';
import { fullPath } from '../../core/paths.js';
import type { Commission, Terms } from '../../core/records/commission.js';
import type { Assignment, CommissionOrder } from '../../core/records/order.js';
import { accountIn } from '../../core/records/receipt.js';
import { attemptsOf } from '../../store/attempts.js';
import { getCommission, setTerms } from '../../store/commissions.js';
import type { Store } from '../../store/store.js';
import { addCommission, type CommissionOptions } from './add-commission.js';
import type { Base } from './base.js';

/** Returns the two seats, unless an audit on them could not be kept blind. */
export function blindSeatsOf(
  names: readonly string[],
  { seats }: SeatSettings,
  root: string,
  base: Base,
): [string, string] {
  const [first, second, ...rest] = new Set(names);
  if (!first || !second || rest.length > 0 || names.length > 2)
    throw new StewardError('usage', '--blind takes two different seats, as in --blind main,second.');
  if (base.kind !== 'git')
    throw new StewardError(
      'usage',
      'A blind audit needs a git repository with at least one commit, so that both seats read the same files.',
    );
  const [home, otherHome] = [first, second].map((name) => seats[name]?.home);
  if (home && otherHome && fullPath(root, home) === fullPath(root, otherHome))
    throw new StewardError(
      'usage',
      `The seats ${first} and ${second} have the same home, where each could read the other’s session. Choose another seat.`,
    );
  return [first, second];
}

/** Records one commission for each seat, on the same item. */
export function addBlindAudit(
  store: Store,
  options: CommissionOptions,
  terms: Terms,
  seats: readonly [string, string],
): [Commission, Commission] {
  return store.write(() => {
    const first = addCommission(store, options, { ...terms, seat: seats[0] });
    const secondTerms = { ...terms, seat: seats[1], blindWith: first.id };
    const second = addCommission(store, { ...options, item: first.item }, secondTerms);
    setTerms(store, first.id, { ...first.terms, blindWith: second.id });
    return [getCommission(store, first.id), second];
  });
}

/**
 * Gives every attempt of a blind audit, and its reviewer, only what the audit's first attempt was given. A commit, note
 * or ruling from after that could repeat what one side has found.
 */
export function keptBlind(store: Store, order: CommissionOrder): CommissionOrder {
  const { blindWith } = order.terms;
  if (!blindWith) return order;
  const first = (attemptsOf(store, order.commission)[0] ?? attemptsOf(store, blindWith)[0])?.order ?? order;
  const asAtFirst = (assignment: Assignment): Assignment => {
    const { material, notes, withheld, rulings } = first.assignment ?? assignment;
    const kept = assignment.rulings.filter(({ id }) => rulings.some((given) => given.id === id));
    return { ...assignment, material, notes, withheld, rulings: kept, rulingsWithheld: 0 };
  };
  return {
    ...order,
    base: first.base,
    blind: true,
    assignment: order.assignment && asAtFirst(order.assignment),
    ...(order.reviewer && { reviewer: asAtFirst(order.reviewer) }),
  };
}

/** Whether the item is finished when this commission passes. The item of a blind audit needs both sides. */
export function closesItsItem(store: Store, { ownsItem, terms }: Commission): boolean {
  if (!terms.blindWith) return ownsItem;
  const other = getCommission(store, terms.blindWith);
  const { outcome } = accountIn(attemptsOf(store, other.id).at(-1)?.outcome?.receipts ?? []);
  return (ownsItem || other.ownsItem) && other.state === 'passed' && outcome !== 'partial';
}
