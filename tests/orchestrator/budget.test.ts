import fc from 'fast-check';
import { expect, test } from 'vitest';
import { parseConfig } from '../../core/config/load.js';
import { spendOf } from '../../core/records/spend.js';
import { HOUR, MINUTE } from '../../core/time/duration.js';
import { Allowance } from '../../models/allowance.js';
import { Meter } from '../../models/meter.js';
import { allSeatUsage } from '../../orchestrator/budget/usage.js';
import { HeldLease } from '../../orchestrator/runtime/lease.js';
import { Pass } from '../../orchestrator/runtime/pass.js';
import { attemptsIn } from '../../store/attempts.js';
import { getLease } from '../../store/lease.js';
import { folder } from '../support/files.js';
import { anOutcome, CLEAN, NO_FILES } from '../support/orders.js';
import { provider } from '../support/provider.js';
import { openFolderWithSeats } from '../support/seats.js';
import { brief, events, manualClock, open } from '../support/session.js';
import { settings } from '../support/unattended.js';

const SEAT = { provider: 'anthropic', model: 'big-5', keyEnv: 'K' };
const PRICES = { 'big-5': { input: 5, output: 25, cacheRead: 0.5, cacheWrite: 6.25 } };

test('day, week and month windows follow the workspace’s calendar, a 5h window starts at its first call, and the fullest window sets the band', () => {
  const budgets = [
    { tokens: 1e5, per: '5h' },
    { tokens: 2e5, per: 'day' },
    { usd: 10, per: 'week' },
    { tokens: 1e7, per: 'month' },
    { tokens: 1, per: 'day', model: 'other' },
  ];
  const session = openFolderWithSeats(
    { a: { ...SEAT, budgets } },
    { prices: { ...PRICES, other: PRICES['big-5'] }, timezone: 'America/Los_Angeles' },
    {},
    manualClock('2026-01-05T06:00:00Z'),
  );
  const windows = () =>
    session
      .seatUsage('a')
      .windows.map(
        ({ per, percent, resetsAt }) =>
          `${per} ${percent} ${resetsAt && new Date(resetsAt).toISOString().slice(5, 13)}`,
      );
  session.spend('a', 50_000, 9);
  expect(windows()).toEqual(['week 90 01-05T08', '5h 50 01-05T11', 'day 25 01-05T08', 'month 0.5 02-01T08']);
  expect(session.seatUsage('a')).toMatchObject({ percent: 90, band: 'schedule' });
  session.clock.sleep(5 * HOUR);
  expect(windows()).toEqual(['month 0.5 02-01T08', '5h 0 null', 'day 0 01-06T08', 'week 0 01-12T08']);
});

test('stopAt lowers the threshold of the act band', () => {
  const session = openFolderWithSeats({ a: { ...SEAT, stopAt: 60, budgets: [{ tokens: '1M', per: 'day' }] } });
  session.spend('a', 600_000);
  expect(session.seatUsage('a').band).toBe('act');
});

test.each([
  ['budgets: []', 'seats.a.budgets must hold a budget that covers m'],
  ['budgets: [{ usd: 5, per: week }]', 'seats.a has a budget in dollars, and "prices" has no entry for m'],
  ['budgets: [{ per: week }]', 'needs either usd or tokens'],
  ['budgets: [{ tokens: 1, per: day }], baseUrl: "https://me:secret@host"', 'must hold no password'],
])('a seat with %s is refused', (keys, message) => {
  expect(() => parseConfig(`seats:\n  a: { provider: openai, model: m, keyEnv: K, ${keys} }`)).toThrow(message);
});

test('a conversation stays within its allowance, for any valid usage and any lost replies', async () => {
  const share = fc.integer({ min: 0, max: 100 }).map((n) => n / 100);
  const call = fc.record({
    input: share,
    output: share,
    cached: share,
    grows: fc.nat(9000),
    replyKind: fc.constantFrom('reply', 'reply', 'unreported', 'cut'),
  });
  await fc.assert(
    fc.asyncProperty(fc.nat(120_000), fc.nat(150), fc.array(call, { maxLength: 20 }), async (tokens, cents, calls) => {
      const allowance = { tokens, usd: cents / 100 };
      const receipts = [];
      const turns = [];
      let size = 0;
      let now = null;
      const model = async ({ maxOutput }) => {
        const cacheRead = Math.floor(size * now.cached);
        const output = Math.floor(maxOutput * now.output);
        const usage = { input: 0, cacheWrite: size - cacheRead, cacheRead, output };
        if (now.replyKind === 'cut') return { kind: 'fault', fault: { class: 'unusable' }, begun: true };
        return { kind: 'reply', served: [], usage: now.replyKind === 'reply' ? usage : null };
      };
      const meter = new Meter(model, new Allowance(allowance, PRICES['big-5'], (receipt) => receipts.push(receipt)));
      for (now of calls) {
        turns.push({ role: 'user', text: 'x'.repeat(now.grows) });
        size += Math.floor(now.grows * now.input);
        await meter.call({ system: '', tools: [], turns, maxOutput: 16_000 }, new AbortController().signal);
        turns.push({ role: 'model', parts: [] });
      }
      const spent = spendOf(
        receipts.map(({ usage }) => usage),
        PRICES['big-5'],
      );
      expect(spent.tokens).toBeLessThanOrEqual(tokens);
      expect(spent.usd).toBeLessThanOrEqual(allowance.usd + 1e-9);
    }),
  );
});

test('with concurrent attempts, lost outcomes, handoffs and restarts, no budget is exceeded and nothing is dispatched in the act band', async () => {
  const server = await provider([], { proof: { usage: { input: 10, output: 1 } } });
  const seats = {
    a: server.seat({ tokens: 200_000, per: '5h' }),
    b: server.seat({
      budgets: [
        { usd: 2, per: 'day' },
        { tokens: 300_000, per: 'week' },
      ],
    }),
    c: server.seat({ tokens: 150_000, stopAt: 80 }),
  };
  const step = fc.oneof(
    {
      weight: 5,
      arbitrary: fc.record({
        add: fc.constantFrom(20_000, 60_000, 300_000),
        seat: fc.constantFrom(null, null, 'a', 'b', 'c'),
      }),
    },
    { weight: 5, arbitrary: fc.record({ finish: fc.nat(), share: fc.constantFrom(0.1, 0.6, 1) }) },
    fc.record({ lose: fc.constant(true) }),
    fc.record({ sleep: fc.constantFrom(31 * MINUTE, 3 * HOUR, 13 * HOUR) }),
    fc.record({ restart: fc.constant(true) }),
  );
  const eventCounts = { 'handoff.transferred': 0, 'attempt.lost': 0, 'attempt.judged': 0 };

  await fc.assert(
    fc.asyncProperty(fc.array(step, { minLength: 25, maxLength: 35 }), async (steps) => {
      const session = open(folder(settings({ seats, prices: PRICES, concurrency: 4 })));
      const { store, config, clock } = session;
      store.db.pragma('synchronous = OFF');
      const expectWithinBudgets = () => {
        for (const { limit, settled, reserved } of allSeatUsage(store, config).flatMap(({ windows }) => windows)) {
          expect(settled + reserved).toBeLessThanOrEqual(limit + 1e-9);
        }
      };
      let lease = null;
      let pass = null;
      let ask = null;
      const start = () => {
        lease?.release();
        lease = HeldLease.take(store, 'night');
        const send = async ({ attempt, assignment }) => {
          const { percent, actsAt } = allSeatUsage(store, config).find(({ name }) => name === assignment.seat);
          expect(percent).toBeLessThan(actsAt);
          ask({ type: 'claim', attempt, claim: 'c', process: { machine: 'elsewhere', pid: 1, startedAt: null } });
        };
        pass = new Pass(lease, session.workspace, { send, serve: (answer) => (ask = answer) });
      };
      start();
      for (const { add, seat, finish, share, lose, sleep, restart } of steps) {
        const running = attemptsIn(store, 'started');
        if (add) brief(session, 'Work', { cap: add, seat });
        if (lose) clock.advance(2 * MINUTE);
        if (sleep) clock.sleep(sleep);
        if (restart) start();
        if (share && running.length > 0) {
          const { id, order } = running[finish % running.length];
          const { tokens, usd } = order.assignment.allowance;
          const usage = {
            input: Math.floor(share * Math.min(tokens, usd / 5e-6)),
            output: 0,
            cacheRead: 0,
            cacheWrite: 0,
          };
          const receipts = [
            { type: 'call', served: ['big-5'], usage, basis: 'measured' },
            { type: 'loop', ending: { kind: 'finished' }, text: 'Done', paths: [], checkpoint: null },
            CLEAN,
          ];
          ask({ type: 'outcome', attempt: id, claim: 'c', outcome: anOutcome({ receipts }), cargo: NO_FILES });
        }
        for (let again = true; again; ) {
          expectWithinBudgets();
          await pass.run(config, { schedules: 'none', commissions: 'all' });
          expect(pass.fault).toBeNull();
          expectWithinBudgets();
          again = pass.handoffs.busy;
          while (pass.handoffs.busy) await new Promise((resolve) => setImmediate(resolve));
        }
      }
      expect(getLease(store).generation).toBe(lease.generation);
      lease.release();
      for (const type of Object.keys(eventCounts)) eventCounts[type] += events(session, type).length;
    }),
    { numRuns: 25 },
  );
  expect(Math.min(...Object.values(eventCounts)), 'the runs did reach each of these').toBeGreaterThan(10);
});
