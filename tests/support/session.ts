import { onTestFinished } from 'vitest';
import { loadConfig } from '../../core/config/load.js';
import { BY_COMMAND } from '../../core/records/commission.js';
import { workspaceAt } from '../../core/workspace.js';
import { addCommission, resolveChecks } from '../../orchestrator/dispatch/add-commission.js';
import { runWithWorkers } from '../../orchestrator/runtime/request-handler.js';
import { tick } from '../../orchestrator/runtime/tick.js';
import { attemptsOf } from '../../store/attempts.js';
import { getCommission } from '../../store/commissions.js';
import { eventsAfter } from '../../store/events.js';
import { openStore } from '../../store/open.js';
import { folder } from './files.js';

export const NO_PROGRESS = { doing() {}, done() {} };

/** A clock that moves only when it is told to. */
export function manualClock(start = '2026-01-07T12:00:00Z') {
  let [at, awake, ahead] = [Date.parse(start), 0, 0];
  return {
    now: () => at + ahead,
    /** Only the calendar moves, so a lease that is held does not lapse. */
    jump(ms) {
      ahead += ms;
    },
    real: () => at,
    uptime: () => awake,
    advance(ms) {
      at += ms;
      awake += ms;
    },
    /** The machine sleeps: the calendar moves, and uptime does not. */
    sleep(ms) {
      at += ms;
    },
  };
}

/** A workspace opened in this process, with its own steward.yaml, but with no voice and no Redis unless asked. */
export function open(root = folder(), { clock = manualClock(), ...settings } = {}) {
  const workspace = workspaceAt(root);
  const store = openStore(workspace, clock, 'write');
  // No test cuts the power, and waiting for the disk would be much of the run.
  store.db.pragma('synchronous = OFF');
  onTestFinished(() => store.close());
  const config = { ...loadConfig(root), voice: { engine: 'off' }, redis: 'off', drills: 'off', ...settings };
  return { root, clock, workspace, store, config };
}

export function runNight(session, plan = { until: null }) {
  const { signal } = new AbortController();
  return runWithWorkers(session, { kind: 'night', until: null }, NO_PROGRESS, signal, (desk) => desk.night(plan));
}

export function runTick(session) {
  const { signal } = new AbortController();
  return runWithWorkers(session, { kind: 'tick' }, NO_PROGRESS, signal, ({ shift }) => tick(shift, NO_PROGRESS));
}

export function commission(
  { store, config },
  run,
  { title = 'Some work', item, urgent, after, checks = [], ...terms } = {},
) {
  const usual = { ...BY_COMMAND, kind: 'change', evidence: [], requires: [], effects: [], timeoutMs: 60_000 };
  return addCommission(
    store,
    { title, item, urgent, after },
    { ...usual, ...terms, run, checks: resolveChecks(checks, config.checks) },
  ).id;
}

/** How a commission stands, with the reason codes of its last verdict. */
export function outcomeOf({ store }, id) {
  const attempt = attemptsOf(store, id).at(-1);
  return { state: getCommission(store, id).state, reasons: attempt?.verdict?.reasons.map(({ code }) => code), attempt };
}

export function events({ store }, type) {
  return eventsAfter(store, 0).filter((event) => event.type === (type ?? event.type));
}

export function brief(session, text = 'Write a note', terms = {}) {
  return commission(session, null, { kind: 'document', cap: 300_000, brief: text, ...terms });
}
