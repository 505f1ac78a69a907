import type { Config } from '../../core/config/schema.js';
import type { SeatSettings } from '../../core/config/seats.js';
import { commitOf } from '../../core/git/git.js';
import { isForCommission } from '../../core/records/attempt.js';
import type { Commission } from '../../core/records/commission.js';
import type { CommissionOrder } from '../../core/records/order.js';
import { ALWAYS_PROTECTED, type Workspace } from '../../core/workspace.js';
import { forbidsInForce } from '../../decisions/rules.js';
import { cancelCommission } from '../../decisions/work.js';
import { attemptsInFlight, attemptsOf, getAttempt, insertAttempt } from '../../store/attempts.js';
import { reserve } from '../../store/charges.js';
import { getCommission, queuedCommissions, setCommissionState } from '../../store/commissions.js';
import { record } from '../../store/events.js';
import { haltedAt } from '../../store/halt.js';
import { isHandingOff } from '../../store/handoffs.js';
import { getItem } from '../../store/items.js';
import type { Store } from '../../store/store.js';
import { trialOfCell } from '../../store/trials.js';
import { whyNoSeat } from '../budget/admission.js';
import { seatForSpare } from '../budget/pace.js';
import type { HeldLease } from '../runtime/lease.js';
import { placeByRecord } from '../trials/record.js';
import { whyReadOnly } from './add-commission.js';
import { admitCommission } from './admit.js';
import { assignmentFor } from './assignment.js';
import { type Base, combine, currentBase } from './base.js';
import { roomLeft } from './brief-size.js';
import { scriptsBehind } from './check-scripts.js';
import { candidatesBefore, dependenciesPassed, holdConflicted } from './dependencies.js';
import type { Scope } from './scope.js';
import { isWithin } from './scope.js';

function commissionsInFlight(store: Store): string[] {
  return attemptsInFlight(store)
    .filter(isForCommission)
    .map(({ order }) => order.commission);
}

/** What is in line, within `scope`, and waits for no other commission. */
function inLine(store: Store, scope: Scope): Commission[] {
  if (scope === 'none' || haltedAt(store) !== null) return [];
  const queued = queuedCommissions(store).filter((commission) => isWithin(scope, commission));
  // One that was cancelled and retried waits until its earlier worker has let go.
  const busy = queued.length > 0 ? commissionsInFlight(store) : [];
  return queued.filter((commission) => !busy.includes(commission.id) && dependenciesPassed(store, commission));
}

/** Why a commission must wait for a seat's reset or its mending, if it must. It remembers what it has looked up. */
export function seatWaits(store: Store, settings: SeatSettings): (commission: Commission) => string | null {
  const known = new Map<string, string | null>();
  return ({ terms }) => {
    const key = JSON.stringify([terms.seat, terms.model, terms.alternatives]);
    if (terms.brief !== null && !known.has(key)) {
      const placement = whyNoSeat(settings, terms) ? null : placeByRecord(store, settings, terms);
      known.set(key, placement?.kind === 'held' ? placement.cause : null);
    }
    return terms.brief === null ? null : (known.get(key) ?? null);
  };
}

/** What could be started now or shortly if there were room, in the order that it would be. */
export function readyCommissions(store: Store, settings: SeatSettings, scope: Scope): Commission[] {
  const waits = seatWaits(store, settings);
  return inLine(store, scope).filter(
    (commission) =>
      waits(commission) === null && (!commission.spare || seatForSpare(store, settings, commission.terms) !== null),
  );
}

/** Writes an attempt for each commission that there is room for. The row comes first; sending it is a later step. */
export async function dispatchCommissions(
  lease: HeldLease,
  workspace: Workspace,
  config: Config,
  scope: Scope,
  capacity: number,
): Promise<void> {
  const { store } = lease;
  let tip: Base | undefined;
  for (const commission of isHandingOff(store) ? [] : readyCommissions(store, config, scope)) {
    const { id, terms } = commission;
    const place = (): ReturnType<typeof placeByRecord> | null => {
      // Each piece of spare work that is sent takes the seat nearer to its pace.
      const seat = commission.spare ? seatForSpare(store, config, terms) : terms.seat;
      if (commission.spare && seat === null) return { kind: 'soon' };
      return terms.brief === null || whyNoSeat(config, terms) ? null : placeByRecord(store, config, { ...terms, seat });
    };
    if (commissionsInFlight(store).length >= capacity) return;
    if ((place()?.kind ?? 'now') !== 'now') continue;
    tip ??= await currentBase(workspace.root);
    const start = await startOf(store, workspace, commission, tip);
    const tests = [
      ...config.checkout.tests,
      ...(start ? await scriptsBehind(workspace.root, start.base, terms.checks) : []),
    ];
    const obstacle = obstacleTo(store, config, commission, tip);
    const branch = tip.kind === 'git' ? tip.branch : '';

    store.write(() => {
      // The author may have spoken while git was at work.
      if (getCommission(store, id).state !== 'queued' || haltedAt(store) !== null || isHandingOff(store)) return;
      if (obstacle) return cancelCommission(store, id, obstacle);
      if (!admitCommission(store, getCommission(store, id))) return;
      if (!start) return holdConflicted(store, commission, branch);
      const placement = place();
      if (placement && placement.kind !== 'now') return;

      const spare = placement ? roomLeft(store, getCommission(store, id), placement) : 0;
      if (spare === null) return;
      const number = attemptsOf(store, id).length + 1;
      const assignment = placement && assignmentFor(store, getCommission(store, id), placement, spare);
      const order = {
        ...orderFor(commission, number, start.base, config, store.clock.now()),
        ...start,
        assignment,
        submission: commission.carryOver.submission,
        tests,
        forbids: forbidsInForce(store),
      };
      insertAttempt(store, order, number, lease.generation);
      if (assignment)
        reserve(store, {
          purpose: order.attempt,
          seat: assignment.seat,
          model: assignment.model,
          ...assignment.allowance,
        });
      if (placement?.records)
        record(store, {
          type: 'model.chosen',
          attempt: order.attempt,
          model: placement.standing.model,
          records: placement.records,
        });
      setCommissionState(store, id, 'running');
      record(store, { type: 'attempt.queued', attempt: order.attempt });
    });
  }
}

/** The order for a command that starts from the base. */
export function orderFor(
  { id, item, title, terms }: Pick<Commission, 'id' | 'item' | 'title' | 'terms'>,
  number: number,
  base: Base,
  { checkout, sandbox, seats }: Pick<Config, 'checkout' | 'sandbox' | 'seats'>,
  at: number,
): CommissionOrder {
  return {
    for: 'commission',
    attempt: `${id}.${number}`,
    commission: id,
    item,
    title,
    terms,
    assignment: null,
    submission: null,
    base,
    carried: null,
    blind: false,
    keyEnvs: Object.values(seats).flatMap(({ keyEnv }) => keyEnv ?? []),
    sandbox,
    link: checkout.link,
    setup: checkout.setup ?? null,
    protect: [...ALWAYS_PROTECTED, ...checkout.protect],
    tests: checkout.tests,
    forbids: [],
    at,
  };
}

/** An attempt that goes on from another stays on that one's base. Null if its dependencies' work conflicts. */
async function startOf(
  store: Store,
  workspace: Workspace,
  commission: Commission,
  tip: Base,
): Promise<(Pick<CommissionOrder, 'base' | 'carried'> & { blind?: true }) | null> {
  const trial = trialOfCell(store, commission.id);
  if (trial) return { base: trial.base, carried: null, blind: true };
  const { commits } = commission.carryOver.submission ?? {};
  if (commits && tip.kind === 'git') return { base: { ...tip, commit: commits.base }, carried: commits.tip };
  const earlier = commission.carryOver.from === null ? null : getAttempt(store, commission.carryOver.from);
  const carried = earlier?.outcome?.changes?.candidate?.commit;
  if (carried && isForCommission(earlier) && (await commitOf(workspace.root, carried)))
    return { base: earlier.order.base, carried };

  const candidates = candidatesBefore(store, commission);
  if (tip.kind !== 'git' || candidates.length === 0) return { base: tip, carried: null };
  const commit = await combine(workspace, tip.commit, candidates, store.clock.now());
  return commit === null ? null : { base: { ...tip, commit }, carried: null };
}

export function obstacleTo(store: Store, config: Config, { item, terms }: Commission, base: Base): string | null {
  const { state } = getItem(store, item);
  if (state !== 'open') return `its item, ${item}, was ${state === 'done' ? 'closed' : state} before it could start`;
  return whyReadOnly(config, terms, base) ?? (terms.brief === null ? null : whyNoSeat(config, terms));
}
