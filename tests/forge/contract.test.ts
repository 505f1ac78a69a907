import { describe, expect, test } from 'vitest';
import { inertBlock, inertText, inertTitle } from '../../core/text/forge-text.js';
import { git } from '../support/files.js';
import { faultOf, findForge, HEAD, hostedFix, TEXT } from '../support/forge.js';
import { gitea } from '../support/gitea.js';
import { github } from '../support/github.js';

/** More than a page of either rig. */
const SIX = [1, 2, 3, 4, 5, 6];

async function opened(rig) {
  const fix = await hostedFix(rig);
  return { ...fix, pull: await fix.forge.open(HEAD, 'main', TEXT) };
}

describe.each([gitea, github])('a repository on $name', (rig) => {
  rig.setUp();

  test('a pull request is opened once, edited, and found after its squash with its branch deleted', async () => {
    const { forge, hosted, tip } = await hostedFix(rig);
    expect(await forge.pullRequestsFrom(HEAD)).toEqual([]);
    const { number, ...pull } = await forge.open(HEAD, 'main', TEXT);
    expect(pull).toMatchObject({ ...TEXT, state: 'open', baseBranch: 'main', headCommit: tip, mergeCommit: null });
    expect(pull.url).toContain(`${hosted.url}/pull`);
    expect(await forge.open(HEAD, 'main', { title: 'Again', body: '' })).toMatchObject({ number, ...TEXT });

    await forge.edit(number, { title: 'Fix it well', body: `The log said ${hosted.token}` });
    expect(await hosted.pullRequests()).toMatchObject([{ title: 'Fix it well', body: 'The log said [secret]' }]);

    const mergeCommit = await hosted.squashMerge(number);
    await hosted.deleteBranch(HEAD.branch);
    expect(await forge.pullRequestsFrom(HEAD)).toMatchObject([
      { number, state: 'merged', mergeCommit, headCommit: tip },
    ]);
  });

  test('pull requests are found on every page, and a stranger’s branch of the same name is not ours', async () => {
    const { forge, hosted } = await hostedFix(rig);
    for (const _ of SIX) await hosted.close(await hosted.openPullRequest(HEAD.branch));
    await hosted.fork('outsider');
    await hosted.openPullRequest(HEAD.branch, { as: 'outsider', fork: true });

    const found = await forge.pullRequestsFrom(HEAD);
    expect(found).toMatchObject(SIX.toReversed().map((number) => ({ number, state: 'closed', mergeCommit: null })));
  });

  test('a pull request is opened from the author’s fork of a repository that they can only read', async () => {
    const { forge, hosted, root, tip } = await hostedFix(rig, { owner: 'writer' });
    git(root, 'remote', 'add', 'mine', (await hosted.fork()).remoteUrl);
    git(root, 'push', 'mine', HEAD.branch);
    const head = { ...HEAD, remote: 'mine' };
    const { number } = await forge.open(head, 'main', TEXT);
    await hosted.comment(number, 'From the owner');

    expect(await forge.pullRequestsFrom(head)).toMatchObject([{ number, headCommit: tip }]);
    expect(await forge.pullRequestsFrom(HEAD)).toEqual([]);
    expect(await forge.canPush('mine')).toBe(true);
    expect(await forge.canPush('origin')).toBe(false);
    expect(await forge.comments(number)).toMatchObject([{ author: 'writer', canWrite: true }]);
  });

  test('someone else’s push and a conflict are seen', async () => {
    const { forge, hosted, pull } = await opened(rig);
    const headCommit = await hosted.push(HEAD.branch, { 'b.txt': 'more\n' });
    await expect.poll(() => forge.read(pull.number)).toMatchObject({ headCommit, hasConflicts: false });
    await hosted.push('main', { 'a.txt': 'other\n' });
    await expect.poll(() => forge.read(pull.number)).toMatchObject({ hasConflicts: true });
  });

  test('every page of comments, reviews and checks is read, with only the last result of each check', async () => {
    const { forge, hosted, pull, tip } = await opened(rig);
    for (const n of SIX) {
      await hosted.comment(pull.number, `Comment ${n}`);
      await hosted.review(pull.number, { comments: [{ path: 'a.txt', line: n, body: `Inline ${n}` }] });
      await hosted.setStatus(tip, { name: `check ${n}`, state: 'pending' });
    }
    await hosted.resolve(pull.number, 'Inline 6');
    await hosted.setStatus(tip, { name: 'check 1', state: 'success' });
    const url = 'http://127.0.0.1/run/2';
    await hosted.setStatus(tip, { name: 'check 2', state: 'failure', description: `Used ${hosted.token}`, url });

    const comments = await forge.comments(pull.number);
    expect(new Set(comments.map(({ id }) => id)).size).toBe(12);
    expect(comments.filter(({ place }) => place)).toMatchObject(
      SIX.map((line) => ({ body: `Inline ${line}`, place: { path: 'a.txt', line }, isResolved: line === 6 })),
    );
    const checks = await forge.checks(tip);
    expect(checks.map(({ result }) => result)).toEqual(['pass', 'fail', 'pending', 'pending', 'pending', 'pending']);
    expect(checks[1]).toEqual({ name: 'check 2', result: 'fail', description: 'Used [secret]', url });
    expect(await forge.log(checks[1])).toBe(null);
  });

  test('only someone with write access can write: not a reader, a stranger or a deleted user', async () => {
    const { forge, hosted, pull } = await opened(rig);
    await hosted.addUser('reader', 'read');
    await hosted.addUser('leaver');
    for (const user of ['author', 'writer', 'reader', 'outsider', 'leaver'])
      await hosted.comment(pull.number, `${user} ${hosted.token}`, user);
    await hosted.deleteUser('leaver');

    expect((await forge.comments(pull.number)).map(({ body, canWrite }) => [body, canWrite])).toEqual([
      ['author [secret]', true],
      ['writer [secret]', true],
      ['reader [secret]', false],
      ['outsider [secret]', false],
      ['leaver [secret]', false],
    ]);
  });

  test('a writer’s last verdict counts, and one that is unsent, dismissed or a stranger’s does not', async () => {
    const { forge, hosted, pull } = await opened(rig);
    const { number } = pull;
    await hosted.requestReview(number, 'writer');
    await hosted.review(number, { as: 'outsider', verdict: 'approved' });
    const comments = [{ path: 'a.txt', line: 1, body: 'Unsent' }];
    await hosted.review(number, { as: 'author', verdict: 'pending', body: 'Unsent', comments });
    expect(await forge.read(number)).toMatchObject({ review: null, reviewers: ['writer'] });
    expect(await forge.comments(number)).toMatchObject([{ author: 'outsider', review: 'approved', canWrite: false }]);

    const review = await hosted.review(number, { verdict: 'changes-requested', body: 'No' });
    await hosted.review(number, { body: 'Also this' });
    expect(await forge.read(number)).toMatchObject({ review: 'changes-requested' });
    await hosted.dismiss(number, review);
    expect(await forge.read(number)).toMatchObject({ review: null });
    expect(await forge.comments(number)).toContainEqual(expect.objectContaining({ body: 'No', isResolved: true }));
    await hosted.review(number, { verdict: 'approved' });
    expect(await forge.read(number)).toMatchObject({ review: 'approved' });
  });

  test('a missing branch, a missing pull request and a revoked token each say what is wrong', async () => {
    const { forge, hosted } = await hostedFix(rig);
    const { fault } = await faultOf(forge.open({ ...HEAD, branch: 'steward/none' }, 'main', TEXT));
    expect(['refused', 'not-found']).toContain(fault);
    expect(await faultOf(forge.read(99))).toMatchObject({ fault: 'not-found' });
    await hosted.revokeToken();
    const error = await faultOf(forge.read(1));
    expect(error).toMatchObject({ fault: 'login', message: expect.stringMatching(/FORGE_LOGIN|gh auth login/) });
    expect(error.message).not.toContain(hosted.token);
  });

  test('only this repository’s issues have a number, and a protected branch refuses a push', async () => {
    const { forge, hosted } = await hostedFix(rig);
    const { number, url } = await hosted.openIssue('Broken');
    expect(forge.issueNumber(`${url}#issuecomment-3`)).toBe(number);
    expect(forge.issueNumber(url.replace('/author/', '/other/'))).toBe(null);
    expect(forge.issueNumber(url.replace(/\/\/[^/]+/, '//other.localhost'))).toBe(null);
    await hosted.protect('steward/*');
    await expect(hosted.push(HEAD.branch, { 'b.txt': '' })).rejects.toThrow(/protected/i);
  });

  test.runIf(rig === gitea)('inert text tells nobody and closes nothing, even after a squash', async () => {
    const { forge, hosted, root } = await hostedFix(rig);
    await hosted.addUser('wanted');
    const spared = await hosted.openIssue('Spared');
    const wanted = await hosted.openIssue('Wanted');
    const place = new URL(hosted.url).pathname.slice(1);
    const words = `WIP: @outsider fixes #1, CLOSES: ${place}#1 resolves !1 closes ${spared.url}
\`\`\`
fixes\n#1 fixes &#35;1 fixes &num;1 &#64;outsider &commat;outsider <b>@outsider</b> [fixes](${spared.url})`;
    await hosted.push(HEAD.branch, { 'b.txt': '' }, { message: inertText(words) });
    const body = `${inertBlock(words)}\n\nFor @wanted\n\nCloses #${wanted.number}`;
    const pull = await forge.open(HEAD, 'main', { title: inertTitle(words), body });
    expect(pull.isDraft).toBe(false);
    await hosted.squashMerge(pull.number);
    git(root, 'pull');

    // What was meant to work does, so the rest had its chance.
    await expect.poll(() => hosted.issueState(wanted.number)).toBe('closed');
    await expect.poll(() => hosted.call('wanted', 'GET', 'notifications')).toHaveLength(1);
    expect(git(root, 'log', '-1', '--format=%b')).toContain('outsider');
    expect(await hosted.issueState(spared.number)).toBe('open');
    expect((await hosted.call('author', 'GET', './issues/1/timeline')) ?? []).toEqual([]);
    expect(await hosted.call('outsider', 'GET', './notifications')).toEqual([]);
  });

  test.runIf(rig === gitea)('a writer who is no admin still learns who can write, after a rename too', async () => {
    const { hosted, root } = await hostedFix(rig, { owner: 'outsider' });
    await hosted.addUser('author', 'write');
    await hosted.addUser('passer');
    git(root, 'push', 'origin', HEAD.branch);
    const number = await hosted.openPullRequest(HEAD.branch);
    for (const user of ['writer', 'passer']) await hosted.comment(number, 'A word', user);
    await hosted.call('outsider', 'PATCH', '.', { name: 'renamed' });

    const { forge } = await findForge(root, hosted.settings);
    await forge.edit(number, TEXT);
    expect(await forge.comments(number)).toMatchObject([{ canWrite: true }, { canWrite: false }]);
    expect(await forge.pullRequestsFrom(HEAD)).toMatchObject([{ number, ...TEXT }]);
  });
});
