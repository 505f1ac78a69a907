import type { ClockJump } from '../../core/records/clock-jump.js';
import { query } from '../query.js';
import type { Store } from '../store.js';

const unreported = query<[], ClockJump>(
  'SELECT from_at AS "from", to_at AS "to" FROM clock_jumps WHERE NOT is_reported ORDER BY n',
);
const markReported = query<[]>('UPDATE clock_jumps SET is_reported = 1');

/** Calls `report` for each new jump of the clock, in the transaction that marks it as reported. */
export function takeUnreportedJumps(store: Store, report: (jump: ClockJump) => void): void {
  if (unreported.get(store) === null) return;
  store.write(() => {
    for (const jump of unreported.all(store)) report(jump);
    markReported.run(store);
  });
}
