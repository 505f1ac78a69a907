import type { Config } from '../core/config/schema.js';
import { isForCommission } from '../core/records/attempt.js';
import type { Commission } from '../core/records/commission.js';
import type { CommissionOrder } from '../core/records/order.js';
import { ALWAYS_PROTECTED, type Workspace } from '../core/workspace.js';
import { cancelCommission } from '../decisions/work.js';
import { attemptsInFlight, attemptsOf, insertAttempt } from '../store/attempts.js';
import { getCommission, queuedCommissions, setCommissionState } from '../store/commissions.js';
import { record } from '../store/events.js';
import { haltedAt } from '../store/halt.js';
import { getItem } from '../store/items.js';
import type { Store } from '../store/store.js';
import { type Base, combine, currentBase } from './base.js';
import { candidatesBefore, dependenciesPassed, holdConflicted } from './dependencies.js';
import type { Tenure } from './lease.js';
import type { Scope } from './remit.js';

function commissionsInFlight(store: Store): string[] {
  return attemptsInFlight(store)
    .filter(isForCommission)
    .map(({ order }) => order.commission);
}

/** What could be started now if there were room, in the order that it would be. */
export function readyCommissions(store: Store, scope: Scope): Commission[] {
  if (scope === 'none' || haltedAt(store) !== null) return [];
  const queued = queuedCommissions(store).filter(({ urgent }) => urgent || scope === 'all');
  // One that was cancelled and retried waits until its earlier worker has let go.
  const busy = queued.length > 0 ? commissionsInFlight(store) : [];
  return queued.filter((commission) => !busy.includes(commission.id) && dependenciesPassed(store, commission));
}

/** Writes an attempt for each commission that there is room for. The row comes first; sending it is a later step. */
export async function dispatchCommissions(
  { store, generation }: Tenure,
  workspace: Workspace,
  config: Pick<Config, 'checkout' | 'sandbox'>,
  scope: Scope,
  capacity: number,
): Promise<void> {
  let tip: Base | undefined;
  for (const commission of readyCommissions(store, scope)) {
    if (commissionsInFlight(store).length >= capacity) return;
    tip ??= await currentBase(workspace.root);
    const base = await baseFor(store, workspace, commission, tip);
    const obstacle = obstacleTo(store, commission, tip);
    const branch = tip.kind === 'git' ? tip.branch : '';

    store.write(() => {
      // The author may have spoken while git was at work.
      if (getCommission(store, commission.id).state !== 'queued' || haltedAt(store) !== null) return;
      if (obstacle) return cancelCommission(store, commission.id, obstacle);
      if (!base) return holdConflicted(store, commission, branch);
      const number = attemptsOf(store, commission.id).length + 1;
      const order = orderFor(commission, number, base, config, store.clock.now());
      insertAttempt(store, order, number, generation);
      setCommissionState(store, commission.id, 'running');
      record(store, { type: 'attempt.queued', attempt: order.attempt });
    });
  }
}

export function orderFor(
  { id, item, title, terms }: Pick<Commission, 'id' | 'item' | 'title' | 'terms'>,
  number: number,
  base: Base,
  { checkout, sandbox }: Pick<Config, 'checkout' | 'sandbox'>,
  at: number,
): CommissionOrder {
  return {
    for: 'commission',
    attempt: `${id}.${number}`,
    commission: id,
    item,
    title,
    terms,
    base,
    sandbox,
    link: checkout.link,
    setup: checkout.setup ?? null,
    protect: [...ALWAYS_PROTECTED, ...checkout.protect],
    tests: checkout.tests,
    at,
  };
}

/** Null if its dependencies' work conflicts. */
async function baseFor(store: Store, workspace: Workspace, commission: Commission, tip: Base): Promise<Base | null> {
  const candidates = candidatesBefore(store, commission);
  if (tip.kind !== 'git' || candidates.length === 0) return tip;
  const commit = await combine(workspace, tip.commit, candidates, store.clock.now());
  return commit === null ? null : { ...tip, commit };
}

export function obstacleTo(store: Store, { item, terms }: Commission, base: Base): string | null {
  const { state } = getItem(store, item);
  if (state !== 'open') return `its item, ${item}, was ${state === 'done' ? 'closed' : state} before it could start`;
  return terms.kind === 'change' && base.kind !== 'git'
    ? 'a change needs git, and the workspace no longer has it'
    : null;
}
