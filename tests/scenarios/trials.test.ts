import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { cancelCommission } from '../../decisions/work.js';
import { currentBase } from '../../orchestrator/dispatch/base.js';
import { figureAfter } from '../../orchestrator/trials/cell-results.js';
import { readTrialFile } from '../../orchestrator/trials/file.js';
import { judgeTrial, signTestPValue } from '../../orchestrator/trials/judge.js';
import { cellsFor, correctTrial, registerTrial } from '../../orchestrator/trials/register.js';
import { resultsOf, sayFinding } from '../../orchestrator/trials/results.js';
import { openCards } from '../../store/cards.js';
import { getItem } from '../../store/items.js';
import { listReports } from '../../store/reports.js';
import { ANSWER_CLAIMS } from '../support/claims.js';
import { cli } from '../support/cli.js';
import { lastTurnText } from '../support/conversations.js';
import { folder, read, write } from '../support/files.js';
import { callTool, provider } from '../support/provider.js';
import { openWithSeats } from '../support/seats.js';
import { brief, events, open, outcomeOf, runNight } from '../support/session.js';

const PLAN = {
  prediction: 'Big finds more.',
  falsifier: 'It does not.',
  expect: { arm: 'big', is: 'higher', than: 'small', measure: 'found', chance: 0.5 },
  tasks: { sums: { kind: 'audit', brief: 'Are the sums right?', key: ['off by one', 'no newline'] } },
  repeats: 2,
  arms: { big: { model: 'big-5' }, small: { model: 'small-4' } },
};

async function register(session, plan, name = 'audit.yaml') {
  const path = join(folder({ [name]: typeof plan === 'string' ? plan : JSON.stringify(plan) }), name);
  const base = await currentBase(session.root, undefined);
  const file = readTrialFile(path, name, session.config, base);
  return registerTrial(session.store, file.name, file.plan, base).trial;
}

const READ = callTool('read', { path: 'answer' });
const unconfined = (server) => openWithSeats({ main: server.seat() }, { sandbox: 'off', concurrency: 1 });

test('in a blind double audit, the cell that another model served is void, and the plan is fixed once a cell has run', async () => {
  const server = await provider([
    ...[READ, { text: 'answer:1 is Off by one. Quince.', claims: ANSWER_CLAIMS }],
    ...[callTool('recall', { query: 'quince' }), READ, { text: 'answer:1 is fine.', claims: ANSWER_CLAIMS }],
    ...[READ, { text: 'answer:1 is fine.', claims: ANSWER_CLAIMS }],
    ...[READ, { text: 'answer:1 is off by one, with no newline.', claims: ANSWER_CLAIMS, model: 'tiny-3' }],
  ]);
  const session = unconfined(server);
  const first = await register(session, { ...PLAN, prediction: 'A slip.' });
  const trial = await register(session, PLAN);
  const { report } = await runNight(session);

  const { cells, judgement } = resultsOf(session.store, trial);
  expect(cells.map(({ arm, state, value }) => [arm, state, value])).toEqual([
    ['big', 'read', 1],
    ['small', 'read', 0],
    ['small', 'read', 0],
    ['big', 'void', null],
  ]);
  expect(judgement).toMatchObject({ verdict: 'held', n: 1 });
  expect(cells[3].cause).toMatch('tiny-3 answered');
  expect(server.requests).toHaveLength(9);
  expect(lastTurnText(server.requests[3])).toMatch('Nothing matched');
  expect(server.requests[2].text).not.toMatch(/Big finds|off by one|big-5/i);
  expect(openCards(session.store)).toEqual([]);
  expect(getItem(session.store, trial.item).state).toBe('done');
  expect(getItem(session.store, first.item).state).toBe('dropped');
  expect(listReports(session.store).map(({ title }) => title)).toEqual([report.title, 'Trial: audit']);
  expect(report.markdown).toMatch(/The trial audit has ended\. The prediction held, on n = 1 pair.+One cell is void/);

  await expect(register(session, { ...PLAN, prediction: 'I knew it.' })).rejects.toMatchObject({ code: 'refused' });
  expect(() => session.store.db.exec("UPDATE trials SET plan = '{}'")).toThrow('append-only');

  const { json, run } = cli(session.root);
  expect((await run('commission', 'retry', cells[3].commission)).exit).toBe(3);
  expect(await json('trial', 'correct', 'audit', 'The key leaked.', '--void', cells[0].commission)).toMatchObject({
    verdict: 'undecided',
    n: 0,
    prediction: 'Big finds more.',
    corrections: [{ text: 'The key leaked.' }],
  });
  expect(read(session.workspace.reports, 'report-1/report.md')).toMatch(
    /Correction.+The key leaked\. A cell is now void\. Undecided/,
  );
});

test('a missing figure is not read, a figure of 0 is read, and a command that cannot start or is cancelled is void', async () => {
  const session = open(folder(), { sandbox: 'off' });
  const trial = await register(session, {
    ...PLAN,
    expect: { arm: 'a', is: 'lower', than: 'b', measure: 'figure', label: 'Faults' },
    tasks: { one: { brief: "it's $(echo 3)" } },
    repeats: 1,
    arms: {
      a: { run: 'echo "$STEWARD_TASK; faults: 0"' },
      b: { run: 'echo done' },
      c: { run: 'no-such-program' },
      d: { run: 'true' },
    },
  });
  cancelCommission(session.store, 'commission-4', 'you cancelled it');
  await runNight(session);
  expect(resultsOf(session.store, trial).cells.map(({ state, value }) => [state, value])).toEqual([
    ['read', 0],
    ['not-read', null],
    ['void', null],
    ['void', null],
  ]);
  expect(outcomeOf(session, 'commission-1').attempt.outcome.receipts[0].stdout).toContain("it's $(echo 3)");
});

test.each([
  ['rows: 1,200.5.', 1200.5],
  ['| rows | -3 |', -3],
  ['rows: 2 and then rows: 0', 0],
  ['rows: 1,5', { unread: expect.stringContaining('decimal point') }],
  ['rows: 12, arrows 99', 12],
  ['rows: −3', -3],
  ['rows: 1 234', { unread: expect.stringContaining('1 234') }],
  ['rows were 4', { unread: expect.stringContaining('no number') }],
])('the figure in %j is %j', (text, value) => {
  expect(figureAfter('Rows', text)).toEqual(value);
});

test.each([
  ['++++', 'undecided'],
  ['+++++', 'held'],
  ['++++-', 'undecided'],
  ['++++=', 'undecided'],
  ['+++++++-', 'held'],
  ['----', 'undecided'],
  ['++--=', 'falsified'],
  ['=====', 'falsified'],
  ['++++?', 'undecided'],
  ['+++++…', 'undecided'],
])('the pair results %s give the verdict %s', (pairs, verdict) => {
  const readings = [...pairs].flatMap((sign, round) => [
    {
      arm: 'a',
      task: 't',
      round,
      value: { '+': 2, '=': 1, '-': 0 }[sign] ?? null,
      state: sign === '…' ? 'pending' : 'read',
    },
    { arm: 'b', task: 't', round, value: 1, state: 'read' },
  ]);
  expect(judgeTrial({ arm: 'a', is: 'higher', than: 'b', chance: 0.05 }, readings).verdict).toBe(verdict);
});

test('the sign test matches known values', () => {
  expect(signTestPValue(7, 1)).toEqual(9 / 256);
  expect(signTestPValue(15, 5)).toEqual(expect.closeTo(0.0207, 4));
});

test.each([
  [1, 2],
  [2, 2],
  [3, 2],
  [2, 3],
  [3, 3],
  [2, 4],
])('with %i tasks and %i arms, each arm goes first equally often on each task', (tasks, arms) => {
  const named = (n) => Array.from({ length: n }, (_, k) => [`n${k}`, {}]);
  const firsts = cellsFor({ tasks: named(tasks), arms: named(arms), repeats: arms }).filter((_, k) => k % arms === 0);
  expect(new Set(firsts.map(({ task, arm }) => task + arm)).size).toBe(tasks * arms);
});

test.each([
  [{ falsifier: undefined }, 'falsifier is missing'],
  [{ predicton: 'x' }, 'The nearest known key is "prediction"'],
  [{ expect: { ...PLAN.expect, than: 'huge' } }, 'expect.than must be big or small'],
  [{ tasks: { sums: { brief: 'Look' } } }, 'tasks.sums.key is missing'],
  [{ repeats: 400 }, '800 cells, over the limit of 500'],
  [{ arms: { big: {}, small: { seat: 'blind' } } }, 'cannot prove which model answers'],
  [{ arms: { big: {}, small: { seat: 'none' } } }, 'there is no seat named "none"'],
])('a file with %j is refused', async (keys, message) => {
  const server = await provider();
  const session = openWithSeats({ main: server.seat(), blind: server.seat({ provenance: 'unproven-ok' }) });
  await expect(register(session, { ...PLAN, ...keys })).rejects.toThrow(message);
});

test('the manual’s example is a trial that can be registered', async () => {
  const [, example] = /```yaml\n([\s\S]+?)```/.exec(read(import.meta.dirname, '../../docs/trials.md'));
  const session = unconfined(await provider());
  write(session.root, { 'double-audit.yaml': example });
  expect(await cli(session.root).json('trial', 'add', 'double-audit.yaml')).toMatchObject({
    verdict: 'undecided',
    n: 0,
    state: 'registered',
  });
});

describe('when a commission allows several models', () => {
  const EITHER = { model: 'big-5', alternatives: ['small-4'] };

  async function chosenAfter(script, terms = {}, betweenNights = () => {}) {
    const server = await provider(script);
    const session = unconfined(server);
    brief(session, 'Write', { model: 'big-5', ...terms });
    await runNight(session);
    betweenNights(session);
    const id = brief(session, 'Write', EITHER);
    await runNight(session);
    return [outcomeOf(session, id).attempt.order.assignment.model, events(session, 'model.chosen')[0].records];
  }
  const UNMET = { requires: ['quince'] };
  const NO_RECORD = ['big-5', 'big-5 has passed 0 of 0; small-4 has passed 0 of 0'];

  test('the model with the better record is chosen', async () => {
    expect(await chosenAfter([], UNMET)).toEqual(['small-4', 'big-5 has passed 0 of 2; small-4 has passed 0 of 0']);
  });

  test('work that was cancelled, could not be checked or was another model’s never counts', async () => {
    expect(await chosenAfter([], UNMET, ({ store }) => cancelCommission(store, 'commission-1', 'you did'))).toEqual(
      NO_RECORD,
    );
    expect(await chosenAfter([], { ...UNMET, checks: ['no-such-program'] })).toEqual(NO_RECORD);
    expect(await chosenAfter([{ model: 'tiny-3' }, { model: 'tiny-3' }])).toEqual(NO_RECORD);
  });
});

const byCommands = (arms, more) => ({
  ...PLAN,
  expect: { arm: 'a', is: 'higher', than: 'b' },
  repeats: 1,
  arms,
  ...more,
});

test('a cell’s checkout does not contain another cell’s branch', async () => {
  const session = unconfined(await provider());
  const run = 'git log --all --format=%s; echo 42 > answer';
  await register(
    session,
    byCommands({ a: { run }, b: { run } }, { tasks: { one: { brief: 'Go', checks: ['test'] } } }),
  );
  await runNight(session);
  expect(outcomeOf(session, 'commission-1').attempt.branch).toMatch(/^steward/);
  expect(outcomeOf(session, 'commission-2').attempt.outcome.receipts[0].stdout).toBe('Begin\n');
});

test('voiding the lost pairs does not make a prediction hold, and only tasks with a pair are counted', async () => {
  const session = open(folder(), { sandbox: 'off' });
  const tasks = Object.fromEntries([...'abcdefg'].map((name, n) => [name, { brief: n < 5 ? 'win' : 'lose' }]));
  const [a, b] = ['win', 'lose'].map((word) => ({ run: `echo "$STEWARD_TASK" | grep ${word}` }));
  const trial = await register(session, byCommands({ a, b }, { tasks }));
  await runNight(session);
  for (const n of [11, 13]) correctTrial(session.store, trial, 'Oops', `commission-${n}`);
  const results = resultsOf(session.store, trial);
  expect(results.judgement).toMatchObject({ verdict: 'undecided', n: 5, for: 5, tasks: 5, luck: null });
  expect(sayFinding(results)).toContain('cannot give one');
});

test('each cell can recall its artifact, even if another cell made an identical artifact', async () => {
  const steps = [callTool('run', { command: 'seq 20000' }), callTool('recall', { query: '12345' }), {}];
  const server = await provider([...steps, ...steps]);
  const session = unconfined(server);
  await register(session, byCommands({ a: {}, b: {} }, { tasks: { one: { brief: 'Count' } } }));
  await runNight(session);
  for (const n of [2, 5]) expect(lastTurnText(server.requests[n])).toContain('[artifact-');
});

test.each([
  ['trial-1.yaml', 'Go', 'not look like an id'],
  ['long.yaml', 'a'.repeat(200_000), 'at most 24 KB'],
])('%s is refused', async (name, brief, words) => {
  const plan = byCommands({ a: { run: 'true' }, b: { run: 'true' } }, { tasks: { one: { brief } } });
  await expect(register(open(), plan, name)).rejects.toThrow(words);
});
