import { cpSync, readdirSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { backUp } from '../../app/operations/backup.js';
import { restore } from '../../app/operations/restore.js';
import { verify } from '../../app/operations/verify.js';
import * as seats from '../../app/usecases/seats.js';
import { seatJson } from '../../app/views/seats.js';
import { DAY, HOUR } from '../../core/time/duration.js';
import { workspaceAt } from '../../core/workspace.js';
import { halt } from '../../decisions/work.js';
import { seatConfigHash } from '../../orchestrator/budget/usage.js';
import { problemsIn } from '../../orchestrator/runtime/problems.js';
import { addItem } from '../../registry/items.js';
import { reserve, settle } from '../../store/charges.js';
import { putCooldown } from '../../store/cooldowns.js';
import { putFigures } from '../../store/figures.js';
import { rescue } from '../../store/folder/rescue.js';
import { haltedAt } from '../../store/halt.js';
import { listItems } from '../../store/items.js';
import { addSlot } from '../../store/slots.js';
import { cli } from '../support/cli.js';
import { folder, read, repository, write } from '../support/files.js';
import { provider } from '../support/provider.js';
import { openFolderWithSeats } from '../support/seats.js';
import { brief, commission, open, outcomeOf, runNight, runTick } from '../support/session.js';
import { settings, slotSummaries } from '../support/unattended.js';

const DAILY = { jobs: { daily: { schedule: '30 2 * * *', run: 'true' } }, timezone: 'UTC', sandbox: 'off' };
const SEAT = {
  provider: 'openai',
  baseUrl: 'http://127.0.0.1:9/v1',
  model: 'm',
  budgets: [{ tokens: 1e6, per: 'week' }],
};

function backUpNow({ store }) {
  const path = join(folder(), 'backup');
  backUp(store, path);
  return path;
}

/** It is noon on a Wednesday. */
async function backedUp(seat = SEAT) {
  const session = openFolderWithSeats({ main: seat }, DAILY);
  await runTick(session);
  session.spend('main', 100_000);
  const backup = backUpNow(session);
  session.clock.sleep(HOUR);
  return { ...session, backup };
}

const mainSeat = (session) => seatJson(seats.list(session)[0]);

describe('beside a whole store, a restore carries over', () => {
  test('the charges, once however often it is done', async () => {
    const session = await backedUp();
    session.spend('main', 860_000);
    for (const _ of [1, 2]) {
      expect(await restore(session, session.backup)).toMatchObject({ carriedOver: true });
      expect(mainSeat(session)).toMatchObject({ percent: 96, band: 'act' });
    }
  });

  test('an open reservation as spent, and the settlement of one that was open in the backup', async () => {
    const session = await backedUp();
    const hold = (purpose, tokens) => reserve(session.store, { purpose, seat: 'main', model: 'm', tokens, usd: null });
    hold('given back', 300_000);
    const backup = backUpNow(session);
    settle(session.store, 'given back', [], null);
    hold('open', 200_000);
    await restore(session, backup);
    expect(mainSeat(session).windows).toMatchObject([{ settled: 300_000, reserved: 0 }]);
  });

  test('cooldowns, providers’ figures and a stop', async () => {
    const session = await backedUp();
    const { store, clock, config } = session;
    const until = clock.now() + HOUR;
    putCooldown(store, 'main', seatConfigHash(config.seats.main), { kind: 'spent', cause: 'out', until });
    putFigures(store, 'main', [{ spanMs: 5 * HOUR, family: null, percent: 70, resetsAt: until, overage: false }]);
    halt(store);
    await restore(session, session.backup);
    expect(session.seatUsage('main')).toMatchObject({ percent: 70, rest: { until } });
    expect(haltedAt(store)).toBe(clock.now());
  });

  test('the slots that have run, with their verdicts, and the one that has not is still made up', async () => {
    const session = await backedUp();
    session.clock.sleep(DAY);
    await runTick(session);
    session.clock.sleep(DAY);
    await restore(session, session.backup);
    await runTick(session);
    expect(slotSummaries(session, 'daily')).toEqual(['01-08T02:30 passed late', '01-09T02:30 passed late']);
    expect((await verify(session.store)).filter(({ result }) => result !== 'pass')).toEqual([]);
  });

  test('the end of a slot that was waiting in the backup', async () => {
    const session = await backedUp();
    addSlot(session.store, { job: 'daily', at: session.clock.now(), origin: 'manual', late: false });
    const backup = backUpNow(session);
    await runTick(session);
    await restore(session, backup);
    expect((await runTick(session)).slots).toEqual([]);
  });

  test('the numbers of ids, attempts and generations', async () => {
    const session = await backedUp();
    const id = commission(session, 'echo done', { kind: 'document' });
    const backup = backUpNow(session);
    addItem(session.store, 'Taken away');
    const before = await runNight(session);
    await restore(session, backup);
    expect(addItem(session.store, 'New').id).toBe('item-3');
    const after = await runNight(session);
    expect(outcomeOf(session, id).attempt.id).toBe('commission-1.2');
    expect(after.generation).toBeGreaterThan(before.generation);
    expect([before.report.id, after.report.id]).toEqual(['report-2', 'report-4']);
  });

  test('an action that has run, and a grant that was used up', async () => {
    const log = join(folder(), 'log');
    const { json } = cli(repository(settings({ redis: 'off', actions: { publish: { run: `echo ran >> ${log}` } } })));
    await json('commission', 'add', 'Change', '--run', 'echo x > a', '--check', 'true');
    await json('night');
    await json('commission', 'add', 'Send', '--run', 'echo sent', '--effect', 'network');
    await json('card', 'answer', 'card-2', 'once');
    const backup = join(folder(), 'backup');
    for (const command of [['backup', backup], ['card', 'answer', 'card-1', 'publish'], ['night'], ['restore', backup]])
      await json(...command);
    await json('card', 'answer', 'card-1', 'publish');
    expect(read(log)).toBe('ran\n');
    expect(await json('action', 'list')).toMatchObject([{ state: 'passed' }]);
    expect((await json('ruling', 'list')).map(({ choice }) => choice)).not.toContain('once');
  });
});

describe('with no record of what came after the backup', () => {
  const LOSSES = {
    missing: ({ workspace }) => rmSync(workspace.database),
    corrupt: ({ workspace }) => writeFileSync(workspace.database, 'Not a database'.repeat(1000)),
    'begun afresh'({ root, workspace, clock }) {
      rmSync(workspace.state, { recursive: true });
      const { store } = open(root, { clock });
      addItem(store, 'Afresh');
      store.close();
    },
  };

  async function restoredAfter(loss, session, backup = session.backup) {
    session.store.close();
    LOSSES[loss](session);
    expect(await restore(session, backup)).toMatchObject({ carriedOver: false });
    return open(session.root, { clock: session.clock });
  }

  test.each(Object.keys(LOSSES))('as the store is %s, spend is unknown until the window resets', async (loss) => {
    const session = await restoredAfter(loss, await backedUp());
    expect(mainSeat(session)).toMatchObject({
      percent: null,
      band: 'unknown',
      resetsAt: '2026-01-12T00:00:00.000Z',
      windows: [{ settled: null, percent: null }],
    });
    expect(problemsIn(session.store, session.config)).toEqual([expect.stringContaining('seat resume main')]);
    session.clock.sleep(5 * DAY);
    expect(mainSeat(session)).toMatchObject({ percent: 0, band: 'ok' });
  });

  test('a five-hour window is unknown for five hours, and a second restore does not make it known', async () => {
    const before = await backedUp({ ...SEAT, budgets: [{ tokens: 1e6, per: '5h' }] });
    const session = await restoredAfter('missing', before);
    await restore(session, before.backup);
    session.clock.sleep(4.5 * HOUR);
    expect(mainSeat(session).band).toBe('unknown');
    session.clock.sleep(HOUR);
    expect(mainSeat(session).band).toBe('ok');
  });

  test('no model is called until the author says how much was used, and spend counts on from there', async () => {
    const { seat, requests } = await provider();
    const session = await restoredAfter('missing', await backedUp({ ...seat(), budgets: SEAT.budgets }));
    const id = brief(session);
    await runNight(session);
    expect(requests).toEqual([]);
    expect(seats.resume(session, 'main', 40).percent).toBe(40);
    await runNight(session);
    expect(outcomeOf(session, id).attempt.state).toBe('judged');
    expect(mainSeat(session).percent).toBeGreaterThan(40);
    expect(() => seats.resume(session, 'main', 0)).toThrow('is known');
  });

  test('a grant for one use is taken as used', async () => {
    const root = folder(settings({ redis: 'off' }));
    const { json } = cli(root);
    await json('commission', 'add', 'Send', '--run', 'echo sent', '--effect', 'network');
    await json('card', 'answer', 'card-1', 'once');
    await json('backup', 'backup');
    expect(await json('ruling', 'list')).toMatchObject([{ choice: 'once' }]);
    LOSSES.missing({ workspace: workspaceAt(root) });
    await json('restore', 'backup');
    expect(await json('ruling', 'list')).toEqual([]);
  });

  test('no slot since the backup is run, and ids and generations skip ahead', async () => {
    const before = await backedUp();
    addSlot(before.store, { job: 'daily', at: before.clock.now(), origin: 'manual', late: false });
    const backup = backUpNow(before);
    before.clock.sleep(DAY);
    const session = await restoredAfter('missing', before, backup);
    expect((await runTick(session)).generation).toBeGreaterThan(1000);
    expect(slotSummaries(session, 'daily')).toEqual(['01-07T13:00 unknown']);
    expect(addItem(session.store, 'New').id).toBe('item-1001');
  });
});

test('a store that was saved while the clock was a year ahead does not stop the restored one’s jobs', async () => {
  const before = await backedUp();
  before.clock.sleep(365 * DAY);
  await runTick(before);
  rmSync(before.workspace.database);
  rescue(before.store);
  before.store.close();
  before.clock.sleep(-365 * DAY);
  await restore(before, before.backup);
  const session = open(before.root, { clock: before.clock });
  session.clock.sleep(DAY);
  await runTick(session);
  expect(slotSummaries(session, 'daily')).toContainEqual(expect.stringMatching(/^01-08T02:30 passed/));
});

test('an empty record keeps off the files that the lost one left', async () => {
  const before = await backedUp();
  write(before.workspace.reports, { 'report-2000/report.md': 'Old' });
  write(before.workspace.attempts, { 'commission-3000.1/evidence/out': 'Old' });
  before.store.close();
  rmSync(before.workspace.database);
  await restore(before, null);
  const session = open(before.root, { clock: before.clock });
  expect(commission(session, 'true')).toBe('commission-3001');
  await runNight(session);
  expect(readdirSync(session.workspace.reports).sort()).toEqual(['report-2000', 'report-2001']);
});

test('a restore that is killed before any rename loses no charge, and can be run again', async () => {
  const original = await backedUp();
  await runNight(original);
  const backup = backUpNow(original);
  original.spend('main', 860_000);
  addItem(original.store, 'Since the backup');
  original.store.close();
  rmSync(original.workspace.reports, { recursive: true });
  const preload = folder({
    'kill.cjs': `const fs = require('node:fs'), rename = fs.renameSync;
      let left = Number(process.env.RENAMES);
      fs.renameSync = (...paths) => (left-- === 0 ? process.kill(process.pid, 'SIGKILL') : rename(...paths));`,
  });
  let renames = 0;
  for (let exit = null; exit === null; renames += 1) {
    const root = folder();
    cpSync(original.root, root, { recursive: true });
    const env = { RENAMES: renames, NODE_OPTIONS: `--require ${preload}/kill.cjs` };
    ({ exit } = await cli(root, env).run('restore', backup));
    const context = { ...original, workspace: workspaceAt(root) };
    await restore(context, backup);
    const session = open(root, { clock: original.clock });
    expect(mainSeat(session).percent).toBe(96);
    expect(listItems(session.store, 'all')).toEqual([]);
  }
  expect(renames).toBeGreaterThan(3);
});
