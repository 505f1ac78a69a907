import { expect, test } from 'vitest';
import { changeItemState } from '../../app/usecases/change-item-state.js';
import { cancel } from '../../app/usecases/commissions.js';
import { orderTonight } from '../../app/usecases/item-tonight.js';
import { planItem } from '../../app/usecases/plan-item.js';
import { itemPage } from '../../app/web/pages/item.js';
import { DAY } from '../../core/time/duration.js';
import { commissionsOf, getCommission } from '../../store/commissions.js';
import { findingsNamed } from '../../store/findings.js';
import { getItem } from '../../store/items.js';
import { cli } from '../support/cli.js';
import { firstUserMessage } from '../support/conversations.js';
import { git, read } from '../support/files.js';
import { accepted, planReply, planWorkspace, step, workReply } from '../support/plans.js';
import { needs } from '../support/programs.js';
import { finishReply, optionsOf } from '../support/proof.js';
import { addAuthorRuling } from '../support/rulings.js';
import { openFolderWithSeats } from '../support/seats.js';
import { commission, runSweep } from '../support/session.js';

needs('bwrap');

const IN_FOLDER = { open: openFolderWithSeats };
const stateOf = ({ store }, item = 'item-1') => getItem(store, item).state;
const lastBrief = ({ server }) => JSON.stringify(firstUserMessage(server.requests.at(-1)));
const TODO = '- [ ] Add export #steward [id:: EXP-7]\n';

/** An item from a tracker that autopilot would take whole, with its steps in line. */
async function fromTracker() {
  const keys = { sources: [{ path: 'TODO.md', writeBack: true }] };
  const session = await planWorkspace({ keys, files: { 'TODO.md': TODO } });
  await runSweep(session);
  await planItem(session, 'item-1', {});
  await session.night(planReply());
  await session.answer(session.cards('plan')[0], 'accept');
  return session;
}

test('steps build on each other, and the item closes with the last, whoever merges it', async () => {
  const session = await fromTracker();
  const { root, store } = session;
  const { report } = await session.night(
    workReply({ parser: '1' }, { commitMessage: 'Parse\n\nFixes EXP-7. Closes item-1.' }),
    workReply({ printer: '1' }),
  );
  const [first, second] = ['commission-2', 'commission-3'].map((id) => session.attempts(id)[0].branch);
  expect(git(root, 'show', `${second}:parser`)).toBe('1');
  expect(git(root, 'log', '-1', '--format=%b', first)).toContain('Refs EXP-7. Refs item-1.');
  expect(lastBrief(session)).toMatch(/<untrusted-\w+ source=\\"EXP-7\\">[^<]*Add export/);
  expect(lastBrief(session)).toMatch(/<untrusted-[^>]*the whole plan[^<]*How to parse/);
  expect(report.markdown).toContain('Step 2 (item-3), print: passed and not yet merged');

  expect(await session.answer(session.cards('merge')[0], 'merge')).toContain('1 of 2 steps has landed');
  expect(stateOf(session)).toBe('open');
  expect(read(root, 'TODO.md')).toBe(TODO);
  const { run } = cli(root);
  expect((await run('item', 'show', '1')).stdout).toMatch(/1\. item-2 +parse\n +commission-2: merged/);
  expect((await run('commission', 'list')).stdout).toContain('print (step 2 of item-1)');
  expect(String(await (await itemPage(session, '1', { back: '/', flash: null })).body)).toContain(
    'passed and not yet merged',
  );

  git(root, 'merge', second);
  await runSweep(session);
  expect(stateOf(session)).toBe('done');
  expect(read(root, 'TODO.md')).toContain('- [x] Add export');
  expect(commissionsOf(store, 'item-1')).toHaveLength(1);
  changeItemState(session, 'item-1', 'open');
  expect(stateOf(session)).toBe('open');
});

test('while steps are under way, the item is neither quiet nor finished by a commit', async () => {
  const session = await accepted();
  git(session.root, 'commit', '--allow-empty', '-m', 'Closes item-1');
  session.clock.advance(4000 * DAY);
  await runSweep(session);
  expect(findingsNamed(session.store, 'item-1')).toEqual([]);
  expect(findingsNamed(session.store, 'item-2')).toHaveLength(1);
});

test('other work that is merged for the item does not close it early', async () => {
  const session = await accepted(planReply([step('a')]));
  commission(session, 'touch other', { item: 'item-1', checks: ['test'] });
  await session.night(workReply({ a: '1' }));
  await session.answer(
    session.cards('merge').find(({ payload }) => payload.commission === 'commission-3'),
    'merge',
  );
  expect(stateOf(session)).toBe('open');
});

test('a step that ticks the item in its tracker does not end the plan unseen', async () => {
  const session = await fromTracker();
  const tick = ['run', { command: "sed -i 's/\\[ \\]/[x]/' TODO.md" }];
  await session.night({ calls: [tick] }, finishReply(), finishReply({ outcome: 'blocked' }));
  await session.answer(session.cards('merge')[0], 'merge');
  await runSweep(session);
  const [card] = session.cards('stopped-plan');
  expect(card.why).toBe('1 of 2 steps has landed, and item-1 was marked done in TODO.md, so the rest were stopped.');
  await session.answer(card, 'retry');
  await runSweep(session);
  expect(stateOf(session)).toBe('open');
  expect(session.statuses()).toEqual(['merged', 'in line']);
});

test('an unverified step holds up the next, until it is merged', async () => {
  const session = await accepted(planReply(), { options: { proof: 'demonstrated' } });
  await session.night(workReply({ parser: '1' }));
  expect(session.statuses()).toEqual(['unverified and not yet merged', 'waits for step 1']);
  await session.answer(session.cards('merge')[0], 'merge');
  expect(session.statuses()).toEqual(['merged', 'in line']);
});

test('a step that was done already lets the next go on, once the author closes it', async () => {
  const session = await accepted();
  await session.night(finishReply({ outcome: 'already-done', evidence: ['answer:1'] }));
  await session.answer(session.cards('verdict')[0], 'close');
  expect(session.cards('work')).toEqual([]);
  await session.night(workReply({ printer: '1' }));
  expect(await session.answer(session.cards('merge')[0], 'merge')).toContain('All the steps of item-1 have landed');
});

test('a step that is merged in part keeps the item open, and the rest of it can be ordered', async () => {
  const session = await accepted(planReply([step('a')]));
  await session.night(workReply({ a: '1' }, { outcome: 'partial', notDone: 'The quoting.' }));
  await session.answer(session.cards('merge')[0], 'merge');
  expect(session.statuses()).toEqual(['done only in part']);
  await session.answer(session.cards('stopped-plan')[0], 'retry');
  await session.night(workReply({ b: '1' }));
  expect(lastBrief(session)).toContain('The quoting.');
  await session.answer(session.cards('merge')[0], 'merge');
  expect(stateOf(session)).toBe('done');
});

test('after a declined step, what is left can be planned again', async () => {
  const session = await accepted(planReply([step('a')]));
  await session.night(workReply({ a: '1' }));
  await session.answer(session.cards('merge')[0], 'no');
  await session.answer(session.cards('stopped-plan')[0], 'plan');
  await session.night(planReply());
  expect(lastBrief(session)).toContain('Step 1 (item-2), a: cancelled');
  await session.answer(session.cards('plan')[0], 'accept');
  expect(stateOf(session, 'item-2')).toBe('dropped');
  expect(session.statuses()).toEqual(['in line', 'waits for step 1']);
});

test('a step is not put up for tonight on its own, where it would lack the steps under it', async () => {
  const session = await accepted(planReply([step('a')]), IN_FOLDER);
  cancel(session, commissionsOf(session.store, 'item-2')[0].id);
  await expect(orderTonight(session, 'item-2')).rejects.toThrow('is a step of a plan');
});

test('a step that is closed with its change unmerged has not landed', async () => {
  const session = await accepted(planReply([step('a')]));
  await session.night(workReply({ a: '1' }));
  changeItemState(session, 'item-2', 'done');
  expect(session.statuses()).toEqual(['closed, but its change is not merged']);
  expect(stateOf(session)).toBe('open');
});

test('a dropped step is left out, and the author is asked once whether the item is done', async () => {
  const session = await accepted(planReply(), IN_FOLDER);
  changeItemState(session, 'item-2', 'dropped');
  await session.night(finishReply());
  expect(session.statuses()).toEqual(['dropped', 'done']);
  await session.answer(session.cards('stopped-plan')[0], 'keep');
  await runSweep(session);
  expect(session.cards('stopped-plan')).toEqual([]);
  expect(stateOf(session)).toBe('open');
});

test('a failed step is asked about on its own card first', async () => {
  const session = await accepted(planReply([step('a')]), IN_FOLDER);
  await session.night(finishReply({ report: '' }), finishReply({ report: '' }));
  expect(session.cards('stopped-plan')).toEqual([]);
  await session.answer(session.cards('verdict')[0], 'keep');
  expect(optionsOf(session.cards('stopped-plan')[0])).toEqual(['retry', 'plan', 'close', 'keep']);
});

test('a plan that covers only part of its item does not close it', async () => {
  const session = await accepted(planReply([step('a')], { outcome: 'partial', notDone: 'Windows.' }), IN_FOLDER);
  await session.night(finishReply());
  expect(stateOf(session)).toBe('open');
  expect(session.cards('stopped-plan')[0].why).toContain('the plan did not cover the whole item');
});

test('parking the item stops its steps, and they can go on when it is reopened', async () => {
  const session = await accepted(planReply(), IN_FOLDER);
  changeItemState(session, 'item-1', 'parked');
  expect(getCommission(session.store, 'commission-2').state).toBe('cancelled');
  changeItemState(session, 'item-1', 'open');
  await session.answer(session.cards('stopped-plan')[0], 'retry');
  expect(session.statuses()).toEqual(['in line', 'waits for step 1']);
});

test('without git, a step is shown the documents that it builds on, and the item’s rulings bind it', async () => {
  const session = await accepted(planReply(), IN_FOLDER);
  addAuthorRuling(session, 'Never use tabs.', { item: 'item-1' });
  await session.night(finishReply({ report: 'Chapter one.' }), finishReply());
  expect(lastBrief(session)).toContain('Chapter one.');
  expect(session.server.requests.at(-1).text).toContain('Never use tabs.');
  expect(stateOf(session)).toBe('done');
});

test('a step can be planned in turn, and the next step waits for its steps', async () => {
  const session = await accepted(planReply(), IN_FOLDER);
  await session.night(finishReply({ outcome: 'blocked' }));
  await planItem(session, 'item-2', {});
  await session.night(planReply([step('lex')]));
  await session.answer(session.cards('plan')[0], 'accept');
  await session.night(finishReply({ report: 'The lexer.' }), finishReply());
  expect(lastBrief(session)).toContain('The lexer.');
  expect(stateOf(session)).toBe('done');
});

test('when a plan is replaced, what waited for its steps waits for the new ones', async () => {
  const session = await accepted(planReply([step('a')]), IN_FOLDER);
  const later = commission(session, 'echo later', { kind: 'document', after: ['commission-2'] });
  await session.night(finishReply({ outcome: 'blocked' }));
  await planItem(session, 'item-1', {});
  await session.night(planReply([step('b')]));
  await session.answer(session.cards('plan')[0], 'accept');
  expect(getCommission(session.store, later)).toMatchObject({ state: 'queued', after: ['commission-5'] });
});
