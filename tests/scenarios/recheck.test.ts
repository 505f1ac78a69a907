import { describe, expect, test } from 'vitest';
import { diff } from '../../app/usecases/commissions.js';
import { mergeCommission } from '../../app/usecases/merge.js';
import { recheckCommission } from '../../app/usecases/recheck.js';
import { revise } from '../../app/usecases/revise.js';
import { NO_PROGRESS } from '../../core/progress.js';
import { isModelWork } from '../../core/records/order.js';
import { requestRecheck } from '../../orchestrator/recheck/request.js';
import { openCards } from '../../store/cards.js';
import { getCommission } from '../../store/commissions.js';
import { cli } from '../support/cli.js';
import { commit, git, read, write } from '../support/files.js';
import { needs } from '../support/programs.js';
import { editReply, evidenceOf, finishReply } from '../support/proof.js';
import { provider, reviewReply } from '../support/provider.js';
import { openWithSeats } from '../support/seats.js';
import { githubToken } from '../support/secrets.js';
import { brief, commission, outcomeOf, runNight, runTick } from '../support/session.js';
import { upInProcess } from '../support/unattended.js';

const { signal } = new AbortController();
const BRANCH = 'steward/1-some-work';
const fix = () => [editReply({ answer: '42\n' }), finishReply()];

function toolsFor(session, id) {
  const { root, store } = session;
  return {
    session,
    id,
    root,
    outcome: () => outcomeOf(session, id),
    card: () => openCards(store).find(({ payload }) => ['merge', 'verdict'].includes(payload.kind)),
    recheck: () => recheckCommission(session, id, NO_PROGRESS, signal),
    merge: () => mergeCommission(session, id, false, NO_PROGRESS, signal),
    /** Commits to the work's branch as its author would, and goes back to main. */
    add(files, message = 'Mine', branch = BRANCH) {
      git(root, 'switch', '--quiet', branch);
      commit(root, message, files);
      git(root, 'switch', '--quiet', 'main');
      return git(root, 'rev-parse', branch);
    },
  };
}

async function afterCommand(command = 'echo 42 > answer') {
  const session = openWithSeats({});
  const id = commission(session, command, { checks: ['test'] });
  await runNight(session);
  return toolsFor(session, id);
}

async function afterModel(script = fix(), options = {}, keys = {}) {
  const server = await provider(script, options);
  const session = openWithSeats({ main: server.seat() }, keys);
  const id = brief(session, 'Fix it', { kind: 'change', checks: ['test'] });
  await runNight(session);
  return { ...toolsFor(session, id), server };
}

test('the author’s commit is judged with the work, gets a new card, and is merged with its own hash', async () => {
  const { session, id, root, add, recheck, merge, card } = await afterCommand();
  const old = card();
  const mine = add({ note: 'mine\n' });
  commit(root, 'Meanwhile', { other: '1\n' });

  expect((await recheck()).commission.state).toBe('passed');
  expect(card().id).not.toBe(old.id);
  expect(evidenceOf(card())).toMatchObject({ Change: '2 files, +2 −1: answer and note', Branch: BRANCH });
  expect((await diff(session, id)).text).toMatch(/\+42.*\+mine/s);
  expect(getCommission(session.store, id).terms.run).toBe('echo 42 > answer');
  await merge();
  expect(git(root, 'rev-parse', 'main^2')).toBe(mine);
});

test('the command exits with the verdict, and work passes again only once its checks do', async () => {
  const { root, add, card } = await afterCommand('echo 40 > answer');
  const { run } = cli(root);
  const unchanged = await run('--json', 'commission', 'recheck', '1');
  expect(unchanged.exit).toBe(1);
  expect(JSON.parse(unchanged.stdout).attempts[1]).toMatchObject({
    rechecks: 'commission-1.1',
    reasons: ['check-failed'],
  });
  expect(card().why).toContain('steward commission recheck commission-1');
  add({ answer: '42\n' });
  expect(await run('commission', 'recheck', '1')).toMatchObject({
    exit: 0,
    stdout: expect.stringMatching(/Attempt 3: passed.*Rechecks +commission-1.2/s),
  });
});

test('a branch that was rebased, amended, renamed and left checked out is judged, and its files are left alone', async () => {
  const { root, recheck, merge, outcome } = await afterCommand();
  commit(root, 'Meanwhile', { other: '1\n' });
  git(root, 'switch', '--quiet', BRANCH);
  git(root, 'branch', '--move', 'mine');
  git(root, 'rebase', '--quiet', 'main');
  write(root, { note: 'mine\n' });
  git(root, 'add', 'note');
  git(root, 'commit', '--amend', '--message', 'My own words');
  write(root, { answer: 'not saved\n' });

  const { warnings } = await recheck();
  expect(warnings).toEqual([expect.stringContaining('mine has edits that are not committed')]);
  expect(outcome()).toMatchObject({ state: 'passed', attempt: { branch: 'mine' } });
  expect(outcome().attempt.outcome.changes.files.map(({ path }) => path)).toEqual(['answer', 'note']);
  await merge();
  expect(git(root, 'rev-parse', 'main')).toBe(git(root, 'rev-parse', 'mine'));
  expect(read(root, 'answer')).toBe('not saved\n');
});

test('a deleted or emptied branch is refused, with the way back', async () => {
  const { root, recheck, outcome } = await afterCommand();
  git(root, 'branch', '--delete', '--force', BRANCH);
  const { message } = await recheck().catch((error) => error);
  const [, name, hash] = /has been deleted.*"git branch (\S+) (\w+)"/.exec(message);
  git(root, 'branch', name, hash);
  expect((await recheck()).commission.state).toBe('passed');
  git(root, 'branch', '--force', name, 'main');
  await expect(recheck()).rejects.toThrow('holds no change that main lacks');
  expect(outcome().state).toBe('passed');
});

test('a secret is found in any commit, even if a later one removes it', async () => {
  const { root, add, recheck, outcome } = await afterCommand();
  const leak = add({ token: `${githubToken()}\n` });
  add({ token: 'gone\n' });
  await recheck();
  expect(outcome()).toMatchObject({ state: 'failed', reasons: ['secret-found'] });
  expect(outcome().attempt.verdict.reasons[0].message).toContain(`${leak.slice(0, 7)}:token`);
  git(root, 'branch', '--force', BRANCH, `${leak}^`);
  expect((await recheck()).commission.state).toBe('passed');
});

test('a command that failed is not passed by judging what it left', async () => {
  const { add, recheck } = await afterCommand('echo 42 > answer; false');
  add({}, 'Nothing');
  await expect(recheck()).rejects.toMatchObject({ code: 'failed', message: expect.stringContaining('the command') });
  add({ rest: 'done by hand\n' });
  expect((await recheck()).commission.state).toBe('passed');
});

test('a merge of a branch that has moved is refused, and the branch is rechecked', async () => {
  const { session, add, merge, outcome, card } = await afterCommand();
  const mine = add({ note: 'mine\n' });
  await expect(merge()).rejects.toThrow(/has moved since its verdict.*steward commission recheck commission-1/);
  await runTick(session);
  expect(outcome().attempt.outcome.changes.candidate.commit).toBe(mine);
  expect(card().payload.attempt).toBe('commission-1.2');
});

test('a running up does the recheck', async () => {
  const { session, add, recheck } = await afterCommand();
  await upInProcess(session);
  add({ answer: '43\n' });
  expect((await recheck()).commission.state).toBe('failed');
});

test('a night rechecks a branch that has moved while its card is open', async () => {
  const { session, add, outcome } = await afterCommand();
  add({ answer: '43\n' });
  await runNight(session);
  expect(outcome()).toMatchObject({ state: 'failed', reasons: ['check-failed'] });
});

test('a later revision does not replace the author’s commits', async () => {
  const { session, id, root, add, recheck, outcome } = await afterCommand();
  const mine = add({ note: 'mine\n' });
  await recheck();
  await revise(session, id, { note: null, run: 'echo more >> note' });
  await runNight(session);
  expect(git(root, 'rev-parse', BRANCH)).toBe(mine);
  expect(git(root, 'show', `${outcome().attempt.branch}:note`)).toBe('mine\nmore');
});

test('the author’s commits are never squashed to get round a rewritten base', async () => {
  const session = openWithSeats({});
  commit(session.root, 'Regretted', { oops: '1\n' });
  const { root, add, recheck, merge } = toolsFor(
    session,
    commission(session, 'echo 42 > answer', { checks: ['test'] }),
  );
  await runNight(session);
  add({ note: 'mine\n' });
  git(root, 'reset', '--quiet', '--hard', 'HEAD^');
  await recheck();
  await expect(merge()).rejects.toThrow('git rebase --onto main');
});

test.each([
  ['keeps', ['main'], 'merged'],
  ['drops', ['--onto', 'main', BRANCH], 'passed'],
])('a rebase that %s an unmerged dependency’s work leaves that on record as it is', async (_, onto, state) => {
  const { session, id, root, outcome } = await afterCommand('echo 1 > first; echo 42 > answer');
  const next = toolsFor(
    session,
    commission(session, 'echo 1 > more', { after: [id], title: 'More', checks: ['test'] }),
  );
  await runNight(session);
  commit(root, 'Meanwhile', { answer: '42\n' });
  git(root, 'rebase', '--quiet', ...onto, 'steward/2-more');
  git(root, 'switch', '--quiet', 'main');
  await next.recheck();
  await next.merge();
  await runNight(session);
  expect(git(root, 'ls-files', 'first') !== '').toBe(state === 'merged');
  expect(outcome().state).toBe(state);
});

describe('work that needs a sandbox', () => {
  needs('bwrap');

  test('stays the model’s, with the proof that a model needs, and no model is called', async () => {
    const { server, add, recheck, outcome, card } = await afterModel();
    const calls = server.requests.length;
    add({ note: 'mine\n' });
    await recheck();
    await recheck();
    expect(outcome().attempt.verdict).toMatchObject({ result: 'passed', proof: 'demonstrated' });
    expect(isModelWork(outcome().attempt.order)).toBe(true);
    expect(evidenceOf(card()).Model).toBe('big-5, on the seat main; then commits of yours');
    expect(Object.values(evidenceOf(card()))).toContain('Fixed.');
    expect(server.requests).toHaveLength(calls);
  });

  test('is reviewed once it passes, if it had failed before its review, and only that once', async () => {
    const wrong = [editReply({ answer: '40\n' }), finishReply()];
    const objection = { problem: 'No note.', testPath: 'o.sh', testContent: 'test -e note', testCommand: 'sh o.sh' };
    const { server, add, recheck, outcome } = await afterModel(
      [...wrong, ...wrong],
      { reviews: [reviewReply(objection)] },
      { orchestrator: { assist: ['review'] } },
    );
    await recheck();
    add({ answer: '42\n' });
    await recheck();
    expect(outcome().reasons).toEqual(['review-objects']);
    expect(JSON.stringify(server.reviewRequests)).toContain('What was asked\\n\\nFix it');
    add({ note: 'mine\n' });
    await recheck();
    await recheck();
    expect(outcome().state).toBe('passed');
    expect(server.reviewRequests).toHaveLength(1);
  });

  test('stays unverified if nothing showed which model wrote it', async () => {
    const { add, recheck, outcome } = await afterModel(fix().map((reply) => ({ ...reply, model: '' })));
    add({ note: 'mine\n' });
    await recheck();
    expect(outcome()).toMatchObject({ state: 'unverified', reasons: ['model-unverified'] });
  });

  test('is not rechecked if another model wrote it', async () => {
    const swapped = [editReply({ answer: '42\n' }), { ...finishReply(), model: 'small-1' }];
    const { add, recheck } = await afterModel([...swapped, ...swapped]);
    add({ note: 'mine\n' });
    await expect(recheck()).rejects.toThrow('small-1 answered');
  });

  test('keeps its reviewer’s objection through a recheck that fails, until the objection is met', async () => {
    const objection = {
      problem: 'No note.',
      testPath: 'o.sh',
      testContent: '! grep 42 answer || test -e note',
      testCommand: 'sh o.sh',
    };
    const reviews = [reviewReply(objection)];
    const { add, recheck, outcome } = await afterModel(
      [...fix(), finishReply()],
      { reviews },
      { orchestrator: { assist: ['review'] } },
    );
    add({ answer: '43\n' });
    await recheck();
    add({ answer: '42\n', other: '1\n' });
    await recheck();
    expect(outcome().reasons).toEqual(['review-objects']);
    add({ note: 'mine\n' });
    expect((await recheck()).commission.state).toBe('passed');
  });

  test('includes a commit that came from elsewhere, which is put on the branch', async () => {
    const { session, id, root, add, outcome } = await afterCommand();
    git(root, 'branch', 'theirs', BRANCH);
    const theirs = add({ note: 'theirs\n' }, 'Theirs', 'theirs');
    await requestRecheck(session.store, session.config, id, theirs);
    await runTick(session);
    expect(outcome().state).toBe('passed');
    expect(isModelWork(outcome().attempt.order)).toBe(true);
    expect(git(root, 'rev-parse', BRANCH)).toBe(theirs);
  });
});
