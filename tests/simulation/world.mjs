import { createHash } from 'node:crypto';
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { stringify } from 'yaml';
import { DAY, MINUTE, SECOND } from '../../dist/core/time/duration.js';
import { workspaceAt } from '../../dist/core/workspace.js';
import { allEvents, eventsAfter } from '../../dist/store/events.js';
import { Faults, MACHINE_FAULTS } from './faults.mjs';
import { Invariants } from './invariants.mjs';
import { Machine, running, runningAs } from './machine.mjs';
import { MODEL, network, programs } from './outside.mjs';
import { openSession, runAuthorAction, supervise } from './processes.mjs';
import { seededRandom } from './random.mjs';
import { UnreliableRedis } from './redis.mjs';
import { Truth } from './truth.mjs';

/** The holder makes a pass every second, so the night window is minutes long, and the machine sleeps through each day. */
const FIRST_NIGHT = Date.parse('2026-03-02T01:00:00Z');
const EVENING = 20 * SECOND;
const NIGHT = 3 * MINUTE;
const MORNING = 80 * SECOND;
const MOST_CALM_NIGHTS = 8;

function settingsFor(random, budgets) {
  const seat = (name) => ({
    provider: 'openai',
    baseUrl: `http://${name}.invalid/v1`,
    model: MODEL,
    budgets: [{ tokens: budgets[name], per: 'day' }],
  });
  const job = (schedule, run, more) => ({
    schedule,
    run,
    gates: ['gate'],
    catchUp: random.pick(['once', 'skip', 'all']),
    overlap: random.pick(['skip', 'queue']),
    ...more,
  });
  return {
    timezone: 'UTC',
    sandbox: 'off',
    voice: 'off',
    drills: 'off',
    redis: 'unix:///simulated',
    night: { from: '01:00', to: '01:03', catchUp: random.pick(['report', 'work']) },
    concurrency: random.between(1, 3),
    seats: { a: seat('a'), b: seat('b'), c: seat('c') },
    checks: { check: 'check' },
    jobs: {
      export: job('0-2 1 * * *', 'work'),
      upload: job('0,2 1 * * *', 'reach', { effects: ['network'] }),
      digest: { schedule: '1 1 * * *', brief: 'Write a digest.', cap: 30_000, checks: ['check'] },
    },
    notify: [{ type: 'webhook', url: 'http://notices.invalid' }],
  };
}

/**
 * An uncaught error would end a real process, so it is a violation. Errors from a process that was already killed are
 * ignored.
 */
for (const event of ['uncaughtException', 'unhandledRejection']) {
  process.on(event, (error) => {
    const { machine, process: owner } = running();
    if (!machine) throw error;
    if (owner?.state !== 'dead') machine.truth.addViolation('no error goes uncaught', error.stack);
  });
}

/** Runs one seed: some nights with faults, and then nights without faults until all work has settled. */
export function simulate(seed, options) {
  const machine = new Machine(FIRST_NIGHT - EVENING);
  return runningAs({ machine }, () => run(machine, seed, options));
}

async function run(machine, seed, { nights, crashAt, onEvent }) {
  const random = seededRandom(seed);
  const budgets = { a: random.pick([25_000, 50_000]), b: random.pick([25_000, 80_000]), c: 120_000 };
  const root = mkdtempSync(join(tmpdir(), 'steward-simulated-'));
  writeFileSync(join(root, 'steward.yaml'), stringify(settingsFor(random, budgets)));
  writeFileSync(join(root, 'TODO.md'), '- [ ] An old task ➕ 2026-01-01\n- [ ] A new task\n');
  const faults = new Faults(random, crashAt);
  const truth = new Truth(budgets);
  const world = { machine, random, faults, truth, workspace: workspaceAt(root), isChanged: false, isOver: false };
  Object.assign(machine, {
    truth,
    programs: programs(world),
    network: network(world),
    redis: new UnreliableRedis(world),
  });
  const session = openSession(world.workspace);
  const invariants = new Invariants(session, truth, MODEL);
  const check = () => {
    if (world.isChanged) invariants.check();
    world.isChanged = false;
    if (truth.violations.length > 0) throw truth;
  };
  const night = async (n) => {
    machine.jump(FIRST_NIGHT + n * DAY - EVENING - machine.now);
    await machine.runUntil(FIRST_NIGHT + n * DAY + NIGHT + MORNING, check);
  };

  let writes = 0;
  try {
    for (const name of ['up', ...['up', 'worker'].filter(() => random.chance(0.7))]) supervise(world, name);
    for (let n = 0; n < nights; n += 1) {
      scheduleNight(world);
      await night(n);
    }
    faults.isOn = false;
    writes = faults.writes;
    const hadReport = (n) => allEvents(session.store, 'night.finished').at(-1)?.at >= FIRST_NIGHT + n * DAY;
    let n = nights;
    do await night(n);
    while ((!hadReport(n) || invariants.unsettled().length > 0) && ++n < nights + MOST_CALM_NIGHTS);
    if (n === nights + MOST_CALM_NIGHTS && !hadReport(n - 1))
      truth.addViolation('all comes to rest', 'no night came to its end');
    machine.start('verify', () => invariants.finish());
    await machine.runUntil(machine.now + SECOND, check);
  } catch (error) {
    if (error !== truth) throw error;
  }

  const events = eventsAfter(session.store, 0);
  if (onEvent) events.forEach(onEvent);
  world.isOver = true;
  for (const process of machine.processes.values()) machine.kill(process);
  session.store.close();
  rmSync(root, { recursive: true, force: true });
  const history = createHash('md5')
    .update(JSON.stringify(events.map(({ at, type }) => [at, type])))
    .digest('hex');
  const seen = {};
  for (const { type } of events) seen[type] = (seen[type] ?? 0) + 1;
  return { seed, crashAt, violations: truth.violations, history, writes, faults: faults.counts, seen };
}

/** Schedules the author's actions and the machine faults for one night. */
function scheduleNight(world) {
  const { machine, random, faults } = world;
  const atRandomTime = (action, within = EVENING + NIGHT + MORNING) =>
    machine.outside(random.between(1, within), action);
  for (let n = random.between(2, 5); n > 0; n -= 1)
    atRandomTime(() => runAuthorAction(world, 'commission'), EVENING + MINUTE);
  for (let n = random.between(0, 8); n > 0; n -= 1) atRandomTime(() => runAuthorAction(world, 'answer'));
  if (random.chance(0.3)) atRandomTime(() => runAuthorAction(world, 'cancel'), 2 * MINUTE);
  for (const [name, inject] of Object.entries(MACHINE_FAULTS)) {
    for (const within of [MINUTE, NIGHT + MORNING])
      atRandomTime(() => faults.occurs(name, 0.25) && inject(world), within);
  }
}
