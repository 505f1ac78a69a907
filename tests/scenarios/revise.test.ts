import { describe, expect, test } from 'vitest';
import { answerCard } from '../../app/usecases/answer-card.js';
import { cancel, diff, retry } from '../../app/usecases/commissions.js';
import { mergeCommission } from '../../app/usecases/merge.js';
import { revise, undo } from '../../app/usecases/revise.js';
import { attemptFacts } from '../../app/views/attempt-facts.js';
import { NO_PROGRESS } from '../../core/progress.js';
import { isModelWork } from '../../core/records/order.js';
import { mayBeDecision } from '../../decisions/remark.js';
import { addCommission, termsFor } from '../../orchestrator/dispatch/add-commission.js';
import { openCards } from '../../store/cards.js';
import { getCommission } from '../../store/commissions.js';
import { getItem } from '../../store/items.js';
import { rulingsInForce } from '../../store/rulings.js';
import { firstUserMessage } from '../support/conversations.js';
import { commit, git, read } from '../support/files.js';
import { callTool, provider } from '../support/provider.js';
import { openFolderWithSeats, openWithSeats } from '../support/seats.js';
import { brief, commission, outcomeOf, runNight } from '../support/session.js';

const { signal } = new AbortController();
const sh = (command) => callTool('run', { command });
const FIX = sh('echo 42 > answer');
const BRANCH = 'steward/1-some-work';

const note = (session, id, text) => revise(session, id, { note: text, run: null });
const run = (session, id, command) => revise(session, id, { note: null, run: command });
const merge = (session, id) => mergeCommission(session, id, false, NO_PROGRESS, signal);
const cardOf = ({ store }) => openCards(store).find(({ payload }) => ['merge', 'verdict'].includes(payload.kind));
const evidenceOf = (session) => cardOf(session).evidence.map((row) => row.join(': '));
const reply = (session, card, choice, text = null) =>
  answerCard(session, card.id, { choice, note: text, except: [], channel: 'cli' }, NO_PROGRESS, signal);

/** A model has worked for one night. `night` runs another, and returns the first turn that the model was sent in it. */
async function afterModel(script = [FIX, { text: 'I set the answer.' }], terms = {}, open = openWithSeats) {
  const server = await provider(script);
  const session = open({ main: server.seat() });
  const id = brief(session, 'Fix it', { kind: 'change', checks: ['test'], ...terms });
  await runNight(session);
  async function night(...replies) {
    const before = server.requests.length;
    server.script.push(...replies);
    session.clock.advance(1000);
    await runNight(session);
    const request = server.requests[before];
    return request && JSON.stringify(firstUserMessage(request));
  }
  return { server, session, id, night, root: session.root };
}

async function afterCommand(command = 'echo 42 > answer') {
  const session = openWithSeats({});
  const id = commission(session, command, { checks: ['test'] });
  await runNight(session);
  return { session, id, root: session.root };
}

describe('a remark', () => {
  test('gives a model the files, the diff, the report and each remark, and the whole change is judged again', async () => {
    const { session, id, night, root } = await afterModel();
    const oldCard = cardOf(session);
    await note(session, id, 'Add a file named one.');
    await expect(reply(session, oldCard, 'merge')).rejects.toThrow('was withdrawn');
    await expect(merge(session, id)).rejects.toThrow('is queued');
    const first = await night(sh('cp answer one'), { text: 'I added one.' });
    expect(first).toContain('I set the answer.');
    expect(first).toContain('-41\\n+42');
    expect(first).toContain('The author’s remark:\\n\\nAdd a file named one.');
    expect(outcomeOf(session, id).attempt.verdict).toMatchObject({ result: 'passed', proof: 'demonstrated' });

    await reply(session, cardOf(session), 'Rename one to two');
    await night(sh('mv one two'), {});
    expect(outcomeOf(session, id).attempt.order.assignment.remarks).toEqual([
      'Add a file named one.',
      'Rename one to two',
    ]);
    expect(rulingsInForce(session.store)).toEqual([]);
    expect(evidenceOf(session)).toContain('You asked: Rename one to two');
    await reply(session, cardOf(session), 'merge');
    expect(git(root, 'diff', '--name-only', 'main^', 'main')).toBe('answer\ntwo');
    expect(read(root, 'two')).toBe('42\n');
  });

  test('on a failed work’s card sends it back with its failure, and stays through a repair and a pause', async () => {
    const { server, session, id, night } = await afterModel([sh('echo 7 > answer; touch kept'), {}, {}]);
    await reply(session, cardOf(session), 'The answer is six times seven');
    const first = await night(sh('echo 43 > answer'), {}, callTool('ask', { question: 'Is it 42?' }));
    expect(first).toContain('The last attempt did not pass');
    await reply(session, openCards(session.store)[0], 'It is');
    expect(await night(FIX, {})).toContain('The answer is six times seven');
    expect(outcomeOf(session, id).state).toBe('passed');
    expect(outcomeOf(session, id).attempt.outcome.changes.files.map(({ path }) => path)).toEqual(['answer', 'kept']);
    expect(server.script).toEqual([]);
  });

  test('that changes nothing fails, and its card gives the earlier work back', async () => {
    const { session, id, night, root } = await afterModel();
    const passed = git(root, 'rev-parse', BRANCH);
    await reply(session, cardOf(session), 'revise', 'Tidy it');
    await night({}, {});
    expect(outcomeOf(session, id)).toMatchObject({ state: 'failed', reasons: ['no-change'] });
    await expect(merge(session, id)).rejects.toThrow('--undo');

    await reply(session, cardOf(session), 'undo');
    expect(git(root, 'rev-parse', BRANCH)).toBe(passed);
    expect(getCommission(session.store, id).carryOver.revisions).toEqual([]);
    await reply(session, cardOf(session), 'merge');
    expect(git(root, 'rev-parse', 'main')).toBe(passed);
  });

  test('on work that was cut short keeps its checkpoint, and lets it be handed in as it is', async () => {
    const cut = { calls: [...FIX.calls, ['checkpoint', { notes: 'Only the report is left.' }]] };
    const { session, id, night } = await afterModel([cut, { stop: 'refusal' }]);
    await reply(session, cardOf(session), 'That is all that I wanted');
    expect(await night({})).toContain('Only the report is left.');
    expect(outcomeOf(session, id).state).toBe('passed');
  });

  test('is kept by retry, which starts afresh', async () => {
    const { session, id, night } = await afterModel();
    await note(session, id, 'Add a file');
    await night(sh('touch one'), {});
    await reply(session, cardOf(session), 'retry');
    expect(await night(FIX, {})).toContain('you start afresh');
    expect(outcomeOf(session, id).attempt.order.carried).toBeNull();
  });

  test('on a command’s work goes to a model, which needs a model’s proof', async () => {
    const server = await provider([sh('echo b >> notes'), {}]);
    const session = openWithSeats({ main: server.seat() }, { checks: { test: 'true' } });
    const id = commission(session, 'echo a > notes', { checks: ['test'] });
    await runNight(session);
    await note(session, id, 'Add b');
    await runNight(session);
    expect(server.requests[0].text).toContain('The author’s command was run: echo a > notes');
    expect(outcomeOf(session, id)).toMatchObject({ state: 'unverified', reasons: ['not-demonstrated'] });
    expect(getCommission(session.store, id).terms).toMatchObject({ run: 'echo a > notes', brief: null, cap: null });
    expect(attemptFacts(outcomeOf(session, id).attempt, [], session.workspace, 'UTC')).toContainEqual([
      'Proof',
      'no-regression only, and a model’s work must be demonstrated',
    ]);
  });

  test('on a command’s work keeps a proof that the author chose', async () => {
    const server = await provider([sh('echo b >> notes'), {}]);
    const session = openWithSeats({ main: server.seat() }, { checks: { test: 'true' } });
    const id = commission(session, 'echo a > notes', { checks: ['test'], proof: 'no-regression' });
    await runNight(session);
    await note(session, id, 'Add b');
    await runNight(session);
    expect(outcomeOf(session, id)).toMatchObject({ state: 'passed', attempt: { number: 2 } });
  });

  test('with no seat, with no words, or that may be a yes, leaves the work and its card as they were', async () => {
    const { session, id } = await afterCommand();
    const card = cardOf(session);
    await expect(note(session, id, 'Rename it')).rejects.toThrow('needs a seat');
    await expect(reply(session, card, 'Rename the file please')).rejects.toThrow('needs a seat');
    await expect(reply(session, card, 'revise')).rejects.toThrow('Say what is to change');
    await expect(reply(session, card, 'That looks good to me')).rejects.toThrow('needs one of its options');
    expect(cardOf(session).id).toBe(card.id);
    expect(outcomeOf(session, id).state).toBe('passed');
  });

  test.each([
    ['LGTM, thanks', true],
    ['please go ahead with this one', true],
    ['no, I will do this myself', true],
    ['Looks good, but rename the flag', false],
    ['nearly, rename that', false],
    ['Use the merge helper', false],
    ['Keep the old name as an alias', false],
    ['Leave index.js alone', false],
    ['leave it for now', true],
    ['Sounds good to me', true],
  ])('"%s" may be a yes or a no: %s', (words, expected) => expect(mayBeDecision(words)).toBe(expected));
});

test('a remark on submitted work goes to a seat, and both models are named', async () => {
  const server = await provider([sh('touch more'), {}]);
  const session = openWithSeats({ main: server.seat() });
  const { root, store } = session;
  const base = git(root, 'rev-parse', 'main');
  git(root, 'switch', '-c', 'theirs');
  commit(root, 'Fix', { answer: '42\n' });
  git(root, 'switch', 'main');
  const commits = { base, tip: git(root, 'rev-parse', 'theirs') };
  const submission = { model: 'other-2', unprovenOk: true, report: 'Theirs.', digest: '', receipts: [], commits };
  const checks = [{ name: 'test', run: 'sh check.sh' }];
  const terms = { ...termsFor('', { kind: 'git' }), brief: null, cap: null, model: 'other-2', checks };
  const { id } = addCommission(store, { title: 'Fix', origin: 'submitted', submission }, terms);
  await runNight(session);
  await note(session, id, 'Add more');
  await runNight(session);
  expect(server.requests[0].text).toContain('Theirs.');
  expect(outcomeOf(session, id).state).toBe('passed');
  expect(evidenceOf(session)).toContainEqual(expect.stringMatching(/^Model: .*other-2.*submitted; then big-5/));
  expect(getCommission(store, id).carryOver.submission).toEqual(submission);
});

describe('a command', () => {
  test('on a model’s work keeps its proof, its writer, its commit message and that it is partial', async () => {
    const finish = callTool('finish', { report: 'Half.', outcome: 'partial', commitMessage: 'Begin the notes' });
    const { session, id, night, root } = await afterModel([sh('echo a > notes'), finish], { checks: ['true'] });
    await run(session, id, 'echo b >> notes');
    await night();
    const { attempt, ...result } = outcomeOf(session, id);
    expect(result).toEqual({ state: 'unverified', reasons: ['not-demonstrated'] });
    expect(isModelWork(attempt.order)).toBe(true);
    expect(evidenceOf(session)).toContain('Model: big-5, on the seat main; then a command of yours');
    expect(git(root, 'log', '-1', '--format=%s', BRANCH)).toBe('Begin the notes');
    await reply(session, cardOf(session), 'merge');
    expect(read(root, 'notes')).toBe('a\nb\n');
    expect(getItem(session.store, 'item-1').state).toBe('open');
  });

  test('cannot pass the work of an unproven model', async () => {
    const { session, id, night } = await afterModel([{ ...FIX, model: '' }, { model: '' }]);
    await run(session, id, 'touch more');
    await night();
    expect(outcomeOf(session, id)).toMatchObject({ state: 'unverified', reasons: ['model-unverified'] });
  });

  test('never starts from the work of another model than was asked for', async () => {
    const other = { ...FIX, model: 'small-1' };
    const { session, id } = await afterModel([other, { model: 'small-1' }, other, { model: 'small-1' }]);
    await expect(run(session, id, 'touch more')).rejects.toThrow('left no work');
  });

  test('that fails gets a card, and the next one starts from the work before it', async () => {
    const { session, id } = await afterCommand();
    await run(session, id, 'touch half; false');
    await runNight(session);
    expect(cardOf(session).options.map(({ name }) => name)).toContain('undo');
    await run(session, id, 'touch whole');
    await runNight(session);
    expect(outcomeOf(session, id).attempt.outcome.changes.files.map(({ path }) => path)).toEqual(['answer', 'whole']);
  });
});

test('the diagnosis of a failed revision is not a revision', async () => {
  const server = await provider();
  const session = openWithSeats({ main: server.seat() }, { orchestrator: { assist: ['diagnose'] } });
  const id = commission(session, 'echo 42 > answer', { checks: ['test'] });
  await runNight(session);
  await run(session, id, 'echo 7 > answer');
  await runNight(session);
  expect(server.requests[0].text).toMatch(/find out why the work described below failed/i);
  expect(server.requests[0].text).not.toContain('sent it back');
});

describe('the start of a revision', () => {
  test('is the branch’s new tip, with the commit that the author added to the work', async () => {
    const { session, id, root } = await afterCommand();
    git(root, 'switch', BRANCH);
    commit(root, 'Mine', { mine: '1\n' });
    const mine = git(root, 'rev-parse', 'HEAD');
    git(root, 'switch', 'main');
    commit(root, 'Move on', { later: '2\n' });
    await run(session, id, 'cat mine later > both');
    await runNight(session);
    const { attempt } = outcomeOf(session, id);
    expect(attempt.order.base.commit).toBe(git(root, 'rev-parse', 'main'));
    expect(attempt.outcome.changes.files.map(({ path }) => path)).toEqual(['answer', 'both', 'mine']);
    expect(git(root, 'rev-parse', BRANCH)).toBe(mine);
    expect(evidenceOf(session)).toContain(`Includes: the commits that were added to ${BRANCH}`);
  });

  test('is its old base if it conflicts, and the card says so', async () => {
    const { session, id, root } = await afterCommand();
    commit(root, 'Disagree', { answer: '40\n' });
    await run(session, id, 'touch more');
    await runNight(session);
    expect(evidenceOf(session)).toContain(
      'Caution: it conflicts with main in answer, so it was revised on its old base',
    );
  });

  test('of what others are built on never lets its old version in with them', async () => {
    const { session, id, root } = await afterCommand('echo 42 > answer; touch old');
    const next = commission(session, 'touch next', { checks: ['test'], after: [id] });
    await runNight(session);
    session.clock.advance(1000);
    await run(session, id, 'mv old new');
    await expect(merge(session, next)).rejects.toThrow('which is now queued');
    await runNight(session);
    await expect(merge(session, next)).rejects.toThrow(`Merge ${id} first`);
    await merge(session, id);
    await merge(session, next);
    expect(git(root, 'ls-files', 'old', 'new', 'next')).toBe('new\nnext');
  });
});

test('declined work can be revised, a cancelled revision undone, and work that is pending or merged neither', async () => {
  const { session, id } = await afterCommand();
  await reply(session, cardOf(session), 'no');
  await run(session, id, 'touch more');
  await expect(run(session, id, 'touch other')).rejects.toThrow('is in line to be revised');
  cancel(session, id);
  await undo(session, id);
  expect(getCommission(session.store, id)).toMatchObject({ state: 'passed', terms: { run: 'echo 42 > answer' } });
  expect(() => retry(session, id)).toThrow('commission revise');
  expect((await diff(session, id)).text).toContain('+42');
  await merge(session, id);
  await expect(run(session, id, 'touch more')).rejects.toThrow('is merged');
  await expect(run(session, commission(session, 'true'), 'true')).rejects.toThrow('no finished work');
});

test('without git, a document is revised from its whole report and its files, and its item is open meanwhile', async () => {
  const report = `Quinces keep. ${'They do. '.repeat(4000)}The end.`;
  const terms = { kind: 'document', checks: [] };
  const { server, session, id, night } = await afterModel(
    [sh('echo 12 > table'), { text: report }],
    terms,
    openFolderWithSeats,
  );
  await expect(run(session, id, 'true')).rejects.toThrow('Use --note');
  await note(session, id, 'Shorter');
  expect(getItem(session.store, 'item-1').state).toBe('open');
  expect(await night(sh('echo "table has $(cat table)"'), { text: 'Quinces keep.' })).toContain(report);
  expect(server.requests.at(-1).text).toContain('table has 12');
  expect(getItem(session.store, 'item-1').state).toBe('done');
});

test('a revised audit may cite what its first attempt read, and fails if it is handed in unchanged', async () => {
  const claimOf = (claim) => [{ claim, place: 'check.sh:1', quote: 'test "$(cat answer)" = 42' }];
  const audit = { text: 'answer:1 is wrong.', claims: claimOf('The check wants 42.') };
  const terms = { kind: 'audit', checks: [] };
  const script = [callTool('read', { path: 'answer' }), audit];
  const { session, id, night } = await afterModel(script, terms, openFolderWithSeats);
  await note(session, id, 'Say why');
  await night(audit, { ...audit, claims: claimOf('The check wants one more than it is.') });
  const [, unchanged, repaired] = session.attempts(id);
  expect(unchanged.order.assignment.earlierReport).toContain('The check wants 42.');
  expect(unchanged.verdict.reasons.map(({ code }) => code)).toEqual(['no-change']);
  expect(repaired.verdict.result).toBe('passed');
});
