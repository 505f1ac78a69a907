import { expect, test } from 'vitest';
import { systemClock } from '../../core/time/clock.js';
import { DAY, HOUR, MINUTE } from '../../core/time/duration.js';
import { openCards } from '../../store/cards.js';
import { getLease, listGenerations } from '../../store/lease.js';
import { cli } from '../support/cli.js';
import { callTool, loopbackProvider, provider } from '../support/provider.js';
import { killedAt } from '../support/rulings.js';
import { openFolderWithSeats, openWithSeats } from '../support/seats.js';
import { fakeService } from '../support/servers.js';
import { brief, commission, events, outcomeOf, runNight, runTick } from '../support/session.js';

const STEPS = ['handoff.stopped', 'handoff.briefed', 'handoff.proven', 'handoff.transferred'];
const stepsIn = (session) => events(session).flatMap(({ type }) => (STEPS.includes(type) ? type : []));
const seatsOf = (session, ids) => ids.map((id) => outcomeOf(session, id).attempt?.order.assignment.seat);
const replyCosting = (input) => ({ usage: { input, output: 0 } });

test.each([
  ['passes 85%', 50_000, 'had reached 86%'],
  ['reaches 95% first', 145_000, 'it has used 95% of its daily budget'],
])(
  'a generation that starts at 81%% and %s gets one alert and four recorded steps, and dispatches no more',
  async (_, cost, reason) => {
    const server = await provider([replyCosting(cost)]);
    const hook = await fakeService();
    const session = openFolderWithSeats(
      { a: server.seat(), b: server.seat() },
      { concurrency: 1, notify: [{ type: 'webhook', url: hook.url }] },
    );
    session.spend('a', 810_000);
    const ids = [brief(session), brief(session)];
    const { report, generation } = await runNight(session);
    await runNight(session);

    expect(seatsOf(session, ids)).toEqual(['a', 'b']);
    expect(stepsIn(session)).toEqual(STEPS);
    expect(generation).toBe(2);
    expect(hook.requests.filter(({ body }) => body.title.startsWith('The seat a is at'))).toHaveLength(1);
    expect(listGenerations(session.store)[1]).toMatchObject({
      seat: 'b',
      servedModel: 'big-5',
      briefing: expect.stringContaining(`${ids[1]} (queued)`),
    });
    expect(report.markdown).toMatch(
      new RegExp(`the lease moved from a to b, because .*${reason}.*A real call showed that it serves big-5`),
    );
  },
);

test('a scheduled handoff waits up to 30 minutes for running work, and that work continues afterwards', async () => {
  let release = null;
  const server = await provider([() => new Promise((resolve) => (release = resolve))]);
  const session = openFolderWithSeats({ a: server.seat(), b: server.seat() });
  const id = brief(session, 'Slow', { cap: 30_000 });
  const night = runNight(session);
  await expect.poll(() => release).not.toBeNull();
  session.spend('a', 860_000);
  await expect.poll(() => events(session, 'handoff.scheduled')).toHaveLength(1);
  expect(stepsIn(session)).toEqual([]);
  session.clock.sleep(30 * MINUTE);
  await expect.poll(() => stepsIn(session)).toEqual(STEPS);
  release({});
  await night;
  expect(outcomeOf(session, id).state).toBe('passed');
  expect(events(session, 'handoff.stopped')[0].inFlight).toEqual([`${id}.1`]);
});

test('a successor whose reply names another model does not get the lease and is paused for an hour, and the next seat is tried', async () => {
  const honest = await provider();
  const lower = await provider([], { proof: { model: 'small-4' } });
  const session = openFolderWithSeats({ a: honest.seat(), b: lower.seat(), c: honest.seat({ per: 'month' }) });
  await runTick(session);
  session.spend('a', 960_000);
  const id = brief(session);
  await runNight(session);
  expect(listGenerations(session.store).map(({ seat }) => seat)).toEqual(['a', 'a', 'c']);
  expect(seatsOf(session, [id])).toEqual(['c']);
  expect(lower.requests).toEqual([]);
  expect(getLease(session.store).briefing).toContain(
    'The seat b is not fit: it was asked for big-5, and small-4 answered',
  );
  expect(session.seatUsage('b').rest.until).toBe(session.clock.now() + HOUR);
});

test('a seat with 60 points left is chosen over a seat with 18 that resets sooner, and the briefing says why', async () => {
  const server = await provider();
  const session = openFolderWithSeats({
    a: server.seat(),
    soon: server.seat(),
    roomy: server.seat({ per: 'week' }),
    late: server.seat({ per: 'month' }),
  });
  await runTick(session);
  for (const [seat, tokens] of Object.entries({ a: 950_000, soon: 770_000, roomy: 350_000 }))
    session.spend(seat, tokens);
  await runTick(session);
  const { seat, briefing } = getLease(session.store);
  expect(seat).toBe('roomy');
  expect(server.proofs).toEqual([]);
  expect(briefing).toMatch(
    /roomy has 60 points left.*resets soonest of those with 25 points or more.*soon has 18 points left/,
  );
});

test.each([[['a', 'b']], [['a']]])(
  'with %j at 86%%, the lease stays until 95%%; then a caretaker waits for the reset',
  async (names) => {
    const server = await provider([{}, replyCosting(95_000)]);
    const hook = await fakeService();
    const session = openFolderWithSeats(Object.fromEntries(names.map((name) => [name, server.seat()])), {
      concurrency: 1,
      notify: [{ type: 'webhook', url: hook.url }],
    });
    for (const name of names) session.spend(name, 860_000);
    const first = brief(session);
    await runNight(session);
    expect(outcomeOf(session, first).state).toBe('passed');
    expect(stepsIn(session)).toEqual([]);

    if (names[1]) session.spend('b', 90_000);
    const ids = [brief(session), brief(session), commission(session, 'echo done', { kind: 'document' })];
    const { report } = await runNight(session);
    await runNight(session);
    expect(ids.map((id) => outcomeOf(session, id).state)).toEqual(['passed', 'queued', 'passed']);
    expect(getLease(session.store).seat).toBeNull();
    expect(report.markdown).toMatch(/One commission waits for a seat .* The next reset is at 2026-01-08 00:00/);
    expect(hook.requests.filter(({ body }) => body.title.startsWith('No seat is fit'))).toHaveLength(1);

    session.clock.sleep(DAY);
    await runNight(session);
    expect(outcomeOf(session, ids[1]).state).toBe('passed');
    expect(getLease(session.store).seat).toBe('a');
  },
);

test.each([
  {
    status: 400,
    error: { type: 'invalid_request_error', message: 'You have reached your specified API usage limits.' },
  },
  { status: 402, error: { type: 'billing_error' } },
  { status: 429, error: { type: 'insufficient_quota' } },
  { status: 429, headers: { 'Retry-After': '86400' } },
])('the spend limit %j causes a handoff after one request, and the work continues with its files', async (limit) => {
  const exhausted = await provider([callTool('edit', { path: 'answer', new: '42' }), limit]);
  const spare = await provider();
  const session = openWithSeats({ a: exhausted.seat(), b: spare.seat({ api: 'chat' }) }, { sandbox: 'off' });
  const id = brief(session, 'Make it 42', { kind: 'change', checks: ['test'] });
  await runNight(session);
  expect(outcomeOf(session, id).state).toBe('passed');
  expect(seatsOf(session, [id])).toEqual(['b']);
  expect(exhausted.requests).toHaveLength(2);
  expect(session.seatUsage('a').band).toBe('act');
  expect(openCards(session.store)).toMatchObject([{ origin: 'merge' }]);
});

test('when usage stops arriving, the seat is unmeasured, its budget still applies, and the report says so', async () => {
  const server = await provider([], { usual: { usage: null } });
  const session = openFolderWithSeats({ a: server.seat({ tokens: 100_000 }) });
  brief(session);
  const { report } = await runNight(session);
  expect(session.seatUsage('a').band).toBe('unmeasured');
  expect(report.markdown).toMatch('It is unmeasured');

  const ids = Array.from({ length: 8 }, () => brief(session));
  await runNight(session);
  expect(outcomeOf(session, ids.at(-1)).state).toBe('queued');
  expect(session.seatUsage('a').band).toBe('act');
  expect(session.seatUsage('a').windows[0].settled).toBeLessThanOrEqual(100_000);
});

test.each([
  ['a missing key', (server) => server.seat({ keyEnv: 'UNSET_KEY' }), {}, 'The variable UNSET_KEY is not set'],
  ['an unreachable server', (server) => server.close() ?? server.seat(), {}, 'It could not be reached (ECONNREFUSED)'],
  [
    'a malformed reply',
    (server) => server.seat(),
    { raw: 'event: message_start\ndata: {oops\n\n' },
    'Its reply is malformed',
  ],
])('%s gives one card; the work waits, and the report arrives', async (_, seatOn, usual, cause) => {
  const session = openFolderWithSeats({ main: seatOn(await provider([], { usual })) });
  const ids = [brief(session), brief(session, 'Another', { seat: 'main' })];
  await runNight(session);
  session.clock.sleep(DAY);
  const { report } = await runNight(session);
  expect(ids.map((id) => outcomeOf(session, id).state)).toMatchObject(['queued', 'queued']);
  expect(openCards(session.store)).toMatchObject([{ id: 'card-1', why: expect.stringContaining(cause) }]);
  expect(report.headline).toMatch(/^As before, two commissions wait for a seat/);
});

test('once the key is set, the very next night does the work and withdraws the card', async () => {
  const server = await loopbackProvider();
  const { root } = openFolderWithSeats({ main: server.seat({ keyEnv: 'LATER' }) });
  const withoutKey = cli(root);
  const withKey = cli(root, { LATER: 'dummy-key' });
  await withoutKey.json('commission', 'add', 'Note', '--brief', 'Write a note', '--kind', 'document');
  await withoutKey.json('night');
  expect((await withoutKey.json('status')).problems).toEqual([
    'The seat main cannot be used: the variable LATER is not set.',
  ]);
  await withKey.json('night');
  expect(await withKey.json('commission', 'list')).toMatchObject([{ state: 'passed' }]);
  expect(await withKey.json('card', 'list')).toEqual([]);
});

test('the author can hand off, and must give a reason for naming the successor', async () => {
  const server = await loopbackProvider();
  const session = openFolderWithSeats({
    a: server.seat(),
    b: server.seat(),
    c: server.seat(),
    empty: server.seat({ tokens: 0 }),
  });
  const { json, run } = cli(session.root);
  expect((await run('lease', 'handoff', '--to', 'c')).exit).toBe(2);
  expect((await run('lease', 'handoff', '--to', 'empty', '--reason', 'Try')).exit).toBe(3);
  expect(await json('lease', 'handoff', '--to', 'c', '--reason', 'It is cheaper')).toMatchObject({
    seat: 'c',
    servedModel: 'big-5',
    briefing: expect.stringContaining('It is cheaper'),
  });
  expect((await json('lease', 'history')).map(({ seat }) => seat)).toEqual(['a', 'a', 'c']);
});

test.each([...STEPS.slice(0, 3), 'spend.reserved'])(
  'a process that is killed just after %s finishes the handoff on restart',
  async (step) => {
    const server = await loopbackProvider();
    const session = openFolderWithSeats({ a: server.seat({ per: '5h' }), b: server.seat() }, {}, {}, systemClock());
    await runTick(session);
    session.spend('a', 960_000);
    const id = brief(session);
    expect((await cli(session.root, killedAt(session, step)).run('night')).exit).toBeNull();
    expect(events(session).at(-1).type).toEqual(step);
    expect(getLease(session.store).seat).toBe('a');

    await cli(session.root).json('night');
    expect(stepsIn(session)).toEqual(STEPS);
    expect(seatsOf(session, [id])).toEqual(['b']);
    expect(session.seatUsage('b').windows[0].reserved).toBe(0);
  },
);

test.each([
  [0.45, 'failed', 'ok'],
  [0.09, 'queued', 'act'],
])('with $%d left, work that runs out of room is %s, and its seat’s band is %s', async (usd, state, band) => {
  const server = await provider(Array(20).fill({ ...callTool('list'), usage: { input: 3000, output: 0 } }));
  const prices = { 'big-5': { input: 5, output: 25 } };
  const session = openFolderWithSeats({ a: server.seat({ budgets: [{ usd, per: 'day' }] }) }, { prices });
  const id = brief(session, 'Go on and on', { cap: 20_000 });
  await runNight(session);
  expect(outcomeOf(session, id).state).toEqual(state);
  expect(session.seatUsage('a').band).toEqual(band);
  expect(session.seatUsage('a').windows[0].settled).toBeLessThanOrEqual(usd);
});
