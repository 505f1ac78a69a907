import { ProcessIdentity, thisProcess } from '../core/process/identity.js';
import { type ActionRun, Offer } from '../core/records/action.js';
import { ProcessRun } from '../core/records/receipt.js';
import { record } from './events.js';
import { readJson } from './json.js';
import { nextNumber } from './numbers.js';
import { query, type Stored } from './query.js';
import type { Store } from './store.js';

type Row = Stored<ActionRun>;

const SELECT = 'SELECT id, ruling, offer, state, process, cause, receipt, at FROM action_runs';

const every = query<[], Row>(`${SELECT} ORDER BY n`);
const byRuling = query<[string], Row>(`${SELECT} WHERE ruling = ? ORDER BY n`);
const pending = query<[], Row>(`${SELECT} WHERE state IN ('pending', 'started') ORDER BY +n`);
const insert = query<[string, string, string, number]>(
  `INSERT INTO action_runs (n, ruling, offer, state, process, at) VALUES (${nextNumber('action_runs')}, ?, ?, 'pending', ?, ?)`,
);
const updateState = query<[ActionRun['state'], string | null, string | null, string]>(
  'UPDATE action_runs SET state = ?, cause = ?, receipt = ? WHERE id = ?',
);

function revive(row: Row): ActionRun {
  return {
    ...row,
    offer: readJson(Offer, row.offer, `the offer of ${row.id}`),
    process: readJson(ProcessIdentity, row.process, `the process of ${row.id}`),
    receipt: readJson(ProcessRun, row.receipt, `the receipt of ${row.id}`),
  };
}

export function listActionRuns(store: Store): ActionRun[] {
  return every.all(store).map(revive);
}

export function actionRunsOf(store: Store, ruling: string): ActionRun[] {
  return byRuling.all(store, ruling).map(revive);
}

export function pendingActionRuns(store: Store): ActionRun[] {
  return pending.all(store).map(revive);
}

export function insertActionRun(store: Store, ruling: string, offer: Offer): void {
  insert.run(store, ruling, JSON.stringify(offer), JSON.stringify(thisProcess()), store.clock.now());
}

export function markActionStarted(store: Store, { id, offer: { action, target } }: ActionRun): void {
  store.write(() => {
    updateState.run(store, 'started', null, null, id);
    record(store, { type: 'action.started', run: id, action, target });
  });
}

export function markActionEnded(
  store: Store,
  { id, offer: { action, target } }: ActionRun,
  result: Exclude<ActionRun['state'], 'pending' | 'started'>,
  cause: string | null,
  receipt: ProcessRun | null = null,
): void {
  store.write(() => {
    updateState.run(store, result, cause, receipt && JSON.stringify(receipt), id);
    record(store, { type: 'action.ended', run: id, action, target, result, cause });
  });
}
