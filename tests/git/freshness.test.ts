import { describe, expect, test } from 'vitest';
import { answerCard } from '../../app/usecases/answer-card.js';
import { NO_PROGRESS } from '../../core/progress.js';
import { refreshOffers } from '../../orchestrator/actions/refresh-offers.js';
import { checkWaitingChanges } from '../../orchestrator/night/waiting-changes.js';
import { attemptsOf } from '../../store/attempts.js';
import { openCards } from '../../store/cards.js';
import { mergesOf } from '../../store/merges.js';
import { freshnessOf } from '../../store/waiting-changes.js';
import { commit, git, read, repository } from '../support/files.js';
import { merge, work } from '../support/git-work.js';
import { needs } from '../support/programs.js';
import { callTool, provider } from '../support/provider.js';
import { cloned } from '../support/remotes.js';
import { answer } from '../support/rulings.js';
import { openWithSeats } from '../support/seats.js';
import { brief, commission, events, open, outcomeOf, runNight, runTick } from '../support/session.js';

const LINES = '1\n2\n3\n4\n5\n6\n7\n8\n9\n';
/** No two runs of this check print the same. */
const CHECK = 'cat /proc/sys/kernel/random/uuid; test ! -e broken';
const { signal } = new AbortController();

const cardOf = ({ store }, id) => openCards(store).find(({ payload }) => payload.commission === id);
const rowsOf = (session, id) => cardOf(session, id).evidence.map((row) => row.join(': '));
const reply = (session, id, choice) =>
  answerCard(session, cardOf(session, id).id, { choice, note: null, except: [], channel: 'cli' }, NO_PROGRESS, signal);

async function check(session, plan = { until: null }) {
  await checkWaitingChanges(session, plan, NO_PROGRESS, signal);
  refreshOffers(session.store, session.root, session.config);
}

async function waiting(terms = {}, settings = {}) {
  const session = open(repository({ list: LINES }), { checks: { test: { run: CHECK } }, ...settings });
  const id = commission(session, "sed -i 's/^5.*/& five/' list", { checks: ['test'], urgent: true, ...terms });
  await runTick(session);
  if (terms.effects) {
    answer(session, openCards(session.store)[0].id, 'always');
    await runTick(session);
  }
  return { session, id, root: session.root, checksRun: () => freshnessOf(session.store, `${id}.1`).checks };
}

test('work that still holds keeps its card, is checked once, and is merged without another run', async () => {
  const { session, id, root, checksRun } = await waiting();
  const card = cardOf(session, id);
  commit(root, 'Move on', { other: '1\n' });
  await check(session);
  const first = checksRun();
  await check(session);
  expect(first).toHaveLength(1);
  expect(checksRun()).toEqual(first);
  expect(cardOf(session, id)).toMatchObject({ id: card.id, recommendation: 'merge' });
  expect(rowsOf(session, id).at(-1)).toMatch(/it still merges with main at \w+, and its checks hold there/);
  expect(events(session, 'merge.stale')).toEqual([]);
  expect(await merge(session, { id })).toBe('merged');
  expect(mergesOf(session.store, id)[0].checks).toEqual(first);
});

test.each([
  ['the base has moved again', (session) => commit(session.root, 'Break', { broken: '' })],
  ['the check has been edited', (session) => Object.assign(session.config, { checks: { test: { run: 'false' } } })],
])('a merge runs the checks again if %s', async (_, change) => {
  const { session, id, root } = await waiting();
  commit(root, 'Move on', { other: '1\n' });
  await check(session);
  change(session);
  expect(await merge(session, { id })).toContain('fails once it is merged');
});

test('a check that now fails is on the card, until the base is fixed', async () => {
  const { session, id, root } = await waiting();
  commit(root, 'Break', { broken: '' });
  await check(session);
  expect(cardOf(session, id)).toMatchObject({ recommendation: 'retry', why: expect.stringContaining('“test” fails') });
  git(root, 'revert', '--no-edit', 'HEAD');
  await check(session);
  expect(cardOf(session, id).recommendation).toBe('merge');
});

test('a night that has ended checks nothing, and says how many it withheld', async () => {
  const { session, id, root } = await waiting();
  commit(root, 'Move on', { other: '1\n' });
  await check(session, { until: session.clock.now() });
  expect(freshnessOf(session.store, `${id}.1`)).toBeNull();
  expect(events(session, 'merge.unchecked')).toMatchObject([{ withheld: 1 }]);
});

test('changes that conflict with each other say so, until one is declined', async () => {
  const { session, id } = await waiting();
  const rival = await work(session, 'sed -i s/5/V/ list');
  const apart = await work(session, 'sed -i s/1/I/ list');
  await check(session);
  expect(rowsOf(session, id).at(-1)).toContain(`Conflicts with: ${rival.id},`);
  expect(rowsOf(session, apart.id).join()).not.toContain('Conflicts with');
  await reply(session, rival.id, 'no');
  expect(rowsOf(session, id).join()).not.toContain('Conflicts with');
});

test('on a diverged base, work is checked against the author’s own commits, and the card says to pull', async () => {
  const { origin, root } = cloned({ list: LINES });
  commit(origin, 'Theirs', { other: '1\n' });
  const session = open(root);
  const { id } = await work(session, 'sed -i s/5/V/ list');
  commit(root, 'Mine', { list: LINES.replace('5', '5 mine') });
  await runNight(session);
  const advice = /conflicts with main, in list\..* first run "git pull --rebase origin main"/;
  expect(attemptsOf(session.store, id)).toHaveLength(1);
  expect(cardOf(session, id)).toMatchObject({ recommendation: null, why: expect.stringMatching(advice) });
  expect(await merge(session, { id })).toMatch(advice);
  expect(cardOf(session, id).recommendation).toBeNull();
});

test('work on the author’s unpushed commits is not run again without them when the upstream moves', async () => {
  const { origin, root } = cloned();
  commit(root, 'Mine', { list: LINES });
  const session = open(root);
  const { id } = await work(session, 'sed -i s/5/V/ list');
  commit(origin, 'Theirs', { other: '1\n' });
  await runNight(session);
  expect(attemptsOf(session.store, id)).toHaveLength(1);
  expect(cardOf(session, id).recommendation).toBe('merge');
  expect(await merge(session, { id })).toBe('merged');
});

describe('in the sandbox', () => {
  needs('bwrap');

  test('a command that conflicts is run again overnight', async () => {
    const { session, id, root } = await waiting();
    commit(root, 'Mine', { list: LINES.replace('5', '5 mine') });
    const { report } = await runNight(session);
    expect(report.markdown).toContain('was sent to be run again: it conflicts with main, in list');
    expect(rowsOf(session, id).at(-1)).toContain(`done afresh, because ${id}.1 conflicted in list`);
    expect(await merge(session, { id })).toBe('merged');
    expect(read(root, 'list')).toContain('5 mine five');
  });
});

test.each([
  ['may use the network', { effects: ['network'] }, {}],
  ['runs with no sandbox', {}, { sandbox: 'off' }],
])('a conflicting command that %s is not run again until its card is answered', async (_, terms, settings) => {
  const { session, id, root } = await waiting(terms, settings);
  commit(root, 'Mine', { list: LINES.replace('5', '5 mine') });
  const { report } = await runNight(session);
  expect(attemptsOf(session.store, id)).toHaveLength(1);
  expect(report.markdown).toContain('can no longer be merged as it is: it conflicts with main, in list');
  expect(cardOf(session, id).recommendation).toBe('retry');
  await reply(session, id, 'retry');
  await runNight(session);
  expect(await merge(session, { id })).toBe('merged');
});

test('a model resolves its conflict on the new tip when asked, and may leave no marker', async () => {
  const sh = (command) => callTool('run', { command });
  const server = await provider([sh('echo 42 > answer; echo model > notes'), { text: 'Done.' }]);
  const session = openWithSeats({ main: server.seat() });
  const id = brief(session, 'Fix it', { kind: 'change', checks: ['test'] });
  await runNight(session);
  commit(session.root, 'Mine', { notes: 'author\n' });
  const calls = server.requests.length;
  await runNight(session);
  expect(server.requests).toHaveLength(calls);
  expect(cardOf(session, id).recommendation).toBe('revise');

  await reply(session, id, 'revise');
  server.script.push(sh("sed -i '/^[<>]/d' notes"), { text: 'Done.' }, sh("sed -i '/^=/d' notes"), { text: 'Done.' });
  await runNight(session);
  expect(server.requests[calls].text).toContain('the work conflicts with it');
  expect(attemptsOf(session.store, id)[1].verdict.reasons).toMatchObject([{ code: 'conflict-left' }]);
  expect(outcomeOf(session, id).state).toBe('passed');
  expect(rowsOf(session, id).at(-1)).toContain('a model resolved conflicts in notes');
  expect(await merge(session, { id })).toBe('merged');
  expect(read(session.root, 'notes')).toBe('author\nmodel\n');
});
