import { setTimeout as delay } from 'node:timers/promises';
import { expect, onTestFinished } from 'vitest';
import { stringify } from 'yaml';
import { servicesFor } from '../../app/services.js';
import { NO_PROGRESS } from '../../core/progress.js';
import { systemClock } from '../../core/time/clock.js';
import { HOUR } from '../../core/time/duration.js';
import { Daemon } from '../../orchestrator/runtime/daemon.js';
import { slotsOf } from '../../store/slots.js';
import { cli } from './cli.js';
import { folder, repository, write } from './files.js';
import { open } from './session.js';

export const EVERY_SECOND = '* * * * * *';

/** A steward.yaml with no voice. Its night is always hours away, whenever the test runs. */
export function settings(keys = {}) {
  const [from, to] = [6, 7].map((hours) => new Date(Date.now() + hours * HOUR).toISOString().slice(11, 16));
  return {
    'steward.yaml': stringify({ voice: { engine: 'off' }, night: { from, to }, drills: 'off', health: 'off', ...keys }),
  };
}

/** A git workspace for tests with real processes. Gives its CLI, and its store for assertions. */
export function liveWorkspace(keys = {}, files = {}, env = {}) {
  const root = repository({ ...settings(keys), ...files });
  const commands = cli(root, env);
  return {
    ...open(root, { clock: systemClock() }),
    ...commands,
    async up() {
      const started = commands.start('up', '--json', '--port', '0');
      const ready = await started.firstLine();
      expect(ready).toHaveProperty('url');
      return { ...started, ...ready, health: async () => (await fetch(`${ready.url}/healthz`)).status };
    },
  };
}

/** Runs `up` in this process, on the session's clock. Resolves to a function that shuts it down. */
export async function upInProcess(session) {
  const shutdown = new AbortController();
  let running = null;
  await new Promise((ready, failed) => {
    running = new Daemon(session, servicesFor(session), NO_PROGRESS, shutdown.signal, { onRole: ready }).run();
    running.catch(failed);
  });
  const stop = () => {
    shutdown.abort();
    return running;
  };
  onTestFinished(stop);
  return stop;
}

/** Makes sandboxed commands wait until the test calls `release`. They must be allowed to read `path`. */
export function latch() {
  const path = folder();
  return { path, wait: `until test -f ${path}/go; do sleep 0.05; done`, release: () => write(path, { go: '' }) };
}

/** A job's slots as "time result" strings. "late" is added to a slot that passed late. */
export function slotSummaries({ store }, job) {
  return slotsOf(store, job).map(
    ({ at, state, late }) =>
      `${new Date(at).toISOString().slice(5, 16)} ${state}${late && state === 'passed' ? ' late' : ''}`,
  );
}

/** Stops a process with SIGSTOP at a moment when it does not hold SQLite's write lock. */
export async function pauseBetweenWrites(child, { store }) {
  for (;;) {
    store.write(() => child.kill('SIGSTOP'));
    await delay(50);
    try {
      return store.withoutWaiting(() => store.write(() => {}));
    } catch {
      child.kill('SIGCONT');
    }
  }
}
