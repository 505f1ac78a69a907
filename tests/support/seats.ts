import { randomUUID } from 'node:crypto';
import { allSeatUsage } from '../../orchestrator/budget/usage.js';
import { attemptsOf } from '../../store/attempts.js';
import { reserve, settle } from '../../store/charges.js';
import { folder, repository } from './files.js';
import { open } from './session.js';
import { settings } from './unattended.js';

export const PROJECT = { answer: '41\n', 'check.sh': 'cat answer; test "$(cat answer)" = 42\n' };

/** A small git workspace with these seats. Its nights run no diagnosis unless `keys` turns it on. */
export const openWithSeats = (...args) => openWithSeatsIn(repository, ...args);

/** The same in a plain folder, for tests that make no change. This saves about twenty git runs per attempt. */
export const openFolderWithSeats = (...args) => openWithSeatsIn(folder, ...args);

function openWithSeatsIn(createRoot, seats, keys = {}, files = {}, clock = undefined) {
  const yaml = settings({
    redis: 'off',
    seats,
    checks: { test: 'sh check.sh' },
    orchestrator: { assist: [] },
    ...keys,
  });
  const session = open(createRoot({ ...PROJECT, ...yaml, ...files }), clock && { clock });
  return {
    ...session,
    attempts: (id) => attemptsOf(session.store, id),
    seatUsage: (name) => allSeatUsage(session.store, session.config).find((seat) => seat.name === name),
    /** Records earlier usage on a seat. */
    spend(seat, tokens, usd = null, model = seats[seat].model) {
      const purpose = randomUUID();
      reserve(session.store, { purpose, seat, model, tokens, usd });
      settle(session.store, purpose, null, null);
    },
  };
}
