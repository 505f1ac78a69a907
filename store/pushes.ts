import { Destination, isPending, type Push, PushFault } from '../core/records/push.js';
import { lastEvent, record } from './events.js';
import { readJson } from './json.js';
import { query, type Stored } from './query.js';
import type { Store } from './store.js';

type Row = Stored<Push>;
export type NewPush = Pick<
  Push,
  'commission' | 'attempt' | 'ruling' | 'clause' | 'forced' | 'unsigned' | 'destination'
>;

const SELECT = `
  SELECT n, commission, attempt, ruling, clause, forced, unsigned, destination, state, branch, tip AS "commit",
    reapplied, pushed_at AS pushedAt, fault, retry_at AS retryAt, at
  FROM pushes`;

const byNumber = query<[number], Row>(`${SELECT} WHERE n = ?`);
const byCommission = query<[string], Row>(`${SELECT} WHERE commission = ? ORDER BY n`);
const pending = query<[], Row>(`${SELECT} WHERE state IN ('intended', 'built', 'pushed') ORDER BY +n`);
const insert = query<[Stored<NewPush> & { at: number }], { n: number }>(`
  INSERT INTO pushes (commission, attempt, ruling, clause, forced, unsigned, destination, state, reapplied, at)
  VALUES (@commission, @attempt, @ruling, @clause, @forced, @unsigned, @destination, 'intended', 0, @at) RETURNING n`);
const update = query<[Row]>(`
  UPDATE pushes SET state = @state, branch = @branch, tip = @commit, reapplied = @reapplied, pushed_at = @pushedAt,
    fault = @fault, retry_at = @retryAt
  WHERE n = @n`);

function revive(row: Row): Push {
  return {
    ...row,
    forced: row.forced === 1,
    unsigned: row.unsigned === 1,
    reapplied: row.reapplied === 1,
    destination: readJson(Destination, row.destination, `the destination of a push of ${row.commission}`),
    fault: readJson(PushFault, row.fault, `the fault of a push of ${row.commission}`),
  };
}

function flatten(push: NewPush): Stored<NewPush> {
  const { forced, unsigned, destination } = push;
  return { ...push, forced: Number(forced), unsigned: Number(unsigned), destination: JSON.stringify(destination) };
}

export function getPush(store: Store, n: number): Push {
  return revive(byNumber.one(store, n));
}

/** Oldest first. */
export function pushesOf(store: Store, commission: string): Push[] {
  return byCommission.all(store, commission).map(revive);
}

/** The pushes that were ordered and have not ended, oldest first. */
export function pendingPushes(store: Store): Push[] {
  return pending.all(store).map(revive);
}

/** While this is true, the remote may hold a commit of Steward's that is not yet on record. */
export function isBeingPushed(store: Store, commission: string): boolean {
  return pushesOf(store, commission).some(isPending);
}

/** A commission's latest push, if it is for this attempt's work. */
export function latestPushOf(store: Store, commission: string, attempt: string | undefined): Push | null {
  const latest = pushesOf(store, commission).at(-1);
  return latest && latest.attempt === attempt ? latest : null;
}

export function insertPush(store: Store, push: NewPush): Push {
  return store.write(() => {
    const { n } = insert.one(store, { ...flatten(push), at: store.clock.now() });
    record(store, { type: 'push.intended', commission: push.commission, by: push.ruling ?? push.clause ?? '' });
    return getPush(store, n);
  });
}

export function updatePush(store: Store, push: Push): void {
  const { reapplied, fault } = push;
  update.run(store, { ...push, ...flatten(push), reapplied: Number(reapplied), fault: fault && JSON.stringify(fault) });
}

/** As they were last read from git and the configuration. */
export function knownDestinations(store: Store): Destination[] {
  return lastEvent(store, 'destinations.seen')?.destinations ?? [];
}
