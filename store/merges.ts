import { z } from 'zod';
import { type Merge, MergeFault } from '../core/records/merge.js';
import { CheckReceipt } from '../core/records/receipt.js';
import { record } from './events.js';
import { readJson } from './json.js';
import { nextNumber } from './numbers.js';
import { query, type Stored } from './query.js';
import type { Store } from './store.js';

export const MergeChecks = z.array(CheckReceipt);

type Row = Stored<Merge>;
export type NewMerge = Pick<Merge, 'commission' | 'attempt' | 'ruling' | 'forced' | 'branch'>;

const SELECT = `
  SELECT id, commission, attempt, ruling, forced, state, branch, old_tip AS oldTip, new_tip AS newTip, checks, fault, at
  FROM merges`;

const byId = query<[string], Row>(`${SELECT} WHERE id = ?`);
const byCommission = query<[string], Row>(`${SELECT} WHERE commission = ? ORDER BY n`);
const pending = query<[], Row>(`${SELECT} WHERE state IN ('intended', 'built', 'undoing') ORDER BY +n`);
const byRuling = query<[string], Row>(`${SELECT} WHERE ruling = ?`);
const atSameTip = query<[Pick<Merge, 'id' | 'branch' | 'newTip'>], Row>(`
  ${SELECT} WHERE branch = @branch AND new_tip = @newTip AND state IN ('merged', 'undoing')
    AND n >= (SELECT n FROM merges WHERE id = @id)
  ORDER BY n DESC`);
const insert = query<[Stored<NewMerge> & { at: number }], { id: string }>(`
  INSERT INTO merges (n, commission, attempt, ruling, forced, state, branch, checks, at)
  VALUES (${nextNumber('merges')}, @commission, @attempt, @ruling, @forced, 'intended', @branch, '[]', @at) RETURNING id`);
const update = query<[Row]>(
  'UPDATE merges SET state = @state, branch = @branch, old_tip = @oldTip, new_tip = @newTip, checks = @checks, fault = @fault WHERE id = @id AND fault IS NULL',
);

function revive(row: Row): Merge {
  return {
    ...row,
    forced: row.forced === 1,
    checks: readJson(MergeChecks, row.checks, `the checks of ${row.id}`),
    fault: readJson(MergeFault, row.fault, `the fault of ${row.id}`),
  };
}

export function getMerge(store: Store, id: string): Merge {
  return revive(byId.one(store, id));
}

export function mergesOf(store: Store, commission: string): Merge[] {
  return byCommission.all(store, commission).map(revive);
}

export function mergeOrderedBy(store: Store, ruling: string): Merge | null {
  const row = byRuling.get(store, ruling);
  return row && revive(row);
}

/** This merge, and the later ones that were recorded at its commit. The newest comes first. */
export function mergesAt(store: Store, { id, branch, newTip }: Merge): Merge[] {
  return atSameTip.all(store, { id, branch, newTip }).map(revive);
}

/** The merges that are being made or undone, oldest first. */
export function pendingMerges(store: Store): Merge[] {
  return pending.all(store).map(revive);
}

export function isBeingMerged(store: Store, commission: string): boolean {
  return pendingMerges(store).some((merge) => merge.commission === commission);
}

export function insertMerge(store: Store, merge: NewMerge): Merge {
  return store.write(() => {
    const { commission, forced } = merge;
    const { id } = insert.one(store, { ...merge, forced: Number(forced), at: store.clock.now() });
    record(store, { type: 'merge.intended', merge: id, commission, forced });
    return getMerge(store, id);
  });
}

/** A refused merge stays so. The author can cancel one while the lease holder is still checking it. */
export function updateMerge(store: Store, merge: Merge): void {
  const { forced, checks, fault } = merge;
  update.run(store, {
    ...merge,
    forced: Number(forced),
    checks: JSON.stringify(checks),
    fault: fault && JSON.stringify(fault),
  });
}
