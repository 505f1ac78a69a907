import { createHash } from 'node:crypto';
import { mkdirSync, mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { stringify } from 'yaml';
import { DAY, SECOND } from '../../dist/core/time/duration.js';
import { makeStateFolder } from '../../dist/core/workspace.js';
import { sharedWorkspace } from '../../dist/core/workspaces/folders.js';
import { writeId } from '../../dist/core/workspaces/identity.js';
import { writeFiles } from './code.mjs';
import { Faults } from './faults.mjs';
import { layoutOf } from './layout.mjs';
import { Machine, running, runningAs } from './machine.mjs';
import { network } from './network.mjs';
import { startProcess, supervise, watchWrite } from './processes.mjs';
import { programs } from './programs.mjs';
import { Project } from './project.mjs';
import { seededRandom } from './random.mjs';
import { UnreliableRedis } from './redis.mjs';
import { EVENING, MORNING, NIGHT, scheduleNight } from './schedule.mjs';
import { seatsFor, settingsFor } from './settings.mjs';
import { releaseSignals } from './system.mjs';
import { WrongClock } from './wrong-clock.mjs';

const FIRST_NIGHT = Date.parse('2026-03-02T01:00:00Z');
const MOST_CALM_NIGHTS = 8;
const TEMPORARY = tmpdir();

/**
 * An uncaught error would end a real process, so it is a violation. Errors from a process that was already killed are
 * ignored.
 */
for (const event of ['uncaughtException', 'unhandledRejection']) {
  process.on(event, (error) => {
    const { machine, process: owner } = running();
    if (!machine) throw error;
    if (owner?.state !== 'dead') machine.addViolation('no error goes uncaught', error.stack);
  });
}

/** Runs one seed: some nights with faults, and then nights without faults until all work has settled. */
export function simulate(seed, options) {
  const machine = new Machine(FIRST_NIGHT - EVENING);
  return runningAs({ machine }, () => run(createWorld(machine, seed, options), options));
}

function createWorld(machine, seed, { crashAt, onEvent }) {
  const random = seededRandom(seed);
  const folder = mkdtempSync(join(TEMPORARY, 'seed-'));
  mkdirSync(join(folder, 'tmp'));
  const [XDG_CONFIG_HOME, XDG_DATA_HOME, TMPDIR] = ['config', 'data', 'tmp'].map((name) => join(folder, name));
  Object.assign(process.env, { XDG_CONFIG_HOME, XDG_DATA_HOME, TMPDIR, FORGE_TOKEN: 'a-simulated-token' });
  const layout = layoutOf(seed);
  const world = {
    ...{
      seed,
      layout,
      folder,
      machine,
      random,
      faults: new Faults(random, crashAt),
      wrongClock: new WrongClock(machine),
    },
    budgets: { a: random.pick([25_000, 50_000]), b: random.pick([25_000, 80_000]), c: 120_000 },
    ledger: layout.sharedBy && sharedWorkspace(),
    ...{ spent: new Map(), violations: [], seen: {}, history: createHash('md5') },
    addViolation: (invariant, detail) => world.violations.push(`${invariant}: ${detail}`),
    count(name) {
      world.seen[name] = (world.seen[name] ?? 0) + 1;
    },
    noteEvent(project, event) {
      world.history.update(`${project.name} ${event.at} ${event.type}`);
      onEvent?.(project.name, event);
    },
  };
  // A change's cap pays for its review too, and few would fit in the smaller budgets.
  if (layout.hasRepository) world.budgets = { ...world.budgets, b: 160_000 };
  const projects = createProjects(world);
  world.projects = projects;
  Object.assign(machine, {
    projects,
    addViolation: world.addViolation,
    programs: programs(world),
    network: network(world),
    redis: new UnreliableRedis(world),
    watchWrite: (file, read) => watchWrite(world, file, read),
  });
  for (const project of projects) project.open();
  return world;
}

function createProjects(world) {
  const { random, layout, budgets, folder } = world;
  const seats = seatsFor(budgets);
  const settings = settingsFor(random, layout.hasRepository);
  if (!layout.sharedBy) return [new Project(world, 'app', { ...settings, seats })];
  // Only what spends is shared, so the second has no job that is a command.
  const second = { ...settingsFor(random, false), jobs: { digest: settings.jobs.digest } };
  const projects = [new Project(world, 'app', settings), new Project(world, 'notes', second)];
  const workspaces = projects.map(({ name, root, workspace }) => {
    makeStateFolder(workspace);
    writeId(workspace, `ws-${name}`);
    return { id: `ws-${name}`, name, path: root, weight: random.between(1, 2) };
  });
  const shared = { workspaces, seats, timezone: 'UTC', concurrency: random.between(1, 3), redis: 'off' };
  writeFiles(folder, { 'config/steward/config.yaml': stringify(shared) });
  return projects;
}

function startServices(world) {
  const { random, layout, projects } = world;
  // A second `up` stands by, and takes over when it can.
  const ups = random.chance(0.7) ? 2 : 1;
  for (let n = 0; n < ups; n += 1) {
    if (layout.sharedBy === 'up --all-workspaces') supervise(world, layout.sharedBy);
    else for (const project of projects) supervise(world, 'up', project);
  }
  if (random.chance(0.7)) supervise(world, 'worker', projects[0]);
}

async function run(world, { nights, crashAt }) {
  const { seed, machine, faults, projects, violations, layout } = world;
  const check = () => {
    for (const project of projects) project.check();
    if (violations.length > 0) throw violations;
  };
  /** Returns whether each project's night came to its end. */
  const night = async (n) => {
    const before = projects.map(({ nightsFinished }) => nightsFinished);
    machine.jump(FIRST_NIGHT + n * DAY - EVENING - machine.trueTime);
    await machine.runUntil(FIRST_NIGHT + n * DAY + NIGHT + MORNING, check);
    return projects.every(({ nightsFinished }, at) => nightsFinished > before[at]);
  };

  let writes = 0;
  try {
    startServices(world);
    for (let n = 0; n < nights; n += 1) {
      scheduleNight(world);
      await night(n);
      if (layout.sharedBy) world.count(`night under ${layout.sharedBy}`);
    }
    faults.isOn = false;
    writes = faults.writes;
    let hasEnded = false;
    for (let n = nights; n < nights + MOST_CALM_NIGHTS; n += 1) {
      world.count('calm night');
      hasEnded = await night(n);
      if (hasEnded && projects.every((project) => project.unsettled().length === 0)) break;
    }
    if (!hasEnded) world.addViolation('all comes to rest', 'no night came to its end');
    const verifying = projects.map((project) =>
      startProcess(world, 'verify', project, () => project.invariants.finish()),
    );
    while (verifying.some(({ state }) => state !== 'dead')) await machine.runUntil(machine.trueTime + SECOND, check);
  } catch (error) {
    // One seed must not end a long run.
    if (error !== violations) world.addViolation('the simulator broke', error.stack);
  }

  for (const process of machine.processes.values()) machine.kill(process);
  for (const project of projects) project.invariants.store.close();
  releaseSignals();
  rmSync(world.folder, { recursive: true, force: true });
  const history = world.history.digest('hex');
  return { seed, crashAt, nights, violations, history, writes, faults: faults.counts, seen: world.seen };
}
