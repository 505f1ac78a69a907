import type { z } from 'zod';
import {
  type Attempt,
  type AttemptState,
  Claim,
  type CommissionAttempt,
  reservationsOf,
} from '../core/records/attempt.js';
import { CommissionOrder, JobOrder, Order, Outcome } from '../core/records/order.js';
import { isReplayed } from '../core/records/tape.js';
import { Verdict } from '../core/records/verdict.js';
import { settle } from './charges.js';
import { readJson } from './json.js';
import { query, type Stored } from './query.js';
import type { Store } from './store.js';

type Row = Stored<Attempt>;

export interface AttemptBranch {
  attempt: string;
  commission: string;
  branch: string;
  /** The commit that Steward left the branch at. */
  tip: string;
}

const SELECT = `
  SELECT id, number, state, generation, given_order AS "order", claim, recalled, started_at AS startedAt,
    finished_at AS finishedAt, outcome, branch,
    (SELECT json_object('result', result, 'reasons', json(reasons), 'tree', tree, 'checks', json(checks), 'proof', proof)
      FROM verdicts WHERE attempt = attempts.id ORDER BY n DESC LIMIT 1) AS verdict
  FROM attempts`;

const byId = query<[string], Row>(`${SELECT} WHERE id = ?`);
const byCommission = query<[string], Row>(`${SELECT} WHERE commission = ? ORDER BY number`);
const byState = query<[AttemptState], Row>(`${SELECT} WHERE state = ? ORDER BY rowid`);
const bySlot = query<[string], Row>(`${SELECT} WHERE slot = ?`);
const inFlight = query<[], Row>(`${SELECT} WHERE state IN ('queued', 'started', 'finished') ORDER BY rowid`);
const notEndedBefore = query<[{ at: number }], Row>(`
  ${SELECT} WHERE commission IS NOT NULL AND coalesce(finished_at, @at) >= @at ORDER BY rowid`);
const insert = query<[string, string | null, string | null, number, number | null, string]>(
  "INSERT INTO attempts (id, commission, slot, number, state, generation, given_order) VALUES (?, ?, ?, ?, 'queued', ?, ?)",
);
const branchesBefore = query<[number], AttemptBranch>(`
  SELECT id AS attempt, commission, branch, outcome ->> '$.changes.candidate.commit' AS tip
  FROM attempts WHERE branch IS NOT NULL AND finished_at < ? ORDER BY rowid`);
const requestStop = query<[string, string]>('UPDATE attempts SET recalled = ? WHERE id = ?');
const start = query<[string, number, string]>(
  "UPDATE attempts SET state = 'started', claim = ?, started_at = ? WHERE id = ?",
);
const end = query<[AttemptState, string | null, number, string]>(
  'UPDATE attempts SET state = ?, outcome = ?, finished_at = ? WHERE id = ?',
);
const setJudged = query<[string]>("UPDATE attempts SET state = 'judged' WHERE id = ?");
const setBranch = query<[string | null, string]>('UPDATE attempts SET branch = ? WHERE id = ?');
const clearBranch = query<[string | null]>('UPDATE attempts SET branch = NULL WHERE branch = ?');
const insertVerdict = query<[Stored<Verdict> & { attempt: string; at: number }]>(`
  INSERT INTO verdicts (attempt, result, reasons, tree, checks, proof, at)
  VALUES (@attempt, @result, @reasons, @tree, @checks, @proof, @at)`);

function revive<OrderType extends Order>(row: Row, orderSchema: z.ZodType<OrderType, OrderType>): Attempt<OrderType> {
  return {
    ...row,
    order: readJson(orderSchema, row.order, `the order of ${row.id}`),
    claim: readJson(Claim, row.claim, `the claim of ${row.id}`),
    outcome: readJson(Outcome, row.outcome, `the outcome of ${row.id}`),
    verdict: readJson(Verdict, row.verdict, `the verdict of ${row.id}`),
  };
}

export function findAttempt(store: Store, id: string): Attempt | null {
  const row = byId.get(store, id);
  return row && revive(row, Order);
}

export function getAttempt(store: Store, id: string): Attempt {
  return revive(byId.one(store, id), Order);
}

export function attemptsOf(store: Store, commission: string): CommissionAttempt[] {
  return byCommission.all(store, commission).map((row) => revive(row, CommissionOrder));
}

/** A slot is attempted once at most. */
export function attemptAt(store: Store, slot: string): Attempt<JobOrder> | null {
  const row = bySlot.get(store, slot);
  return row && revive(row, JobOrder);
}

export function attemptsIn(store: Store, state: AttemptState): Attempt[] {
  return byState.all(store, state).map((row) => revive(row, Order));
}

/** The attempts that are queued, started, or finished and not yet judged. */
export function attemptsInFlight(store: Store): Attempt[] {
  return inFlight.all(store).map((row) => revive(row, Order));
}

export function insertAttempt(store: Store, order: Order, number: number, generation: number | null): void {
  const commission = order.for === 'job' ? null : order.commission;
  const slot = order.for === 'job' ? order.slot : null;
  insert.run(store, order.attempt, commission, slot, number, generation, JSON.stringify(order));
}

export function markStopRequested(store: Store, id: string, cause: string): void {
  requestStop.run(store, cause, id);
}

export function markStarted(store: Store, id: string, claim: Claim): void {
  start.run(store, JSON.stringify(claim), store.clock.now(), id);
}

/**
 * Also settles the attempt's reservation, however the attempt ended. An attempt that no worker claimed has spent
 * nothing.
 */
export function markEnded(
  store: Store,
  id: string,
  state: 'finished' | 'stopped' | 'unknown',
  outcome: Outcome | null,
): void {
  store.write(() => {
    end.run(store, state, outcome && JSON.stringify(outcome), store.clock.now(), id);
    const { order, claim } = getAttempt(store, id);
    if (order.for !== 'commission') return;
    const isLost = claim !== null && outcome === null && !isReplayed(order);
    for (const { purpose, assignment, receipts } of reservationsOf(order, outcome?.receipts ?? []))
      settle(store, purpose, isLost ? null : receipts, assignment.price);
  });
}

export function markJudged(store: Store, id: string, verdict: Verdict): void {
  store.write(() => {
    const lists = { reasons: JSON.stringify(verdict.reasons), checks: JSON.stringify(verdict.checks) };
    insertVerdict.run(store, { ...verdict, ...lists, attempt: id, at: store.clock.now() });
    setJudged.run(store, id);
  });
}

export function branchesMadeBefore(store: Store, before: number): AttemptBranch[] {
  return branchesBefore.all(store, before);
}

/** A branch holds one attempt's work, so this takes the branch away from any earlier attempt. */
export function markBranch(store: Store, id: string, branch: string | null): void {
  store.write(() => {
    clearBranch.run(store, branch);
    setBranch.run(store, branch, id);
  });
}

/** The attempts of commissions that had not ended before `at`. */
export function attemptsSince(store: Store, at: number): CommissionAttempt[] {
  return notEndedBefore.all(store, { at }).map((row) => revive(row, CommissionOrder));
}
