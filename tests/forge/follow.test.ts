import { describe, expect, test } from 'vitest';
import { retry } from '../../app/cli/commands/commission.js';
import { cancel } from '../../app/usecases/commissions.js';
import { recheckCommission } from '../../app/usecases/recheck.js';
import { revise } from '../../app/usecases/revise.js';
import { NO_PROGRESS } from '../../core/progress.js';
import { DAY, HOUR, MINUTE } from '../../core/time/duration.js';
import { workOnCard } from '../../decisions/shown-work.js';
import { undoRevision } from '../../decisions/undo-revision.js';
import { followPullRequests } from '../../orchestrator/forge/follow/follow.js';
import { readOpenPullRequest } from '../../orchestrator/forge/follow/read-pull-request.js';
import { remoteAccess } from '../../orchestrator/remote/fetch-base.js';
import { openCards } from '../../store/cards.js';
import { commissionsIn } from '../../store/commissions.js';
import { openFindings } from '../../store/findings.js';
import { loadJobs } from '../../store/jobs.js';
import { followedPullRequest } from '../../store/pull-request-readings.js';
import { git } from '../support/files.js';
import { lastBrief, publishedFix, withoutUntrusted } from '../support/following.js';
import { findForge } from '../support/forge.js';
import { github } from '../support/github.js';
import { editReply, finishReply, optionsOf } from '../support/proof.js';
import { publish, revised } from '../support/publishing.js';
import { openWithSeats } from '../support/seats.js';
import { events, runNight } from '../support/session.js';
import { upInProcess } from '../support/unattended.js';

const byCommand = () => publishedFix(github, { run: 'echo 42 > answer' });
const refusal =
  (status, headers = {}) =>
  () =>
    Response.json({ message: 'No' }, { status, headers });

describe('a followed pull request', () => {
  github.setUp();

  test('what the author leaves never asks again, what is new does, and a card goes with its cause', async () => {
    const { hosted, number, pull, cards, tap, follow } = await byCommand();
    const { pushedCommit } = pull();
    await hosted.addCheckRun(pushedCommit, { conclusion: 'failure', log: 'expected 43' });
    await hosted.comment(number, 'Is this needed?', 'author');
    await follow();
    expect(optionsOf(cards()[0])).toEqual(['keep']);
    expect(cards()[0].why).toContain('"steward commission revise commission-1 --run CMD"');
    expect(cards()[0].evidence[0][1]).toContain('expected 43');
    await tap('keep');
    await follow();
    expect(cards()).toEqual([]);

    await hosted.addCheckRun(pushedCommit, { conclusion: 'failure', log: 'expected 44' });
    await follow();
    expect(cards()).toMatchObject([{ question: expect.stringContaining('has a failed check. ') }]);
    await hosted.addCheckRun(pushedCommit, { conclusion: 'success' });
    await follow();
    expect(cards()).toEqual([]);
  });

  test('a revision by hand gets the open comments, and a merge without it says so and stops it', async () => {
    const { session, hosted, model, id, number, cards, follow, night, work } = await publishedFix(github);
    await hosted.comment(number, 'Say why.');
    const { said } = await revise(session, id, { note: 'Be brief', run: null });
    expect(said).toContain('It is also given a comment from its pull request.');
    model.script.push(editReply({ notes: 'Because.\n' }), finishReply());
    expect(await night()).toContain('waits on you: newer work has passed, and is not published');
    expect(lastBrief(model)).toContain('Say why.');
    expect(withoutUntrusted(lastBrief(model))).toContain('Be brief');

    undoRevision(session.store, id);
    await follow();
    expect(cards()).toMatchObject([{ payload: { kind: 'pull-request' } }]);

    await revise(session, id, { note: 'Try again', run: null });
    await hosted.squashMerge(number);
    expect(await night()).toContain('was merged. What was merged is not the latest work');
    expect(work().state).toBe('merged');
    expect(session.attempts(id)).toHaveLength(2);
  });

  test('a command’s work that conflicts is run afresh, and updates the same pull request', async () => {
    const { session, hosted, pull, cards, tap, follow, night } = await byCommand();
    const base = await hosted.push('main', { answer: '40\n' });
    await follow();
    expect(cards()[0].question).toContain('has a conflict');
    await tap('retry');
    await night();
    await tap('publish');
    await follow();
    expect(cards()).toEqual([]);
    expect(await hosted.pullRequests()).toHaveLength(1);
    expect(git(session.root, 'merge-base', base, pull().pushedCommit)).toBe(base);
  });

  test('work that fails on its moved base has a card, and its revision is told what failed', async () => {
    const { hosted, model, cards, tap, follow, night, status } = await publishedFix(github);
    await hosted.push('main', { 'check.sh': 'test "$(cat answer)" = 42 && test -e notes\n' });
    await night();
    expect(cards()).toMatchObject([{ question: expect.stringContaining('has a failure on its moved base') }]);
    expect(status().waitsOn).toBe('you');

    await tap('revise');
    model.script.push(editReply({ notes: 'Because.\n' }), finishReply());
    await night();
    expect(lastBrief(model)).toContain('The base has moved, and the work must pass on it');
    await tap('publish');
    await follow();
    expect(cards()).toEqual([]);
    expect(status().waitsOn).toBe('nobody');
  });

  test('someone else’s commits that the author leaves there no longer wait on the author', async () => {
    const { hosted, number, pull, tap, follow, status } = await byCommand();
    await hosted.push(pull().headBranch, { theirs: 'Mine.\n' });
    await hosted.review(number, { verdict: 'approved' });
    await follow();
    expect(status().waitsOn).toBe('you');
    await tap('keep');
    expect(status().waitsOn).toBe('merge');
  });

  test('a forge that still names the commit before a push shows no one else’s commits, and no old check', async () => {
    const { session, hosted, id, number, pull, tap, cards, follow, night } = await byCommand();
    await hosted.setStatus(pull().pushedCommit, { state: 'failure' });
    const { forge } = await findForge(session.root, hosted.settings);
    const before = { ...(await forge.read(number)), hasConflicts: true };
    await revise(session, id, { note: null, run: 'echo 1 > first' });
    await night();
    await tap('publish');
    await follow();

    const known = followedPullRequest(session.store, id);
    const { reading } = await readOpenPullRequest(forge, remoteAccess(session.root, session.config), known, before);
    expect(reading.feedback).toEqual([]);
    expect(cards()).toEqual([]);
  });

  test('"retry" on the login’s card reads at once, and says whether that worked', async () => {
    const { hosted, cards, tap, follow, status } = await byCommand();
    hosted.answers.push(refusal(401), refusal(401));
    await follow();
    await expect(tap('retry')).rejects.toThrow('still cannot be read');
    expect(cards()).toMatchObject([{ payload: { kind: 'forge-login' } }]);
    expect((await tap('retry')).said).toContain('have been read');
    expect(status().waitsOn).toBe('nobody');
    expect(cards()).toEqual([]);
  });

  test('someone else’s commits join a revision that was not published, under a command too', async () => {
    const { session, hosted, id, pull, tap, cards, night } = await byCommand();
    await revise(session, id, { note: null, run: 'echo 1 > first' });
    await night();
    const theirs = await hosted.push(pull().headBranch, { theirs: 'Mine.\n' });
    await revise(session, id, { note: null, run: 'echo 2 > second' });
    await night();
    expect(session.attempts(id).at(-1).order.sandbox).toBe('required');
    expect(cards()).toHaveLength(1);
    await tap('publish');
    expect(git(session.root, 'diff', '--name-only', theirs, pull().pushedCommit)).toBe('first\nsecond');
  });

  test('someone else’s commits that conflict with unpublished work are told, and win over it', async () => {
    const { session, hosted, model, id, number, pull, tap, cards, night } = await publishedFix(github);
    await revise(session, id, { note: null, run: 'echo mine > notes' });
    await night();
    const theirs = await hosted.push(pull().headBranch, { notes: 'Theirs.\n' });
    await hosted.comment(number, 'Say why.');
    expect(await night()).toContain('is not published; it also has a comment and someone else’s commits');

    await tap(
      'revise',
      null,
      cards().find(({ payload }) => payload.kind === 'pull-request'),
    );
    model.script.push(editReply({ more: 'Because.\n' }), finishReply());
    await night();
    expect(lastBrief(model)).toContain('Its latest changes conflicted with those commits');
    expect(cards()[0].evidence.join()).toContain(`${id}.2 conflicted with someone else’s commits`);
    await tap('publish');
    expect(git(session.root, 'diff', '--name-only', theirs, pull().pushedCommit)).toBe('more');
  });

  test('work that is retried after its pull request was closed is warned that it cannot be published', async () => {
    const { session, hosted, id, number, follow } = await byCommand();
    await hosted.close(number);
    await follow();
    expect(retry({ session }, id).warnings).toEqual([expect.stringContaining('not published unless you reopen')]);
  });

  test('its card shows the work that stands, and not a revision that was undone', async () => {
    const { session, hosted, id, number, cards, follow } = await byCommand();
    await revised(session, { id }, 'echo more > more');
    undoRevision(session.store, id);
    await hosted.comment(number, 'Is this needed?', 'author');
    await follow();
    const card = cards().find(({ payload }) => payload.kind === 'pull-request');
    expect(workOnCard(session.store, card)).toEqual({ commission: id, attempt: `${id}.1`, commit: null });
  });

  test('the reader is told that it was closed, and the report says so once', async () => {
    const { session, hosted, number, night } = await byCommand();
    await hosted.close(number);
    const told = [];
    await followPullRequests(session, { ...NO_PROGRESS, done: (line) => told.push(line) });
    expect(told).toEqual([`Pull request ${number}, for commission-1, was closed without being merged.`]);
    const report = await night();
    expect(report).toContain('That counts as a no');
    expect(report).not.toContain('” was cancelled.');
  });

  test('a recheck judges someone else’s commits as they are, and publishing them pushes nothing new', async () => {
    const { session, hosted, id, pull, tap, cards, follow } = await byCommand();
    const theirs = await hosted.push(pull().headBranch, { theirs: 'Mine.\n' });
    const { commission } = await recheckCommission(session, id, NO_PROGRESS, new AbortController().signal);
    expect(commission.state).toBe('passed');
    expect(cards()).toHaveLength(1);
    await tap('publish');
    await follow();
    expect(await hosted.tip(pull().headBranch)).toBe(theirs);
    expect(cards()).toEqual([]);
  });

  test('a rate limit waits for its reset with no card, and a refused login’s card goes when it works', async () => {
    const { session, hosted, cards, follow, status, night } = await byCommand();
    hosted.answers.push(refusal(429, { 'retry-after': '3600' }));
    expect(await follow()).toEqual([]);
    const calls = hosted.requests.length;
    session.clock.advance(59 * MINUTE);
    const report = await night();
    expect(report).toContain('Steward could not read the pull request for “Fix the answer”');
    expect(report).not.toContain('waits');
    expect(hosted.requests).toHaveLength(calls);
    expect(cards()).toEqual([]);

    session.clock.advance(2 * MINUTE);
    hosted.answers.push(refusal(401));
    await follow();
    expect(cards()).toHaveLength(1);
    hosted.answers.push(refusal(502));
    expect(await follow()).toMatchObject([{ cause: expect.stringContaining('is not working') }]);
    expect(cards()).toHaveLength(1);
    expect(await follow()).toEqual([]);
    expect(cards()).toEqual([]);
    expect(status().waitsOn).toBe('nobody');
  });

  test('the report says whom it waits on when that changes, and when nothing has moved for long', async () => {
    const { session, hosted, id, number, pull, follow, night, status } = await byCommand();
    await hosted.setStatus(pull().pushedCommit, { state: 'pending' });
    session.clock.advance(3 * HOUR);
    expect(await night()).toContain('The pull request for “Fix the answer” waits on CI; it has waited 3 hours.');

    await hosted.setStatus(pull().pushedCommit, { state: 'success' });
    await hosted.requestReview(number, 'writer');
    expect(await night()).toContain('waits on a review by writer.');
    session.clock.advance(DAY);
    expect(await night()).toContain('As before, one pull request waits for review.');

    session.clock.advance(session.config.detectors.silenceAfter);
    const late = await night();
    expect(late).toMatch(/Nothing has happened on it for \d+ days/);
    expect(late).not.toContain('not merged');
    expect(openFindings(session.store, 'silence')).toEqual([]);

    hosted.answers.push(refusal(404));
    expect(await follow()).toMatchObject([{ cause: expect.stringContaining(`"steward commission cancel ${id}"`) }]);
    cancel(session, id);
    await follow();
    expect(status().text).toContain('waits on you: its work is cancelled here');
    hosted.answers.push(refusal(404));
    await follow();
    expect(status()).toBeUndefined();
  });

  test('work that a maintainer applied by hand is merged, and not declined, when its pull request is closed', async () => {
    const { hosted, number, follow, work } = await byCommand();
    await hosted.push('main', { answer: '42\n' });
    await hosted.close(number);
    await follow();
    expect(work().state).toBe('merged');
  });

  test('a chore does not offer the same change again after its pull request is closed', async () => {
    const jobs = { fix: { schedule: '0 22 * * *', run: 'echo 42 > answer', kind: 'change', checks: ['test'] } };
    const session = openWithSeats({}, { jobs });
    const { store, clock } = session;
    const hosted = await github.host(session.root);
    session.config.forge = hosted.settings;
    store.write(() => loadJobs(store, session.config));
    clock.advance(DAY);
    await runNight(session);
    await publish(session, { id: 'commission-1' });
    const [{ number }] = await hosted.pullRequests();

    await hosted.close(number);
    clock.advance(DAY);
    await runNight(session);
    expect(commissionsIn(store, ['cancelled'])).toHaveLength(2);
    expect(openCards(store)).toEqual([]);
  });

  test('`up` reads it every ten minutes, and calls nothing once it is merged', async () => {
    const { session, hosted, number, follow, status } = await byCommand();
    const stop = await upInProcess(session);
    await expect.poll(() => status().waitsOn).toBe('nobody');
    await hosted.squashMerge(number);
    session.clock.advance(10 * MINUTE);
    await expect.poll(() => events(session, 'pull-request.moved')).toMatchObject([{ to: 'merged' }]);
    await stop();
    const calls = hosted.requests.length;
    await follow();
    expect(hosted.requests).toHaveLength(calls);
  });
});
