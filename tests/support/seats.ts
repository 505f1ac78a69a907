import { randomUUID } from 'node:crypto';
import { standings } from '../../orchestrator/budget/standing.js';
import { attemptsOf } from '../../store/attempts.js';
import { reserve, settle } from '../../store/charges.js';
import { folder, repository } from './files.js';
import { open } from './session.js';
import { settings } from './unattended.js';

export const PROJECT = { answer: '41\n', 'check.sh': 'cat answer; test "$(cat answer)" = 42\n' };

/** A small git workspace with these seats. Its nights make no diagnosis unless `keys` asks for one. */
export const seated = (...terms) => seatedIn(repository, ...terms);

/** The same in a plain folder, for a test in which no work is a change. It saves some twenty runs of git an attempt. */
export const seatedInFolder = (...terms) => seatedIn(folder, ...terms);

function seatedIn(place, seats, keys = {}, files = {}, clock = undefined) {
  const yaml = settings({
    redis: 'off',
    seats,
    checks: { test: 'sh check.sh' },
    orchestrator: { assist: [] },
    ...keys,
  });
  const session = open(place({ ...PROJECT, ...yaml, ...files }), clock && { clock });
  return {
    ...session,
    attempts: (id) => attemptsOf(session.store, id),
    standing: (name) => standings(session.store, session.config).find((seat) => seat.name === name),
    /** Puts earlier use on a seat's ledger. */
    spend(seat, tokens, usd = null, model = seats[seat].model) {
      const purpose = randomUUID();
      reserve(session.store, { purpose, seat, model, tokens, usd });
      settle(session.store, purpose, null, null);
    },
  };
}
