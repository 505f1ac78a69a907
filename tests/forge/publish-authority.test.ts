import { describe, expect, test } from 'vitest';
import { admit } from '../../constitution/admit.js';
import { readBlock } from '../../constitution/block.js';
import { parseConfig } from '../../core/config/load.js';
import { NOBODY } from '../../core/records/rule.js';
import { awaitsMerge } from '../../decisions/awaiting-merge.js';
import { clauseAllowingPublishing, whyPublishingDenied } from '../../decisions/publish-authority.js';
import { halt } from '../../decisions/work.js';
import { publishActionFor, whyNeverPushed } from '../../orchestrator/forge/publish/push-offer.js';
import { openCards } from '../../store/cards.js';
import { getCommission } from '../../store/commissions.js';
import { git, read } from '../support/files.js';
import { work } from '../support/git-work.js';
import { publish, refusal, revised, tap, withRemote } from '../support/publishing.js';
import { clause, ratifyClauses } from '../support/rulings.js';
import { commission, outcomeOf, runNight, runSweep, runTick } from '../support/session.js';

const GRANT = 'allow: [remote.write]\nfor: publish';
const CHANGE = { ...NOBODY, kind: 'change' };
const rulesOf = (...blocks) =>
  blocks.flatMap((block, n) => readBlock(block).map((rule) => ({ ...rule, by: 'clause', source: `c${n}` })));

describe('the constitution', () => {
  test.each([
    [[GRANT], CHANGE, 'c0'],
    [['allow: [remote.write]'], CHANGE, null],
    [['allow: [remote.write]\njobs: [deps]'], { ...CHANGE, job: 'deps' }, null],
    [[`${GRANT}\njobs: [deps]`], { ...CHANGE, job: 'deps' }, 'c0'],
    [[`${GRANT}\njobs: [deps]`], CHANGE, null],
    [['deny: [remote.write]', GRANT], CHANGE, 'c1'],
    [[GRANT, 'deny: [remote.write]\njobs: [deps]'], { ...CHANGE, job: 'deps' }, null],
    [[GRANT, 'deny: [network]'], CHANGE, null],
  ])('with %j, lets %j be published unasked by %s', (blocks, actor, allowing) => {
    expect(clauseAllowingPublishing(rulesOf(...blocks), actor)).toBe(allowing);
  });

  test.each([
    ['deny: [remote.write]', true],
    ['deny: [send]', true],
    ['deny: [remote.write]\nfor: publish', true],
    ['deny: [network]\nkinds: [change]', false],
  ])('with %j, denies a tap: %s', (block, isDenied) => {
    expect(whyPublishingDenied(rulesOf(block), CHANGE) !== null).toBe(isDenied);
  });

  test('gives work’s own commands nothing by a grant for publishing', () => {
    expect(admit(rulesOf(GRANT), { ...CHANGE, effect: 'remote.write', host: null, how: 'declared' }).decision).toBe(
      'ask',
    );
  });

  test('refuses a block whose "for" would do nothing', () => {
    expect(() => readBlock('allow: [network]\nfor: publish')).toThrow('needs the effect remote.write');
    expect(() => readBlock('allow: [remote.write]\nfor: merge')).toThrow('there is no purpose "merge"');
  });
});

test('under a clause, the night publishes passed work and its revision, and no other work', async () => {
  const session = withRemote();
  ratifyClauses(session, clause('Publish', GRANT));
  const passed = commission(session, 'echo 2 > a', { title: 'Passed', checks: ['true'] });
  commission(session, 'echo 2 > b', { title: 'Unverified' });
  commission(session, 'echo 2 > c', { title: 'Failed', checks: ['test ! -f c'] });
  expect((await runNight(session)).report.markdown).toContain('was pushed to');
  expect(session.refs()).toEqual(['main', 'steward/1-passed']);
  expect(
    openCards(session.store)
      .map(({ question }) => question)
      .join(),
  ).not.toContain('Passed');

  await revised(session, { id: passed }, 'echo 3 > a');
  expect(git(session.bare, 'show', 'steward/1-passed:a')).toBe('3');
});

test('a clause does not publish work that the author has kept, work built on that, or anything after a stop', async () => {
  const session = withRemote();
  const kept = await work(session, 'echo 2 > a');
  await work(session, 'echo 3 > a', { after: [kept.id] });
  await tap(session, 'card-1', 'keep');
  ratifyClauses(session, clause('Publish', GRANT));
  await runTick(session);
  expect(session.refs()).toEqual(['main']);

  await publish(session, kept);
  halt(session.store);
  await runTick(session);
  expect(session.refs()).toEqual(['main', kept.branch]);
});

test('a push that a clause ordered and the remote refused gets one card, and is not tried again', async () => {
  const session = withRemote();
  ratifyClauses(session, clause('Publish', GRANT));
  git(session.bare, 'config', 'receive.hideRefs', 'refs/heads/steward');
  const done = await work(session, 'echo 2 > a');
  git(session.bare, 'config', '--unset', 'receive.hideRefs');
  await runNight(session);
  expect(openCards(session.store).map(({ evidence }) => evidence[0])).toEqual([
    ['Not published', expect.stringContaining('rejected the push')],
  ]);
  expect(session.refs()).toEqual(['main']);
  expect((await publish(session, done)).exit).toBe(0);
});

test('a clause that denies it keeps publishing off the card and the command', async () => {
  const session = withRemote();
  const done = await work(session, 'echo 2 > a');
  ratifyClauses(session, clause('No pushing', 'deny: [remote.write]'));
  await runSweep(session);
  expect(openCards(session.store)[0].options.map(({ name }) => name)).not.toContain('publish');
  expect(await publish(session, done, { force: true })).toEqual(refusal(3, '"no-pushing" denies'));
});

test('failed work is never published, and unverified work only by force', async () => {
  const session = withRemote();
  const leaking = await work(session, `echo ghp_${'a1B2'.repeat(9)} > key`);
  const unverified = await work(session, 'echo 2 > a', { checks: [] });
  expect(await publish(session, leaking, { force: true })).toEqual(refusal(1, 'there is a secret'));
  expect(await publish(session, unverified)).toEqual(refusal(3, 'add --force'));
  expect(session.refs()).toEqual(['main']);

  expect((await publish(session, unverified, { force: true })).exit).toBe(0);
  const published = getCommission(session.store, unverified.id);
  expect(awaitsMerge(session.store, published)).toBe(true);
  const unscanned = { ...outcomeOf(session, unverified.id).attempt, verdict: { reasons: [{ code: 'not-scanned' }] } };
  expect(whyNeverPushed(session.store, published, unscanned)).toContain('search for secrets');
  const withAction = parseConfig('actions: { publish: { run: git push } }');
  const actionFor = (attempt) => publishActionFor(session.store, withAction, published, attempt);
  expect(actionFor(outcomeOf(session, unverified.id).attempt)).not.toBeNull();
  expect(actionFor(unscanned)).toBeNull();
});

test('the author’s own publish action is what the command runs, and no clause runs it', async () => {
  const { actions } = parseConfig('actions: { publish: { run: echo "$STEWARD_BRANCH" >> .git/published } }');
  const session = withRemote({ a: '1\n' }, { actions });
  ratifyClauses(session, clause('Publish', GRANT));
  const done = await work(session, 'echo 2 > a');
  expect(await publish(session, done)).toEqual(refusal(0, 'publish ran'));
  expect(read(session.root, '.git/published')).toBe(`${done.branch}\n`);
  expect(session.refs()).toEqual(['main']);
  expect(openCards(session.store)).toEqual([]);
});
