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
import { findingsAfterSweep, openWithSettings, times } from '../support/findings.js';
import { callTool, provider } from '../support/provider.js';
import { addAuthorRuling, answer } from '../support/rulings.js';
import { openWithSeats } from '../support/seats.js';
import { runNight } from '../support/session.js';

const backlog = (rows, keys = {}) => openWithSettings(keys, { 'beads.jsonl': beads(rows) });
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
    const remaining = [];
    for (let morning = 0; morning < 7; morning += 1) {
      await runNight(session);
      if (morning === 0) expect(undecided(session)).toBe(288);
      expect(openCards(session.store).length).toBeLessThanOrEqual(7);
      for (const card of rankedCards(session.store).slice(0, 7)) answer(session, card.id, choose(card));
      remaining.push(undecided(session));
      session.clock.advance(DAY);
    }
    await findingsAfterSweep(session);
    expect(remaining.at(-1)).toBe(0);
    expect(undecided(session)).toBe(0);
    expect(getReport(session.store, latestNightReport(session.store).id).details).toMatch(/the count has gone 288, /);
  },
);

test('a first import asks once about its old backlog, and "no" leaves it to the usual cards', async () => {
  const session = backlog([
    ...times(60, { created_at: '2025-06-01T00:00:00Z' }),
    { created_at: '2025-06-01T00:00:00Z', priority: 0 },
  ]);
  await findingsAfterSweep(session);
  expect(questions(session)).toEqual([
    expect.stringContaining('Park the old backlog, 60 items'),
    expect.stringContaining('pressing'),
  ]);
  answer(session, 'card-1', 'no');
  await findingsAfterSweep(session);
  expect(openCards(session.store).map(({ rows }) => rows.length)).toEqual([1, 50, 10]);
});

test('a snoozed finding leaves its card at once, stays listed, and comes back when its time is up', async () => {
  const session = backlog([{}, {}]);
  await findingsAfterSweep(session);
  snoozeFindings(session.store, 'b-2', session.clock.now() + 2 * DAY);
  expect(openCards(session.store)).toMatchObject([{ rows: [{ ref: 'b-1' }] }]);
  answer(session, 'card-1', 'drop');
  expect(await findingsAfterSweep(session, 'silence', 1)).toMatchObject([{ item: 'item-2', state: 'snoozed' }]);
  expect(await findingsAfterSweep(session, 'silence', 1)).toMatchObject([{ state: 'carded' }]);
});

test('a waiting finding rises in rank with age, and a drain that falls behind is itself a finding', async () => {
  const session = backlog([{ labels: ['question'] }, { priority: 4 }], { detectors: { maxCards: 1 } });
  await findingsAfterSweep(session);
  session.clock.advance(30 * DAY);
  write(session.root, { 'beads.jsonl': beads([{ labels: ['question'] }, { priority: 4 }, {}]) });
  await findingsAfterSweep(session);
  expect(await findingsAfterSweep(session, 'queues')).toMatchObject([{ class: 'drain-behind', state: 'queued' }]);
  const quiet = rankedFindings(session.store).filter(isQuiet);
  expect(quiet.map(({ item }) => item.ref)).toEqual(['b-1', 'b-2', 'b-3']);
  expect(whyRanked(quiet[1])).toContain('escalated after 30 days');
});

test('unanswered cards do not block a more serious finding, and a dismissal lasts only as long as its cause', async () => {
  const session = backlog([{}], { detectors: { maxCards: 1 }, watch: { ceilings: [{ path: 'm', bytes: 1 }] } });
  const sweptWith = async (m, days) => {
    write(session.root, { m });
    return (await findingsAfterSweep(session, 'ceilings', days)).map(({ state }) => state);
  };
  await sweptWith('a');
  expect(await sweptWith('ab')).toEqual(['carded']);
  expect(openCards(session.store)).toHaveLength(1);
  answer(session, 'card-2', 'dismiss');
  expect(await sweptWith('abc', 100)).toEqual(['snoozed']);
  expect(await sweptWith('a')).toEqual([]);
  expect(await sweptWith('ab')).toEqual(['carded']);
});

test('a repeat sweep, which skips unchanged items, finds the same as a first sweep', async () => {
  const rows = times(6, {});
  const session = backlog(rows);
  await findingsAfterSweep(session);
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
    const [again, first] = [
      await findingsAfterSweep(session, 'silence', days),
      await findingsAfterSweep(fresh, 'silence', days),
    ].map((all) => all.map((one) => [one.item, one.class, one.since, one.because]).sort());
    expect(again).toEqual(first);
    expect(lastDetectorRun(session.store, 'silence')).toMatchObject({ examined: 5, found: first.length });
  }
});

describe('with a seat', () => {
  const idsIn = ({ body }) => [...JSON.stringify(body.messages).matchAll(/source=\\"(item-\d+)/g)].map(([, id]) => id);
  const classifyAs = (name) => (asked) =>
    callTool('classify', { items: idsIn(asked).map((item) => ({ item, class: name, reason: 'it says so' })) });
  const withAssist = (server, assist, rows, files = {}) =>
    openWithSeats({ main: server.seat() }, { orchestrator: { assist } }, { 'beads.jsonl': beads(rows), ...files });
  const countByClassifier = (findings) =>
    ['model', 'rules'].map((who) => findings.filter(({ classifiedBy }) => classifiedBy === who).length);

  test('a model classifies in capped batches and is not asked twice, and the rules classify the rest', async () => {
    const server = await provider(times(20, classifyAs('waiting-on-author')));
    const session = withAssist(server, ['classify'], times(130, {}));
    expect(countByClassifier(await findingsAfterSweep(session, 'silence'))).toEqual([100, 30]);
    expect(server.requests.map((asked) => idsIn(asked).length)).toEqual(times(5, 20));
    expect(lastDetectorRun(session.store, 'silence').classifying).toEqual({ byModel: 100, withheld: 30, cause: null });
    expect(countByClassifier(await findingsAfterSweep(session, 'silence', 1))).toEqual([100, 30]);
    expect(server.requests).toHaveLength(5);

    write(session.root, { 'beads.jsonl': beads(times(131, {})) });
    expect(countByClassifier(await findingsAfterSweep(session, 'silence'))).toEqual([131, 0]);
    expect(server.requests).toHaveLength(7);
  });

  test.each([
    ['replies in prose', { text: 'All stalled.' }],
    ['makes up a class', classifyAs('done')],
    ['is served by another model', (asked) => ({ ...classifyAs('looks-finished')(asked), model: 'small-1' })],
  ])(
    'when the model %s, the rules classify instead, the report says so, and the next night makes no call',
    async (_, reply) => {
      const server = await provider([reply]);
      const session = withAssist(server, ['classify'], [{}]);
      const { report } = await runNight(session);
      expect(openFindings(session.store, 'silence')).toMatchObject([{ class: 'stalled', classifiedBy: 'rules' }]);
      expect(report.markdown).toMatch('A model was to read more');
      await findingsAfterSweep(session, 'silence', 1);
      expect(server.requests).toHaveLength(1);
    },
  );

  test('a model can question a closed item whose only evidence is a comment', async () => {
    const server = await provider([classifyAs('unsupported')]);
    const row = {
      updated_at: '2026-01-07T00:00:00Z',
      comments: [{ text: 'Gave up half way', created_at: '2026-01-07T00:00:00Z' }],
    };
    const session = withAssist(server, ['classify'], [row]);
    await findingsAfterSweep(session);
    write(session.root, { 'beads.jsonl': beads([{ ...row, status: 'closed' }]) });
    expect(await findingsAfterSweep(session, 'closure')).toMatchObject([
      { class: 'closed-without-evidence', classifiedBy: 'model' },
    ]);
  });

  test('one card proposes three items for tonight, and the ticked rows are commissioned with the briefs that it showed', async () => {
    const items = ['item-2', 'item-99', 'item-1', 'item-4', 'item-3'].map((item) => ({
      item,
      brief: `Brief for ${item}`,
    }));
    const server = await provider([callTool('propose', { items })]);
    const session = withAssist(server, ['plan'], times(5, {}));
    await findingsAfterSweep(session);
    await findingsAfterSweep(session, 'silence', 1);
    const [plan, rest] = rankedCards(session.store);
    expect(plan.question).toBe('Do these three tonight?');
    expect(plan.rows[0].note).toMatch('Brief for item-1');
    expect(rest.rows).toHaveLength(2);
    expect(server.requests).toHaveLength(1);
    recordAnswer(session.store, plan.id, { choice: 'tonight', except: ['b-4'], note: null, channel: 'cli' });
    expect(commissionsIn(session.store, ['queued'])).toMatchObject(
      [1, 2].map((n) => ({ item: `item-${n}`, terms: { brief: `Brief for item-${n}`, checks: [{ name: 'test' }] } })),
    );
  });

  test('the places that break a ruling can be commissioned, and are then not asked about', async () => {
    const session = withAssist(await provider(), [], [], { 'a.js': 'var a\n' });
    addAuthorRuling(session, 'No var', { probe: { forbid: { pattern: 'var ', globs: ['*.js'] }, check: null } });
    await findingsAfterSweep(session);
    answer(session, 'card-1', 'tonight');
    expect(await findingsAfterSweep(session, 'rulings')).toMatchObject([{ state: 'commissioned' }]);
    expect(getCommission(session.store, 'commission-1').terms.brief).toMatch('a.js');
  });
});
