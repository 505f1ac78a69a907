import { join } from 'node:path';
import { setTimeout as delay } from 'node:timers/promises';
import { servicesFor } from '../../dist/app/services.js';
import { loadConfig } from '../../dist/core/config/load.js';
import { StewardError } from '../../dist/core/errors.js';
import { thisProcess } from '../../dist/core/process/identity.js';
import { NO_PROGRESS } from '../../dist/core/progress.js';
import { systemClock } from '../../dist/core/time/clock.js';
import { OFFER_INTERVAL } from '../../dist/jobs/queue/protocol.js';
import { orderExecutor } from '../../dist/jobs/worker/execute.js';
import { localFolders } from '../../dist/jobs/worker/folders.js';
import { Spool } from '../../dist/jobs/worker/spool.js';
import { Worker } from '../../dist/jobs/worker/worker.js';
import { Daemon } from '../../dist/orchestrator/runtime/daemon.js';
import { openStore } from '../../dist/store/open.js';
import { AUTHOR } from './author.mjs';

export function openSession(workspace) {
  return { workspace, config: loadConfig(workspace.root), store: openStore(workspace, systemClock(), 'write') };
}

/** A session that checks every transaction, and may crash its process at any of them. */
function watchedSession(world, process) {
  const { machine, faults, truth } = world;
  const session = openSession(world.workspace);
  const { db } = session.store;
  // No power cut is simulated, and waiting for the disk would take most of the run.
  db.pragma('synchronous = OFF');
  process.onDeath.push(() => db.close());
  const state = db.prepare(
    'SELECT total_changes() AS changes, (SELECT process FROM lease) AS holder, (SELECT expires_at FROM lease) AS expiry',
  );
  const die = () => {
    machine.kill(process);
    throw new Error('killed');
  };
  db.transaction = (change) => ({
    immediate() {
      db.exec('BEGIN IMMEDIATE');
      try {
        const before = state.get();
        const result = change();
        const after = state.get();
        const changes = after.changes - before.changes;
        if (changes > 0 && process.name === 'up' && JSON.parse(after.holder).pid !== process.pid)
          truth.addViolation('one writer', `process ${process.pid} wrote without the lease`);
        // Never crash at a lease renewal. Renewals are so frequent that they would get nearly all the crashes.
        const renewals = after.expiry === before.expiry ? 0 : 1;
        const crash = changes > renewals && faults.crashesWrite();
        if (crash !== 'before') db.exec('COMMIT');
        if (changes > 0) world.isChanged = true;
        return crash ? die() : result;
      } finally {
        if (db.open && db.inTransaction) db.exec('ROLLBACK');
      }
    },
  });
  return session;
}

const SERVICES = {
  up(world, process) {
    const session = watchedSession(world, process);
    const services = servicesFor(session.store);
    return new Daemon(session, services, NO_PROGRESS, new AbortController().signal, { onRole() {} }).run();
  },

  /** Like `steward worker`, but without the clone. */
  async worker({ machine, workspace }) {
    const folders = { ...localFolders(workspace), home: join(workspace.state, 'other-worker') };
    const queue = machine.redis.connect();
    const clock = systemClock();
    const worker = new Worker(queue, new Spool(folders.home), orderExecutor(folders, clock), clock);
    worker.take('shared', 1);
    for (;;) {
      if (!(await queue.ask({ type: 'offer', process: thisProcess(), room: 1 }, OFFER_INTERVAL))) continue;
      await worker.deliverSpooled();
      await delay(OFFER_INTERVAL);
    }
  },
};

/** Starts a process, and restarts it soon after it dies, as systemd would. */
export function supervise(world, name) {
  const { machine, random } = world;
  const process = machine.start(name, (started) => SERVICES[name](world, started));
  process.onDeath.push(() =>
    machine.outside(random.between(200, 15_000), () => world.isOver || supervise(world, name)),
  );
}

export function runAuthorAction(world, action) {
  world.machine.start('author', async (process) => {
    try {
      await AUTHOR[action](watchedSession(world, process), world);
    } catch (error) {
      // A refusal with a clear message is not a bug.
      if (!(error instanceof StewardError) && process.state !== 'dead') throw error;
    }
    world.machine.kill(process);
  });
}
