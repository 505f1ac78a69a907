import { expect, test } from 'vitest';
import { receiptsOf } from '../../core/records/receipt.js';
import { systemClock } from '../../core/time/clock.js';
import { MINUTE } from '../../core/time/duration.js';
import { revokeRuling } from '../../decisions/add-ruling.js';
import { requeueCommission } from '../../decisions/work.js';
import { admitCommission } from '../../orchestrator/dispatch/admit.js';
import { attemptsOf } from '../../store/attempts.js';
import { allCards, openCards } from '../../store/cards.js';
import { getCommission } from '../../store/commissions.js';
import { getItem } from '../../store/items.js';
import { getRuling, listRulings } from '../../store/rulings.js';
import { slotsOf } from '../../store/slots.js';
import { folder, repository } from '../support/files.js';
import { callTool, provider } from '../support/provider.js';
import { answer, clause, ratifyClauses } from '../support/rulings.js';
import { openWithSeats } from '../support/seats.js';
import { listener } from '../support/servers.js';
import { brief, commission, events, manualClock, open, outcomeOf, runNight, runTick } from '../support/session.js';
import { settings } from '../support/unattended.js';

const NETWORK = { kind: 'document', effects: ['network'] };
const stateOf = (session, id) => outcomeOf(session, id).state;

test('a card raised in the night survives a restart, nothing runs while it is open, and "no" is a signal on the item', async () => {
  const root = repository({ 'steward.yaml': 'voice: { engine: off }\nredis: off\n' });
  const night = open(root, { clock: manualClock('2026-01-07T02:00:00Z') });
  const id = commission(night, 'echo fetched', NETWORK);
  await runNight(night);

  const morning = open(root, { clock: manualClock('2026-01-07T08:00:00Z') });
  await runNight(morning);
  expect(stateOf(morning, id)).toBe('waiting');
  expect(events(morning, 'attempt.queued')).toEqual([]);
  expect(openCards(morning.store).map(({ count }) => count)).toEqual([1]);
  answer(morning, 'card-1', 'no');
  expect(stateOf(morning, id)).toBe('cancelled');
  expect(getItem(morning.store, 'item-1').lastSignalAt).toEqual(morning.clock.now());

  const again = commission(morning, 'echo fetched', { ...NETWORK, item: 'item-1' });
  await runNight(morning);
  expect(events(morning, 'commission.cancelled').at(-1)).toMatchObject({
    commission: again,
    cause: 'ruling-1 denies network',
  });
  expect(events(morning, 'attempt.queued')).toEqual([]);
  expect(openCards(morning.store)).toEqual([]);
});

test('"once" is used up by its commission, and "always" releases every waiting commission', async () => {
  const session = open(repository());
  const [first, ...others] = [1, 2, 3].map(() => commission(session, 'false', NETWORK));
  await runNight(session);
  answer(session, 'card-1', 'once');
  await runNight(session);
  expect([first, ...others].map((id) => stateOf(session, id))).toEqual(['failed', 'waiting', 'waiting']);

  requeueCommission(session.store, first);
  await runNight(session);
  expect(stateOf(session, first)).toBe('waiting');
  expect(getRuling(session.store, 'ruling-1').end.how).toBe('used');
  answer(session, 'card-2', 'always');
  expect([first, ...others].map((id) => stateOf(session, id))).toEqual(['queued', 'queued', 'queued']);
  expect(openCards(session.store)).toEqual([]);
});

test('free text on an effect card is neither a grant nor a refusal', async () => {
  const session = open(repository());
  const id = commission(session, 'true', NETWORK);
  await runNight(session);
  for (const words of ['yes', 'sure, go right ahead with it'])
    expect(() => answer(session, 'card-1', words)).toThrow('Answer once, always or no');
  expect(stateOf(session, id)).toBe('waiting');
  expect(listRulings(session.store)).toEqual([]);
});

test.each([
  ['network', 'May the job sync use the network?'],
  ['send', 'The job sync is refused each time. Pause it?'],
])(
  'a job that is blocked on %s for a hundred ticks is one card with a count, and never runs',
  async (effect, question) => {
    const session = open(
      folder(settings({ jobs: { sync: { schedule: '* * * * *', run: 'true', effects: [effect] } } })),
    );
    await runTick(session);
    for (let tick = 0; tick < 100; tick += 1) {
      session.clock.advance(MINUTE);
      await runTick(session);
    }
    expect(allCards(session.store)).toMatchObject([{ question, count: 100, state: 'open' }]);
    expect(events(session, 'attempt.queued')).toEqual([]);
    expect(slotsOf(session.store, 'sync').at(-1).note).toMatch('card-1');
  },
);

test('a job that is allowed once catches up on the missed run, and is asked about again at the next run', async () => {
  const session = open(
    folder(settings({ jobs: { sync: { schedule: '* * * * *', run: 'true', effects: ['network'] } } })),
  );
  const tickAfter = (minutes) => {
    session.clock.advance(minutes * MINUTE);
    return runTick(session);
  };
  await tickAfter(0);
  await tickAfter(1);
  answer(session, 'card-1', 'once');
  await tickAfter(0);
  await tickAfter(1);
  expect(slotsOf(session.store, 'sync').map(({ state }) => state)).toEqual(['skipped', 'passed', 'skipped']);
  expect(openCards(session.store)).toHaveLength(1);
});

test('a model that fetches from a new host stops, and continues from its files and checkpoint once the host is allowed', async () => {
  const site = await listener();
  const fetching = callTool('fetch', { url: site.url });
  const server = await provider([
    {
      calls: [
        ['edit', { path: 'answer', new: '42\n' }],
        ['checkpoint', { notes: 'Only the page is left' }],
      ],
    },
    fetching,
    fetching,
  ]);
  const session = openWithSeats({ main: server.seat() });
  const id = brief(session, 'Fix it', { kind: 'change', checks: ['test'] });
  await runNight(session);
  expect(stateOf(session, id)).toBe('waiting');
  expect(site.requests).toEqual([]);
  expect(openCards(session.store)).toMatchObject([
    { question: 'May “Some work” fetch pages or packages from 127.0.0.1?' },
  ]);

  answer(session, 'card-1', 'once');
  await runNight(session);
  expect(stateOf(session, id)).toBe('passed');
  expect(site.requests).toHaveLength(1);
  expect(server.requests[2].text).toContain('Only the page is left');
  expect(receiptsOf(outcomeOf(session, id).attempt.outcome.receipts, 'tool')).toMatchObject([
    { tool: 'fetch', result: 'ok', clause: 'ruling-1' },
    { tool: 'finish' },
  ]);
});

test('an allowed host cannot redirect a model to another host', async () => {
  const site = await listener([302, '', { Location: 'http://localhost:9/' }]);
  const server = await provider([callTool('fetch', { url: site.url })]);
  const session = openWithSeats({ main: server.seat() });
  ratifyClauses(session, clause('Docs', 'allow: [network]\nhosts: [127.0.0.1]'));
  brief(session);
  await runNight(session);
  expect(site.requests).toHaveLength(1);
  expect(openCards(session.store)).toMatchObject([{ payload: { act: { host: 'localhost' } } }]);
});

test('work ends with one card after two denied fetches, even of different URLs, and the refusal cites the clause', async () => {
  const site = await listener();
  const server = await provider(Array.from({ length: 100 }, (_, n) => callTool('fetch', { url: `${site.url}/${n}` })));
  const session = openWithSeats({ main: server.seat() });
  ratifyClauses(session, clause('Work offline', 'deny: [network]'));
  const id = brief(session);
  for (let night = 0; night < 3; night += 1) await runNight(session);
  expect(server.requests).toHaveLength(2);
  expect(site.requests).toEqual([]);
  expect(outcomeOf(session, id).reasons).toEqual(['refused-twice']);
  expect(server.requests[1].text).toContain('work-offline');
  expect(allCards(session.store)).toMatchObject([
    { evidence: expect.arrayContaining([['Refused', expect.stringMatching(/^two times.*work-offline/)]]) },
  ]);
});

test('work that is running is stopped when its grant is revoked', async () => {
  const session = open(repository(), { clock: systemClock() });
  const id = commission(session, 'sleep 600', NETWORK);
  admitCommission(session.store, getCommission(session.store, id));
  answer(session, 'card-1', 'always');
  const night = runNight(session);
  await expect.poll(() => events(session, 'attempt.started').length).toBe(1);
  revokeRuling(session.store, 'ruling-1', null);
  await night;
  expect(stateOf(session, id)).toBe('waiting');
  expect(attemptsOf(session.store, id).map(({ state }) => state)).toEqual(['stopped']);
});
