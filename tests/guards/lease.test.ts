import { describe, expect, test } from 'vitest';
import { thisProcess } from '../../core/process/identity.js';
import { NIGHT_ENDED } from '../../core/records/attempt.js';
import { requestCommissionStop } from '../../decisions/work.js';
import { HeldLease, LEASE_LIFETIME, leaseState } from '../../orchestrator/runtime/lease.js';
import { Pass } from '../../orchestrator/runtime/pass.js';
import { answerBaseRequest, answerRequest } from '../../orchestrator/runtime/worker-requests.js';
import { addItem } from '../../registry/items.js';
import { getAttempt } from '../../store/attempts.js';
import { getLease, putLease } from '../../store/lease.js';
import { folder, repository } from '../support/files.js';
import { anOutcome, NO_FILES } from '../support/orders.js';
import { openFolderWithSeats } from '../support/seats.js';
import { brief, commission, events, open } from '../support/session.js';

const LOST = 'no longer holds the lease';

describe('the lease', () => {
  test('has lapsed as soon as its process is dead', () => {
    // No process has an id as high as this.
    expect(leaseState({ expiresAt: 1, process: { ...thisProcess(), pid: 2 ** 30 } }, 0)).toBe('lapsed');
  });

  test('is on record as lapsed only if it was not given back', () => {
    const session = open();
    HeldLease.take(session.store, 'night').release();
    HeldLease.take(session.store, 'night');
    session.clock.advance(LEASE_LIFETIME);
    HeldLease.take(session.store, 'night').release();
    expect(events(session, 'lease.lapsed')).toMatchObject([{ generation: 2 }]);
  });

  test('is not taken by a process that another beat to the lock', () => {
    const late = open();
    const rival = open(late.root, { clock: late.clock });
    const write = late.store.write.bind(late.store);
    late.store.write = (change) => {
      HeldLease.take(rival.store, 'sweep');
      return write(change);
    };
    expect(HeldLease.take(late.store, 'night')).toBeNull();
  });

  test('is seen to be held without waiting for its holder’s lock', () => {
    const holder = open();
    const { store } = open(holder.root, { clock: holder.clock });
    const lease = HeldLease.take(holder.store, 'night');
    expect(lease.store.write(() => store.withoutWaiting(() => HeldLease.take(store, 'sweep')))).toBeNull();
  });

  test('allows no write once it has been given back', () => {
    const lease = HeldLease.take(open().store, 'night');
    lease.release();
    expect(() => addItem(lease.store, 'Late')).toThrow(LOST);
  });

  test('allows no write from an earlier generation of the same holder', () => {
    const { store } = open();
    const lease = HeldLease.take(store, 'night');
    putLease(store, { ...getLease(store), generation: 2 });
    expect(() => addItem(lease.store, 'Late')).toThrow(LOST);
  });

  test('cannot be kept or handed on after a takeover', () => {
    const { store, clock } = open();
    const old = HeldLease.take(store, 'night');
    clock.advance(LEASE_LIFETIME);
    HeldLease.take(store, 'night');
    expect(() => old.keep()).toThrow(LOST);
    expect(() => old.transfer({ seat: null, servedModel: null, reason: '', briefing: null }, () => {})).toThrow(LOST);
  });

  test('is renewed at once when the machine wakes', () => {
    const { store, clock } = open();
    const lease = HeldLease.take(store, 'night');
    clock.sleep(10 * LEASE_LIFETIME);
    lease.keep();
    expect(HeldLease.take(store, 'sweep')).toBeNull();
  });
});

describe('the store', () => {
  test('takes the write lock before a change reads anything', () => {
    const { root, store } = open();
    const other = open(root).store;
    store.write(() => expect(() => other.withoutWaiting(() => addItem(other, 'Between'))).toThrow('locked'));
  });

  test('waits for locks again after an action that did not', () => {
    const { store } = open();
    const usual = store.db.pragma('busy_timeout');
    store.withoutWaiting(() => {});
    expect(store.db.pragma('busy_timeout')).toEqual(usual);
  });
});

describe('a worker', () => {
  const SEAT = { provider: 'anthropic', model: 'big-5', keyEnv: 'K', budgets: [{ tokens: 1_000_000, per: 'day' }] };

  /** An attempt that has been dispatched, and claimed as "mine". */
  async function claimed(session = open(folder()), id = commission(session, 'echo done', { kind: 'document' })) {
    const { store, workspace, config } = session;
    const lease = HeldLease.take(store, 'night');
    const queue = { send: async () => {}, serve: () => {} };
    await new Pass(lease, workspace, queue).run(config, { schedules: 'none', commissions: 'all' });
    lease.release();
    const attempt = `${id}.1`;
    const usual = { attempt, claim: 'mine', process: thisProcess(), outcome: anOutcome(), cargo: NO_FILES, have: [] };
    const ask = (type, keys = {}) => answerRequest(store, workspace, { ...usual, type, ...keys });
    ask('claim');
    return {
      ask,
      askForBase: (keys = {}) => answerBaseRequest(store, workspace, { ...usual, type: 'base', ...keys }),
      recall: (cause = 'you cancelled it') => requestCommissionStop(store, id, cause),
      state: () => getAttempt(store, attempt).state,
    };
  }

  test('whose work is recalled has its heartbeat refused, but not a repeat of its claim', async () => {
    const { ask, recall } = await claimed();
    recall();
    expect(ask('heartbeat')).toBe('refused');
    expect(ask('claim')).toBe('accepted');
  });

  test('whose work is recalled does not have its outcome judged', async () => {
    const { ask, recall, state } = await claimed();
    recall();
    ask('outcome');
    expect(state()).toBe('stopped');
  });

  test('that was stopped in a command does not have its outcome judged', async () => {
    const { ask, state } = await claimed();
    ask('outcome', { outcome: anOutcome({ status: 'stopped' }) });
    expect(state()).toBe('stopped');
  });

  test.each([
    [NIGHT_ENDED, 'finished'],
    ['you vetoed its answer', 'stopped'],
  ])('whose model is recalled because “%s” leaves its attempt %s', async (cause, expected) => {
    const session = openFolderWithSeats({ main: { ...SEAT, provenance: 'unproven-ok' } });
    const { ask, recall, state } = await claimed(session, brief(session, 'Write a note', { seat: 'main' }));
    recall(cause);
    ask('outcome', { outcome: anOutcome({ status: 'stopped' }) });
    expect(state()).toBe(expected);
  });

  test('cannot start again once it has handed in its outcome', async () => {
    const { ask } = await claimed();
    ask('outcome');
    expect(ask('claim')).toBe('refused');
    expect(ask('heartbeat')).toBe('refused');
  });

  test('is sent the repository only under its own claim, and only while it works', async () => {
    const { ask, askForBase } = await claimed(open(repository({ a: '1\n' })));
    expect(await askForBase()).toHaveProperty('bundle');
    expect(await askForBase({ claim: 'another' })).toBe('refused');
    ask('outcome');
    expect(await askForBase()).toBe('refused');
  });
});
