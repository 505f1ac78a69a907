import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { parseConfig } from '../../core/config/load.js';
import { NO_ACCOUNT } from '../../core/records/account.js';
import { addRuling } from '../../decisions/add-ruling.js';
import { orderMerge } from '../../decisions/kinds/merge.js';
import { cancelCommission, requeueCommission } from '../../decisions/work.js';
import { whyDependenciesBlockMerge } from '../../orchestrator/merge/build.js';
import { canBeOffered } from '../../orchestrator/merge/card.js';
import { checkMerged, refuseUnlessPassed } from '../../orchestrator/merge/check.js';
import { orderWithCurrentConfig } from '../../orchestrator/merge/current-order.js';
import { fastForward } from '../../orchestrator/merge/fast-forward.js';
import { carryOutMerges } from '../../orchestrator/merge/merge.js';
import { requestMerge, whyUnmergeable } from '../../orchestrator/merge/order.js';
import { HeldLease } from '../../orchestrator/runtime/lease.js';
import { moveItem } from '../../registry/items.js';
import { getCommission, setCommissionState } from '../../store/commissions.js';
import { getItem } from '../../store/items.js';
import { mergesOf } from '../../store/merges.js';
import { commit, folder, git, repository, write } from '../support/files.js';
import { anOrder, anOutcome, ran } from '../support/orders.js';
import { addAuthorRuling, clause, ratifyClauses } from '../support/rulings.js';
import { commission, open, runNight } from '../support/session.js';
import { settings } from '../support/unattended.js';

describe('a merge that has been ordered', () => {
  /** A workspace in which a change to `a` has passed. Its check is the script `check.sh`. */
  async function passed() {
    const yaml = settings({ sandbox: 'off', checks: { test: 'sh check.sh' } });
    const session = open(repository({ ...yaml, a: '1\n', 'check.sh': 'true\n' }));
    const { root, store, workspace, config } = session;
    const id = commission(session, 'echo 2 > a', { checks: ['test'] });
    await runNight(session);

    /** Calls `meanwhile` once the merge has begun, and gives the merge's record. */
    async function merge({
      which = id,
      force = false,
      meanwhile = () => {},
      signal = new AbortController().signal,
    } = {}) {
      requestMerge(store, which, force);
      const lease = HeldLease.take(store, 'merge');
      const merging = carryOutMerges(lease.store, workspace, config, signal);
      await meanwhile();
      await merging.finally(() => lease.release());
      return mergesOf(store, which).at(-1);
    }
    return { ...session, id, merge, isOnMain: () => git(root, 'show', 'main:a') === '2' };
  }

  test('is refused if its check cannot run on the merged tree, until it is forced', async () => {
    const { root, merge, isOnMain } = await passed();
    commit(root, 'Need a missing program', { 'check.sh': 'exit 127\n' });
    expect((await merge()).fault).toMatchObject({ kind: 'unfinished', cause: expect.stringContaining('Add --force') });
    expect(isOnMain()).toBe(false);
    expect(await merge({ force: true })).toMatchObject({ state: 'merged', forced: true });
    expect(isOnMain()).toBe(true);
  });

  test.each([
    ['cancelled', (store, id) => cancelCommission(store, id, 'you cancelled it')],
    ['sent back', requeueCommission],
  ])('is refused if the work is %s meanwhile', async (_, change) => {
    const { store, id, merge, isOnMain } = await passed();
    const { fault } = await merge({ meanwhile: () => change(store, id) });
    expect(fault).toEqual({ kind: 'refused', cause: 'it was sent back or cancelled meanwhile' });
    expect(isOnMain()).toBe(false);
  });

  /** Moves main, so that a merge is checked again. Gives a function that calls `act` while that check runs. */
  function duringTheCheck(root) {
    const signals = folder();
    commit(root, 'Wait in the check', {
      'check.sh': `touch ${signals}/begun; until [ -e ${signals}/go ]; do sleep 0.05; done\n`,
    });
    return (act) => async () => {
      await expect.poll(() => existsSync(join(signals, 'begun'))).toBe(true);
      act();
      write(signals, { go: '' });
    };
  }

  test('is refused if a ruling that forbids what it adds is made while it is checked', async () => {
    const { root, store, merge, isOnMain } = await passed();
    const probe = { forbid: { pattern: '2', globs: ['a'] }, check: null };
    const forbid = () => addRuling(store, { text: 'No twos', item: null, topic: null, probe, supersedes: null });
    const { fault } = await merge({ meanwhile: duringTheCheck(root)(forbid) });
    expect(fault).toMatchObject({ kind: 'failed', cause: expect.stringContaining('ruling-2') });
    expect(isOnMain()).toBe(false);
  });

  test('is refused if the work that it is built on is declined while it is checked', async () => {
    const session = await passed();
    const { root, store, id, merge, isOnMain } = session;
    const later = commission(session, 'echo 1 > b', { checks: ['test'], after: [id] });
    await runNight(session);
    const decline = () => cancelCommission(store, id, 'you declined it');
    const { fault } = await merge({ which: later, meanwhile: duringTheCheck(root)(decline) });
    expect(fault).toEqual({ kind: 'refused', cause: `it is built on ${id}, which is now cancelled` });
    expect(isOnMain()).toBe(false);
  });

  test('is refused if it is for an attempt that a later one has replaced', async () => {
    const session = await passed();
    const { store, id, merge } = session;
    requeueCommission(store, id);
    await runNight(session);
    orderMerge(store, addAuthorRuling(session, 'Merge it'), id, `${id}.1`, false);
    expect((await merge()).fault).toMatchObject({ cause: 'it was sent back or cancelled meanwhile' });
  });

  test('is refused if the work’s own branch has moved since its verdict', async () => {
    const { root, merge } = await passed();
    git(root, 'branch', '--force', 'steward/1-some-work', 'main');
    expect((await merge()).fault).toMatchObject({ cause: expect.stringContaining('has moved since its verdict') });
  });

  test('runs a check that has been changed since the verdict', async () => {
    const { config, merge } = await passed();
    config.checks = parseConfig('checks: { test: "false" }').checks;
    expect((await merge()).fault).toMatchObject({ kind: 'failed' });
  });

  test('moves nothing if Steward shuts down meanwhile, and is finished later', async () => {
    const { merge, isOnMain } = await passed();
    const shutdown = new AbortController();
    expect((await merge({ signal: shutdown.signal, meanwhile: () => shutdown.abort() })).fault).toBeNull();
    expect(isOnMain()).toBe(false);
    expect((await merge()).state).toBe('merged');
  });

  test('gives up on a branch that moves during each of three checks', async () => {
    const { root, merge } = await passed();
    const moveMain = `git -C ${root} -c user.name=A -c user.email=a@example.com commit --allow-empty -m Moved\n`;
    commit(root, 'Move main in each check', { 'check.sh': moveMain });
    expect((await merge()).fault).toMatchObject({ cause: 'main kept moving while the merge was being checked' });
    expect(git(root, 'rev-list', '--count', '--grep=^Moved', 'main')).toBe('3');
  });

  test('does not call an item done that the author has dropped', async () => {
    const { store, merge } = await passed();
    await merge({ meanwhile: () => moveItem(store, getItem(store, 'item-1'), 'dropped', 'ruling') });
    expect(getItem(store, 'item-1').state).toBe('dropped');
  });

  test('leaves its item open while other work on it is to come', async () => {
    const session = await passed();
    commission(session, 'true', { item: 'item-1' });
    expect((await session.merge()).state).toBe('merged');
    expect(getItem(session.store, 'item-1').state).toBe('open');
  });
});

test('a branch that is not at the expected tip is not moved', async () => {
  const root = repository();
  commit(root, 'Second');
  const next = git(root, 'commit-tree', 'main^{tree}', '-p', 'main', '-m', 'Third');
  await fastForward(root, 'main', git(root, 'rev-parse', 'main^'), next, 'test');
  expect(git(root, 'log', '-1', '--format=%s')).toBe('Second');
});

test('the checks of a merge lose an effect that has been denied since the verdict', () => {
  const session = open();
  const order = anOrder({ commission: commission(session, 'true'), terms: { effects: ['network'] } });
  expect(orderWithCurrentConfig(session.store, session.config, order).terms.effects).toEqual(['network']);
  ratifyClauses(session, clause('Offline', 'deny: [network]'));
  expect(orderWithCurrentConfig(session.store, session.config, order).terms.effects).toEqual([]);
});

test.each([
  ['is cancelled', 'which is now cancelled', (store, id) => setCommissionState(store, id, 'cancelled')],
  [
    'has its item dropped',
    'whose item you dropped',
    (store) => moveItem(store, getItem(store, 'item-1'), 'dropped', 'ruling'),
  ],
])('work cannot be merged if a dependency of its dependency %s', (_, cause, change) => {
  const session = open();
  const { store } = session;
  const first = commission(session, 'true');
  const second = commission(session, 'true', { after: [first] });
  const third = commission(session, 'true', { after: [second] });
  for (const id of [first, second]) setCommissionState(store, id, 'passed');
  change(store, first);
  expect(whyDependenciesBlockMerge(store, getCommission(store, third))).toBe(`it is built on ${first}, ${cause}`);
});

describe('a test that is red on the merged tree', () => {
  function redRun(passed, failing) {
    const cases = failing.map((title) => ({ title, result: 'fail', message: '', isFile: false }));
    const tests = { kind: 'listed', total: passed + cases.length, passed, cases };
    return { type: 'check', name: 'test', on: 'candidate', ...ran(1), tests };
  }

  async function forceMerge(runs, fixed = []) {
    const order = anOrder({ terms: { checks: [{ name: 'test', run: 'true' }] } });
    const runAt = async ({ terms }, at) => terms.checks.map(() => runs[at]);
    const checks = await checkMerged(order, { tip: 'tip', merged: 'merged' }, fixed, runAt);
    refuseUnlessPassed({ checks, forced: true, branch: 'main' });
  }

  test('is excused if it is red on the tip too', async () => {
    await expect(forceMerge({ tip: redRun(1, ['a']), merged: redRun(1, ['a']) })).resolves.toBeUndefined();
  });

  test.each([
    ['it is green on the tip', { tip: redRun(1, ['b']), merged: redRun(1, ['a']) }, []],
    ['the work is said to have fixed it', { tip: redRun(1, ['a']), merged: redRun(1, ['a']) }, ['a']],
  ])('stops even a forced merge if %s', async (_, runs, fixed) => {
    await expect(forceMerge(runs, fixed)).rejects.toThrow('fails once it is merged');
  });

  test('stops even a forced merge if no test passes', async () => {
    await expect(forceMerge({ tip: redRun(0, ['a']), merged: redRun(0, ['a']) })).rejects.toThrow(
      'fails once it is merged',
    );
  });
});

describe('an unverified change', () => {
  const verdict = (code, result = 'unverified') => ({ result, reasons: [{ code, message: '' }] });
  const changes = { files: [], candidate: { commit: 'c', tree: 't' } };
  const ATTEMPT = {
    order: anOrder({ terms: { kind: 'change' } }),
    branch: 'steward/1',
    outcome: anOutcome({ changes }),
    verdict: verdict('no-check'),
  };
  const WORK = { id: 'commission-1', state: 'unverified', terms: { kind: 'change' } };

  test('is offered, and can be merged only by force', () => {
    expect(canBeOffered(ATTEMPT)).toBe(true);
    expect(whyUnmergeable(WORK, ATTEMPT, true)).toBeNull();
    expect(whyUnmergeable(WORK, ATTEMPT, false).message).toContain('--force');
  });

  test.each([
    ['has failed', { verdict: verdict('check-failed', 'failed') }],
    ['was not run to its end', { verdict: verdict('not-run') }],
    ['was not saved', { verdict: verdict('not-saved') }],
    ['has no branch', { branch: null }],
    [
      'is blocked',
      { outcome: anOutcome({ receipts: [{ type: 'loop', account: { ...NO_ACCOUNT, outcome: 'blocked' } }] }) },
    ],
  ])('is not offered if it %s', (_, attempt) => {
    expect(canBeOffered({ ...ATTEMPT, ...attempt })).toBe(false);
  });

  test.each([
    ['has failed', 'failed', { state: 'failed' }, {}],
    ['is cancelled', 'refused', { state: 'cancelled' }, {}],
    ['is a document', 'usage', { terms: { kind: 'document' } }, {}],
    ['was not saved', 'refused', {}, { verdict: verdict('not-saved') }],
    ['has no commit', 'refused', {}, { outcome: anOutcome() }],
  ])('cannot be forced if it %s, and the error is “%s”', (_, code, work, attempt) => {
    expect(whyUnmergeable({ ...WORK, ...work }, { ...ATTEMPT, ...attempt }, true)).toMatchObject({ code });
  });
});
