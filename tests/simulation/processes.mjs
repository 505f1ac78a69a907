import { join } from 'node:path';
import { setTimeout as delay } from 'node:timers/promises';
import { servicesFor } from '../../dist/app/services.js';
import { loadConfig } from '../../dist/core/config/load.js';
import { StewardError } from '../../dist/core/errors.js';
import { thisProcess } from '../../dist/core/process/identity.js';
import { NO_PROGRESS } from '../../dist/core/progress.js';
import { systemClock } from '../../dist/core/time/clock.js';
import { OFFER_EVERY } from '../../dist/jobs/queue/protocol.js';
import { commandExecutor } from '../../dist/jobs/worker/execute.js';
import { localFolders } from '../../dist/jobs/worker/folders.js';
import { Spool } from '../../dist/jobs/worker/spool.js';
import { Worker } from '../../dist/jobs/worker/worker.js';
import { Daemon } from '../../dist/orchestrator/runtime/daemon.js';
import { openStore } from '../../dist/store/open.js';
import { AUTHOR } from './author.mjs';

export function openSession(workspace) {
  return { workspace, config: loadConfig(workspace.root), store: openStore(workspace, systemClock(), 'write') };
}

/** A session whose every transaction is watched, and may be the last that its process makes. */
function watchedSession(world, process) {
  const { machine, faults, truth } = world;
  const session = openSession(world.workspace);
  const { db } = session.store;
  // No power is cut here, and waiting for the disk would be most of the run.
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
        const [before, result, after] = [state.get(), change(), state.get()];
        const changes = after.changes - before.changes;
        if (changes > 0 && process.name === 'up' && JSON.parse(after.holder).pid !== process.pid)
          truth.breach('one writer', `process ${process.pid} wrote without the lease`);
        // Renewals of the lease are passed over, since crashes would be spent on little else.
        const crash = changes > Number(after.expiry !== before.expiry) && faults.crashesWrite();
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

  /** As `steward worker` does, less the clone. */
  async worker({ machine, workspace }) {
    const folders = { ...localFolders(workspace), home: join(workspace.state, 'other-worker') };
    const [queue, clock] = [machine.redis.connect(), systemClock()];
    const worker = new Worker(queue, new Spool(folders.home), commandExecutor(folders, clock), clock);
    worker.take('shared', 1);
    for (;;) {
      if (!(await queue.ask({ type: 'offer', process: thisProcess(), room: 1 }, OFFER_EVERY))) continue;
      await worker.handIn();
      await delay(OFFER_EVERY);
    }
  },
};

/** Starts a process, and another soon after each one dies, as systemd would. */
export function supervise(world, name) {
  const { machine, dice } = world;
  const process = machine.start(name, (own) => SERVICES[name](world, own));
  process.onDeath.push(() => machine.outside(dice.between(200, 15_000), () => world.isOver || supervise(world, name)));
}

export function authorDoes(world, deed) {
  world.machine.start('author', async (process) => {
    try {
      await AUTHOR[deed](watchedSession(world, process), world);
    } catch (error) {
      // Being told no, in words, is no fault of Steward's.
      if (!(error instanceof StewardError) && process.state !== 'dead') throw error;
    }
    world.machine.kill(process);
  });
}
