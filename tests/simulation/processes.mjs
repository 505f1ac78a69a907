import { join } from 'node:path';
import { servicesFor } from '../../dist/app/services.js';
import { AllWorkspaces } from '../../dist/app/workspaces/all-workspaces.js';
import { Supervisor } from '../../dist/app/workspaces/up/supervisor.js';
import { StewardError } from '../../dist/core/errors.js';
import { thisProcess } from '../../dist/core/process/identity.js';
import { NO_PROGRESS } from '../../dist/core/progress.js';
import { systemClock } from '../../dist/core/time/clock.js';
import { OFFER_INTERVAL } from '../../dist/jobs/queue/protocol.js';
import { orderExecutor } from '../../dist/jobs/worker/execute.js';
import { localFolders } from '../../dist/jobs/worker/folders.js';
import { Spool } from '../../dist/jobs/worker/spool.js';
import { Worker } from '../../dist/jobs/worker/worker.js';
import { gate } from '../../dist/orchestrator/gates/gate.js';
import { Daemon } from '../../dist/orchestrator/runtime/daemon.js';
import { running, runningAs } from './machine.mjs';

const NEVER = () => new AbortController().signal;

// One process may serve several projects, and the outside must know which of them a command or a request is for.
const { run } = Daemon.prototype;
Daemon.prototype.run = function () {
  const project = running().machine.projects.find(({ root }) => root === this.opened.workspace.root);
  return runningAs({ project }, () => run.call(this));
};

const SERVICES = {
  up(project) {
    const session = project.newSession();
    return new Daemon(session.write(), servicesFor(session), NO_PROGRESS, NEVER(), { onRole() {} }).run();
  },

  /** With no web server. */
  'up --all-workspaces'() {
    const startWeb = async () => ({ url: 'http://steward.invalid', async close() {} });
    return new Supervisor(new AllWorkspaces({ warn() {} }), NO_PROGRESS, NEVER(), { startWeb, onStarted() {} }).run();
  },

  /** Like `steward worker`, but without the clone. */
  async worker({ workspace }) {
    const folders = { ...localFolders(workspace), home: join(workspace.state, 'other-worker') };
    const { machine } = running();
    const queue = machine.redis.connect();
    const clock = systemClock();
    const worker = new Worker(queue, new Spool(folders.home), orderExecutor(folders, clock, gate), clock);
    worker.take('shared', 1);
    for (;;) {
      if (await queue.ask({ type: 'offer', process: thisProcess(), room: 1 }, OFFER_INTERVAL))
        await worker.deliverSpooled();
      // Not a poll that may be put off, or the holder would forget this worker.
      await new Promise((resolve) => machine.after(3 * OFFER_INTERVAL, resolve));
    }
  },
};

/** Runs `main` as a process, which exits when that ends. A refusal with a clear message is not a bug. */
export function startProcess({ machine }, name, project, main) {
  const process = machine.start(name, () =>
    runningAs({ project }, async () => {
      try {
        await main();
      } catch (error) {
        if (!(error instanceof StewardError) && process.state !== 'dead') throw error;
      }
      machine.kill(process);
    }),
  );
  return Object.assign(process, { project });
}

/** Starts a service, and starts it again soon after it ends, as systemd would. */
export function supervise(world, service, project) {
  const { machine, random } = world;
  const process = startProcess(world, service.split(' ')[0], project, () => SERVICES[service](project));
  process.onDeath.push(() => machine.outside(random.between(200, 15_000), () => supervise(world, service, project)));
}

const CHANGES = 'SELECT total_changes() AS count';
const STATE = `SELECT (SELECT process ->> 'pid' FROM lease) AS holder,
  (SELECT expires_at FROM lease) AS expiry, (SELECT count(*) FROM errands) AS requests`;

/**
 * Call it at the start of a transaction, and what it returns just before the commit. That gives null if nothing but the
 * lease's expiry was written, and otherwise says whether the process crashes.
 */
export function watchWrite({ machine, faults, projects, addViolation }, file, read) {
  file.isMigrated ||= read('PRAGMA user_version').user_version > 0;
  if (!file.isMigrated) return () => null;
  const before = read(STATE);
  const changesBefore = read(CHANGES).count;
  return () => {
    const changes = read(CHANGES).count - changesBefore;
    if (changes === 0) return null;
    const after = read(STATE);
    const { process } = running();
    const project = projects.find(({ workspace }) => workspace.database === file.db.name);
    // An `up` may ask a command that holds the lease to hand it over.
    const isRequest = after.requests > before.requests;
    if (project && process.name === 'up' && after.holder !== process.pid && !isRequest)
      addViolation('one writer', `process ${process.pid} wrote without the lease`);
    if (file.isDeleted) addViolation('one writer', `process ${process.pid} wrote to a deleted store`);
    // Renewals are so frequent that they would get nearly all the crashes.
    if (changes === 1 && after.expiry !== before.expiry) return null;
    machine.noteActivity();
    if (project) project.isChanged = true;
    return { crash: faults.crashesWrite() };
  };
}
