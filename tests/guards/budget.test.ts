import { describe, expect, test } from 'vitest';
import { thisProcess } from '../../core/process/identity.js';
import { MIN_OUTPUT_TOKENS } from '../../core/records/context-limits.js';
import { DAY, HOUR, MINUTE } from '../../core/time/duration.js';
import { halt } from '../../decisions/work.js';
import { placeWork } from '../../orchestrator/budget/admission.js';
import { askLeaseModel, usableLeaseSeat } from '../../orchestrator/budget/lease-call.js';
import { seatForSpare } from '../../orchestrator/budget/pace.js';
import { restAfter, restSeat } from '../../orchestrator/budget/rest.js';
import { callSeat, settleLostCalls } from '../../orchestrator/budget/seat-call.js';
import { SMALLEST_INPUT } from '../../orchestrator/budget/usage.js';
import { HeldLease } from '../../orchestrator/runtime/lease.js';
import { reserve } from '../../store/charges.js';
import { putFigures } from '../../store/figures.js';
import { insertHandoff, updateHandoff } from '../../store/handoffs.js';
import { markProved } from '../../store/lease.js';
import { provider } from '../support/provider.js';
import { openFolderWithSeats } from '../support/seats.js';

const SEAT = { provider: 'anthropic', model: 'big-5', keyEnv: 'K', budgets: [{ tokens: 1_000_000, per: 'day' }] };
const IN_DOLLARS = { budgets: [{ usd: 10, per: 'day' }] };
const PRICES = { 'big-5': { input: 10, output: 10, cacheRead: 10, cacheWrite: 10 } };

/** A workspace whose one seat, "main", has the lease. */
function holding(seat = {}) {
  const session = openFolderWithSeats(
    { main: { ...SEAT, ...seat } },
    { prices: PRICES, timezone: 'UTC', orchestrator: { bands: { schedule: 80, act: 90 } } },
  );
  HeldLease.take(session.store, 'night', () => 'main').release();
  return session;
}

function reserveOn({ store }, tokens, usd = null, caller = null) {
  reserve(store, { purpose: 'other work', seat: 'main', model: 'big-5', tokens, usd }, caller);
}

function rest({ store, config, clock }, kind) {
  restSeat(store, config, 'main', { kind, cause: 'it is resting', until: clock.now() + HOUR });
}

function beginHandoff({ store, clock }) {
  const handoff = insertHandoff(store, {
    trigger: 'band',
    from: 'main',
    reason: '',
    override: null,
    dueAt: clock.now(),
  });
  updateHandoff(store, { ...handoff, state: 'stopped' });
}

describe('a seat’s band', () => {
  test.each([
    [799_999, 'ok'],
    [800_000, 'schedule'],
    [899_999, 'schedule'],
    [900_000, 'act'],
  ])('with bands at 80 and 90 percent, %d tokens of a million is %s', (tokens, band) => {
    const session = holding();
    session.spend('main', tokens);
    expect(session.seatUsage('main').band).toBe(band);
  });

  test.each([
    [0, 'ok'],
    [1, 'act'],
  ])('with a budget for exactly one call and %d tokens used, it is %s', (used, band) => {
    const session = holding({ budgets: [{ tokens: SMALLEST_INPUT + MIN_OUTPUT_TOKENS, per: 'day' }] });
    session.spend('main', used);
    expect(session.seatUsage('main').band).toBe(band);
  });

  test.each([
    [{ percent: 59 }, 'ok'],
    [{ percent: 60 }, 'act'],
    [{ percent: 60, family: 'big' }, 'act'],
    [{ percent: 60, family: 'small' }, 'ok'],
    [{ percent: 1, overage: true }, 'act'],
  ])('with stopAt 60, a provider’s figure of %j makes it %s', (figure, band) => {
    const session = holding({ stopAt: 60 });
    const usual = { spanMs: DAY, family: null, overage: false, resetsAt: session.clock.now() + HOUR };
    putFigures(session.store, 'main', [{ ...usual, ...figure }]);
    expect(session.seatUsage('main').band).toBe(band);
  });

  test('it is act while the provider says that the seat has run out', () => {
    const session = holding();
    rest(session, 'spent');
    expect(session.seatUsage('main').band).toBe('act');
  });

  test('a provider cannot rest a seat for more than 31 days', () => {
    expect(restAfter({ class: 'exhausted', message: 'no', retryAfterMs: 365 * DAY }, 0).until).toBe(31 * DAY);
  });
});

describe('a brief with a cap of 300,000 tokens', () => {
  const place = ({ store, config }, seat = 'main') => placeWork(store, config, { seat, model: null, cap: 300_000 });

  test('is allowed its cap, and no more', () => {
    expect(place(holding())).toMatchObject({ kind: 'now', allowance: { tokens: 300_000, usd: 3 }, narrowed: false });
  });

  test('is allowed only the tokens that are left below stopAt', () => {
    const session = holding({ stopAt: 50 });
    session.spend('main', 400_000);
    expect(place(session)).toMatchObject({ allowance: { tokens: 100_000 }, narrowed: true });
  });

  test('is allowed only the dollars that are left', () => {
    const session = holding(IN_DOLLARS);
    session.spend('main', 0, 8);
    expect(place(session)).toMatchObject({ allowance: { usd: 2 }, narrowed: true });
  });

  test.each([
    ['other work has reserved tokens that it needs', {}, (session) => reserveOn(session, 700_001)],
    ['other work has reserved dollars that it needs', IN_DOLLARS, (session) => reserveOn(session, 0, 7.01)],
    ['a handoff is under way', {}, beginHandoff],
  ])('waits while %s', (_, seat, arrange) => {
    const session = holding(seat);
    arrange(session);
    expect(place(session).kind).toBe('soon');
  });

  test.each([
    ['is at the acting band', 'held', (session) => session.spend('main', 900_000)],
    ['rests after a fault', 'held', (session) => rest(session, 'fault')],
    ['has only failed its proof', 'now', (session) => rest(session, 'proof')],
  ])('on a named seat that %s is placed as: %s', (_, kind, arrange) => {
    const session = holding();
    arrange(session);
    expect(place(session).kind).toBe(kind);
  });

  test('is held if its model has no price and the budget is in dollars', () => {
    const { store, config } = holding(IN_DOLLARS);
    expect(placeWork(store, config, { seat: 'main', model: 'unpriced-1', cap: 300_000 }).kind).toBe('held');
  });

  test('that names no seat waits until the lease’s seat has proved its model', () => {
    const session = holding();
    expect(place(session, null).kind).toBe('soon');
    markProved(session.store, 'big-5');
    expect(place(session, null).kind).toBe('now');
  });
});

describe('spare work at noon, with busy agents', () => {
  const spareSeat = ({ store, config }) => seatForSpare(store, config, { seat: null, model: null, cap: 1000 });

  test.each([
    [350_000, 'main'],
    [351_000, null],
  ])('with %d tokens of the day’s million used, goes to: %s', (tokens, seat) => {
    const session = holding();
    session.spend('main', tokens);
    expect(spareSeat(session)).toBe(seat);
  });

  test('does not go to a resting seat', () => {
    const session = holding();
    rest(session, 'fault');
    expect(spareSeat(session)).toBeNull();
  });
});

describe('the orchestrator’s own call', () => {
  const REQUEST = { system: '', rules: '', turns: [{ role: 'user', text: 'Well?' }], tools: [], maxOutput: 2000 };
  const { signal } = new AbortController();

  test.each([
    ['the author has said stop', ({ store }) => halt(store)],
    ['a handoff is under way', beginHandoff],
    ['the seat rests', (session) => rest(session, 'fault')],
  ])('has no seat once %s', (_, arrange) => {
    const session = holding();
    expect(usableLeaseSeat(session.store, session.config)).not.toBeNull();
    arrange(session);
    expect(usableLeaseSeat(session.store, session.config)).toBeNull();
  });

  test.each([
    ['the seat is at the acting band', {}, (session) => session.spend('main', 900_000)],
    ['its tokens are reserved', {}, (session) => reserveOn(session, 999_000)],
    ['its dollars are reserved', IN_DOLLARS, (session) => reserveOn(session, 0, 9.99)],
  ])('is not made if %s', async (_, keys, arrange) => {
    const session = holding((await provider()).seat(keys));
    const { store, config } = session;
    arrange(session);
    expect(await callSeat(store, config, 'main', config.seats.main, 'test', REQUEST, signal)).toEqual({
      kind: 'undecided',
    });
  });

  test.each([
    ['another model', 'small-1'],
    ['no model', undefined],
  ])('fails, and rests the seat, if the reply names %s', async (_, model) => {
    const session = holding((await provider([], { usual: { model } })).seat());
    expect((await askLeaseModel(session.store, session.config, 'test', REQUEST, signal)).kind).toBe('failed');
    expect(session.seatUsage('main').rest).toMatchObject({ kind: 'proof' });
  });

  test('is charged in full once it has been open for more than thirteen minutes', () => {
    const session = holding();
    reserveOn(session, 5000, null, thisProcess());
    session.clock.advance(13 * MINUTE);
    settleLostCalls(session.store);
    expect(session.seatUsage('main').windows).toMatchObject([{ settled: 0, reserved: 5000 }]);
    session.clock.advance(1);
    settleLostCalls(session.store);
    expect(session.seatUsage('main').windows).toMatchObject([{ settled: 5000, reserved: 0 }]);
  });

  test('is charged in full at once if its process has died', () => {
    const session = holding();
    // No process has an id as high as this.
    reserveOn(session, 5000, null, { ...thisProcess(), pid: 2 ** 30 });
    settleLostCalls(session.store);
    expect(session.seatUsage('main').windows).toMatchObject([{ settled: 5000, reserved: 0 }]);
  });
});
