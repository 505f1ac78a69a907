import { describe, expect, test } from 'vitest';
import { DAY } from '../../core/time/duration.js';
import { recordAnswer } from '../../decisions/answer.js';
import { rankedCards } from '../../decisions/rank.js';
import { isQuiet, rankedFindings, whyRanked } from '../../detectors/drain/rank.js';
import { snoozeFindings } from '../../detectors/drain/snooze.js';
import { openCards } from '../../store/cards.js';
import { commissionsIn, getCommission } from '../../store/commissions.js';
import { lastDetectorRun } from '../../store/events.js';
import { openFindings } from '../../store/findings.js';
import { getReport, latestNightReport } from '../../store/reports.js';
import { beads, write } from '../support/files.js';
import { answer, rule } from '../support/governing.js';
import { provider, using } from '../support/provider.js';
import { seated } from '../support/seats.js';
import { runNight } from '../support/session.js';
import { configured, found, times } from '../support/sweeping.js';

const backlog = (rows, keys = {}) => configured(keys, { 'beads.jsonl': beads(rows) });
const questions = ({ store }) => rankedCards(store).map(({ question }) => question);
const undecided = ({ store }) =>
  openFindings(store).filter(({ state }) => state === 'carded' || state === 'queued').length;

test.each([
  ['what is suggested', ({ recommendation }) => recommendation],
  ['keep', () => 'keep'],
])(
  'from 288 findings, an author who answers %s to each day’s cards has none undecided within seven mornings',
  async (_, choose) => {
    const quiet = [
      ...times(28, { notes: 'Shipped in v2.1' }),
      ...times(49, { notes: 'Waiting on your decision' }),
      ...times(211, {}),
    ];
    const rows = quiet.map((row, n) => ({
      ...row,
      priority: n % 5,
      status: n % 7 ? 'open' : 'in_progress',
      ...(n >= 164 && { updated_at: '2026-01-02T00:00:00Z' }),
    }));
    const session = backlog([
      ...rows,
      ...times(131, { updated_at: '2026-01-07T08:00:00Z' }),
      ...times(95, { status: 'closed' }),
    ]);
    const left = [];
    for (let morning = 0; morning < 7; morning += 1) {
      await runNight(session);
      if (morning === 0) expect(undecided(session)).toBe(288);
      expect(openCards(session.store).length).toBeLessThanOrEqual(7);
      for (const card of rankedCards(session.store).slice(0, 7)) answer(session, card.id, choose(card));
      left.push(undecided(session));
      session.clock.advance(DAY);
    }
    await found(session);
    expect([left.at(-1), undecided(session)]).toEqual([0, 0]);
    expect(getReport(session.store, latestNightReport(session.store).id).markdown).toMatch(/the count has gone 288, /);
  },
);

test('a first import asks once about its old backlog, and "no" leaves it to the usual cards', async () => {
  const session = backlog([
    ...times(60, { created_at: '2025-06-01T00:00:00Z' }),
    { created_at: '2025-06-01T00:00:00Z', priority: 0 },
  ]);
  await found(session);
  expect(questions(session)).toEqual([
    expect.stringContaining('Park the old backlog, 60 items'),
    expect.stringContaining('pressing'),
  ]);
  answer(session, 'card-1', 'no');
  await found(session);
  expect(openCards(session.store).map(({ rows }) => rows.length)).toEqual([1, 50, 10]);
});

test('a snoozed finding leaves its card at once, stays listed, and comes back when its time is up', async () => {
  const session = backlog([{}, {}]);
  await found(session);
  snoozeFindings(session.store, 'b-2', session.clock.now() + 2 * DAY);
  expect(openCards(session.store)).toMatchObject([{ rows: [{ ref: 'b-1' }] }]);
  answer(session, 'card-1', 'drop');
  expect([await found(session, 'silence', 1), await found(session, 'silence', 1)]).toMatchObject([
    [{ item: 'item-2', state: 'snoozed' }],
    [{ state: 'carded' }],
  ]);
});

test('a finding that waits rises with age, and a drain that falls behind is itself a finding', async () => {
  const session = backlog([{ labels: ['question'] }, { priority: 4 }], { detectors: { maxCards: 1 } });
  await found(session);
  session.clock.advance(30 * DAY);
  write(session.root, { 'beads.jsonl': beads([{ labels: ['question'] }, { priority: 4 }, {}]) });
  await found(session);
  expect(await found(session, 'queues')).toMatchObject([{ class: 'drain-behind', state: 'queued' }]);
  const quiet = rankedFindings(session.store).filter(isQuiet);
  expect(quiet.map(({ item }) => item.ref)).toEqual(['b-1', 'b-2', 'b-3']);
  expect(whyRanked(quiet[1])).toContain('escalated after 30 days');
});

test('unanswered cards do not keep out a graver finding, and a dismissal lasts only as long as its cause', async () => {
  const session = backlog([{}], { detectors: { maxCards: 1 }, watch: { ceilings: [{ path: 'm', bytes: 1 }] } });
  const sweptWith = async (m, days) => {
    write(session.root, { m });
    return (await found(session, 'ceilings', days)).map(({ state }) => state);
  };
  await sweptWith('a');
  expect([await sweptWith('ab'), openCards(session.store).length]).toEqual([['carded'], 1]);
  answer(session, 'card-2', 'dismiss');
  expect([await sweptWith('abc', 100), await sweptWith('a'), await sweptWith('ab')]).toEqual([
    ['snoozed'],
    [],
    ['carded'],
  ]);
});

test('a repeat sweep, which does not read again what has not changed, finds just what a first one would', async () => {
  const rows = times(6, {});
  const session = backlog(rows);
  await found(session);
  const edited = [
    { labels: ['question'] },
    { updated_at: '2026-01-07T00:00:00Z' },
    { status: 'closed' },
    { dependencies: [{ depends_on_id: 'b-5', type: 'blocks' }] },
    {},
    { priority: 0 },
  ].map((row) => ({ updated_at: '2026-01-02T00:00:00Z', ...row }));
  write(session.root, { 'beads.jsonl': beads(edited) });
  const fresh = backlog(edited);
  for (const days of [0, 0, 4]) {
    const [again, first] = [await found(session, 'silence', days), await found(fresh, 'silence', days)].map((all) =>
      all.map((one) => [one.item, one.class, one.since, one.because]).sort(),
    );
    expect(again).toEqual(first);
    expect(lastDetectorRun(session.store, 'silence')).toMatchObject({ examined: 5, found: first.length });
  }
});

describe('with a seat', () => {
  const idsIn = ({ body }) => [...JSON.stringify(body.messages).matchAll(/source=\\"(item-\d+)/g)].map(([, id]) => id);
  const classifying = (name) => (asked) =>
    using('classify', { items: idsIn(asked).map((item) => ({ item, class: name, reason: 'it says so' })) });
  const assisted = (server, assist, rows, files = {}) =>
    seated({ main: server.seat() }, { orchestrator: { assist } }, { 'beads.jsonl': beads(rows), ...files });
  const byWhom = (findings) =>
    ['model', 'rules'].map((who) => findings.filter(({ classifiedBy }) => classifiedBy === who).length);

  test('a model classifies in capped batches, is not asked twice, and the rest are labelled as the rules’', async () => {
    const server = await provider(times(20, classifying('waiting-on-author')));
    const session = assisted(server, ['classify'], times(130, {}));
    expect([byWhom(await found(session, 'silence')), server.requests.map((asked) => idsIn(asked).length)]).toEqual([
      [100, 30],
      times(5, 20),
    ]);
    expect(lastDetectorRun(session.store, 'silence').classifying).toEqual({ byModel: 100, withheld: 30, cause: null });
    expect([byWhom(await found(session, 'silence', 1)), server.requests.length]).toEqual([[100, 30], 5]);

    write(session.root, { 'beads.jsonl': beads(times(131, {})) });
    expect([byWhom(await found(session, 'silence')), server.requests.length]).toEqual([[131, 0], 7]);
  });

  test.each([
    ['replies in prose', { text: 'All stalled.' }],
    ['makes up a class', classifying('done')],
    ['is served by another model', (asked) => ({ ...classifying('looks-finished')(asked), model: 'small-1' })],
  ])('when it %s, the rules stand in, the report says so, and the next night makes no call', async (_, reply) => {
    const server = await provider([reply]);
    const session = assisted(server, ['classify'], [{}]);
    const { report } = await runNight(session);
    expect([openFindings(session.store, 'silence'), report.markdown]).toMatchObject([
      [{ class: 'stalled', classifiedBy: 'rules' }],
      expect.stringContaining('A model was to read more'),
    ]);
    await found(session, 'silence', 1);
    expect(server.requests).toHaveLength(1);
  });

  test('a model can doubt a closing that only has words behind it', async () => {
    const server = await provider([classifying('unsupported')]);
    const row = {
      updated_at: '2026-01-07T00:00:00Z',
      comments: [{ text: 'Gave up half way', created_at: '2026-01-07T00:00:00Z' }],
    };
    const session = assisted(server, ['classify'], [row]);
    await found(session);
    write(session.root, { 'beads.jsonl': beads([{ ...row, status: 'closed' }]) });
    expect(await found(session, 'closure')).toMatchObject([
      { class: 'closed-without-evidence', classifiedBy: 'model' },
    ]);
  });

  test('one card proposes three for tonight, and the ticked rows are commissioned with the briefs that it showed', async () => {
    const items = ['item-2', 'item-99', 'item-1', 'item-4', 'item-3'].map((item) => ({
      item,
      brief: `Brief for ${item}`,
    }));
    const server = await provider([using('propose', { items })]);
    const session = assisted(server, ['plan'], times(5, {}));
    await found(session);
    await found(session, 'silence', 1);
    const [plan, rest] = rankedCards(session.store);
    expect([plan.question, plan.rows[0].note, rest.rows.length, server.requests.length]).toEqual([
      'Do these three tonight?',
      expect.stringContaining('Brief for item-1'),
      2,
      1,
    ]);
    recordAnswer(session.store, plan.id, { choice: 'tonight', except: ['b-4'], note: null, channel: 'cli' });
    expect(commissionsIn(session.store, ['queued'])).toMatchObject(
      [1, 2].map((n) => ({ item: `item-${n}`, terms: { brief: `Brief for item-${n}`, checks: [{ name: 'test' }] } })),
    );
  });

  test('the places that break a ruling can be commissioned, and are then not asked about', async () => {
    const session = assisted(await provider(), [], [], { 'a.js': 'var a\n' });
    rule(session, 'No var', { probe: { forbid: { pattern: 'var ', globs: ['*.js'] }, check: null } });
    await found(session);
    answer(session, 'card-1', 'tonight');
    expect([await found(session, 'rulings'), getCommission(session.store, 'commission-1').terms.brief]).toMatchObject([
      [{ state: 'commissioned' }],
      expect.stringContaining('a.js'),
    ]);
  });
});
