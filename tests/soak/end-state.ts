import { candidateOf } from '../../core/records/attempt.js';
import { sharedWorkspace } from '../../core/workspaces/folders.js';
import { attemptsIn, attemptsOf } from '../../store/attempts.js';
import { openCards } from '../../store/cards.js';
import { commissionsIn } from '../../store/commissions.js';
import { reviveEvent } from '../../store/events.js';
import { listReports } from '../../store/reports.js';
import { listRulings } from '../../store/rulings.js';
import { git } from '../support/files.js';
import { difference, landings, treeAt } from './history.js';
import { readStore, readStoreOf } from './rig.js';

const ATTEMPT_STATES = ['queued', 'started', 'finished', 'judged', 'unknown', 'stopped'];

const chargesIn = ({ db }) => db.prepare('SELECT purpose, seat, tokens FROM charges').all();

/** What one workspace's store says. */
export function recordOf(root) {
  return readStore(root, (store) => ({
    // With the times as they were recorded, and not as corrected after a jump.
    events: store.db.prepare('SELECT * FROM events ORDER BY id').all().map(reviveEvent),
    attempts: ATTEMPT_STATES.flatMap((state) => attemptsIn(store, state)),
    rulings: listRulings(store),
    charges: chargesIn(store),
    merged: commissionsIn(store, ['merged']).map(({ id }) => id),
  }));
}

/** Steward's records, beside all that the programs, the provider, the author, git and the forge saw. */
export async function endState({ project, notes, remote, programs, model, hosted, clock, budgets }, author) {
  const records = { [project]: recordOf(project), [notes]: recordOf(notes) };
  const changes = records[project].attempts.flatMap((attempt) => {
    const commit = candidateOf(attempt)?.commit;
    if (!commit || !['passed', 'unverified'].includes(attempt.verdict?.result)) return [];
    const base = treeAt(project, git(project, 'rev-parse', `${commit}^`));
    const tree = treeAt(project, commit);
    return { attempt, base, tree, change: difference(base, tree) };
  });
  return {
    records,
    project: records[project],
    ledger: readStoreOf(sharedWorkspace(), chargesIn),
    changes,
    landings: landings(project, remote),
    runs: programs.runs,
    calls: model.calls,
    pullRequests: await hosted.pullRequests(),
    orders: author.orders,
    answers: author.answers,
    clock,
    budgets,
  };
}

/** All that is unfinished in a workspace. Once the kills stop, this must become empty. */
export function unsettled(root, notices) {
  const arrived = notices.map(({ body }) => body.id.replace(/^\w+-/, ''));
  return readStore(root, (store) => {
    const carded = openCards(store).flatMap(({ blocks }) => blocks);
    const each = (sql, what) =>
      store.db
        .prepare(sql)
        .pluck()
        .all()
        .map((id) => `${id} ${what}`);
    const sent = store.db.prepare("SELECT id FROM notices WHERE state = 'sent'").pluck().all();
    return [
      ...commissionsIn(store, ['queued', 'running', 'waiting'])
        .filter(({ id, state }) => state === 'running' || !carded.includes(id))
        .map(({ id, state }) => `${id} is ${state} after ${attemptsOf(store, id).length} attempts, and on no card`),
      ...listReports(store)
        .filter(({ announcedAt, isUnasked }) => announcedAt === null && !isUnasked)
        .map(({ id }) => `${id} is not announced`),
      ...sent.filter((id) => !arrived.includes(id)).map((id) => `${id} never arrived`),
      ...each("SELECT id FROM attempts WHERE state IN ('queued', 'started', 'finished')", 'is in flight'),
      ...each('SELECT purpose FROM charges WHERE basis IS NULL', 'is not settled'),
      ...each("SELECT id FROM handoffs WHERE state NOT IN ('transferred', 'dropped')", 'has not ended'),
      ...each("SELECT id FROM merges WHERE state IN ('intended', 'built', 'undoing')", 'has not ended'),
      ...each("SELECT commission FROM pushes WHERE state NOT IN ('published', 'refused')", 'is being pushed'),
    ];
  });
}
