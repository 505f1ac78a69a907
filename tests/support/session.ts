import { onTestFinished } from 'vitest';
import { servicesFor } from '../../app/services.js';
import { loadConfig } from '../../core/config/load.js';
import { NO_PROGRESS } from '../../core/progress.js';
import { BY_COMMAND } from '../../core/records/commission.js';
import { workspaceAt } from '../../core/workspace.js';
import { addCommission, resolveChecks } from '../../orchestrator/dispatch/add-commission.js';
import { sweep } from '../../orchestrator/night/sweep.js';
import { runWithWorkers } from '../../orchestrator/runtime/run-with-workers.js';
import { tick } from '../../orchestrator/runtime/tick.js';
import { attemptsOf } from '../../store/attempts.js';
import { getCommission } from '../../store/commissions.js';
import { eventsAfter } from '../../store/events.js';
import { settleState } from '../../store/folder/settle-state.js';
import { folder } from './files.js';
import { openQuickly } from './new-store.js';

/** A clock that moves only when it is told to. */
export function manualClock(start = '2026-01-07T12:00:00Z') {
  let at = Date.parse(start);
  let uptime = 0;
  let offset = 0;
  return {
    now: () => at + offset,
    /** Moves only the calendar, so a held lease does not expire. */
    jump(ms) {
      offset += ms;
    },
    real: () => at,
    uptime: () => uptime,
    advance(ms) {
      at += ms;
      uptime += ms;
    },
    /** The machine sleeps: the calendar moves, and uptime does not. */
    sleep(ms) {
      at += ms;
    },
  };
}

/**
 * Opens a workspace in this process. It uses its steward.yaml, but voice, Redis, drills and health are off unless `settings`
 * turns them on.
 */
export function open(root = folder(), { clock = manualClock(), ...settings } = {}) {
  const workspace = settleState(workspaceAt(root), () => {});
  const store = openQuickly(workspace, clock);
  onTestFinished(() => store.close());
  const written = loadConfig(root);
  const config = {
    ...written,
    voice: { engine: 'off' },
    redis: 'off',
    drills: 'off',
    health: 'off',
    ...settings,
    checkout: { ...written.checkout, ...settings.checkout },
  };
  return { root, clock, workspace, store, config, ...AS_SESSION };
}

/** These members let a use case take the opened workspace as its session. */
const AS_SESSION = {
  hasStore: true,
  configError: null,
  read() {
    return this;
  },
  write() {
    return this;
  },
  amend() {
    return this;
  },
};

export function runNight(session, plan = { until: null }) {
  const { signal } = new AbortController();
  return runWithWorkers(session, { kind: 'night', until: null }, servicesFor(session), NO_PROGRESS, signal, (handler) =>
    handler.runNight(plan),
  );
}

export function runTick(session) {
  const { signal } = new AbortController();
  const services = servicesFor(session);
  return runWithWorkers(session, { kind: 'tick' }, services, NO_PROGRESS, signal, ({ orchestrator }) =>
    tick(orchestrator, services.narrator, NO_PROGRESS),
  );
}

/** Runs a sweep without taking the lease. */
export function runSweep(session, only = null) {
  return sweep(session, only, servicesFor(session).narrator, NO_PROGRESS, new AbortController().signal);
}

export function commission(
  { store, config },
  run,
  { title = 'Some work', item, urgent, after, checks = [], ...terms } = {},
) {
  const defaults = { ...BY_COMMAND, kind: 'change', evidence: [], requires: [], effects: [], timeoutMs: 60_000 };
  return addCommission(
    store,
    { title, item, urgent, after },
    { ...defaults, ...terms, run, checks: resolveChecks(checks, config.checks) },
  ).id;
}

/** A commission's state, its last attempt, and the reason codes of that attempt's verdict. */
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
