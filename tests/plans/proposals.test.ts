import { describe, expect, test } from 'vitest';
import { changeItemState } from '../../app/usecases/change-item-state.js';
import { planItem } from '../../app/usecases/plan-item.js';
import { requiredProof } from '../../core/records/commission.js';
import { addItem } from '../../registry/items.js';
import { commissionsIn, getCommission } from '../../store/commissions.js';
import { getItem, listItems } from '../../store/items.js';
import { cli } from '../support/cli.js';
import { firstUserMessage } from '../support/conversations.js';
import { repository, write } from '../support/files.js';
import { planReply, planWorkspace, proposed, step, workReply } from '../support/plans.js';
import { needs } from '../support/programs.js';
import { evidenceOf, optionsOf } from '../support/proof.js';
import { callTool } from '../support/provider.js';
import { openFolderWithSeats } from '../support/seats.js';
import { brief, commission, runSweep } from '../support/session.js';

needs('bwrap');

const IN_FOLDER = { open: openFolderWithSeats };
const lastBrief = ({ server }) => JSON.stringify(firstUserMessage(server.requests.at(-1)));
const queued = ({ store }) => commissionsIn(store, ['queued']);

test('the card and the report show every step whole, and nothing is ordered before the answer', async () => {
  const detail = `${'Long words. '.repeat(120)}The end.`;
  const { session, card, report } = await proposed(planReply([step('a', [], { detail })]), IN_FOLDER);
  expect(evidenceOf(card)['The steps']).toContain(detail);
  expect(report.markdown).toContain(detail);
  expect(listItems(session.store, 'all')).toHaveLength(1);
  await expect(session.answer(card, 'sounds good to me')).rejects.toThrow('needs one of its options');
});

test('the steps get the author’s terms, and the model’s words stay out of them', async () => {
  const options = { check: ['make lint'], effect: ['network'], cap: 50_000, seat: 'main' };
  const steps = [step('a #steward', [2], { provedBy: 'touch /tmp/ran' }), step('b')];
  const { session, card } = await proposed(planReply(steps), { options });
  expect(getCommission(session.store, 'commission-1').terms).toMatchObject({ checks: [], effects: [] });
  await session.answer(card, 'accept', 'Keep the old flag.');
  const [b, a] = queued(session);
  expect(a).toMatchObject({ item: 'item-2', after: [b.id] });
  expect(a.terms).toMatchObject({ checks: [{ run: 'make lint' }], effects: ['network'], cap: 50_000, seat: 'main' });
  expect(a.terms.brief).toContain('Keep the old flag.');
  expect(JSON.stringify(a.terms)).not.toContain('touch');
  await session.night();
  expect(session.cards('effect')).toHaveLength(1);
  expect(session.server.requests).toHaveLength(1);
});

test.each([
  ['accept', ['demonstrated', 'no-regression']],
  ['strict', ['demonstrated', 'demonstrated']],
])('the card names a lower proof, and %s gives %j', async (choice, proofs) => {
  const steps = [step('code'), step('docs', [1], { untestable: true })];
  const { session, card } = await proposed(planReply(steps), { options: { proof: 'demonstrated' } });
  expect(card.options[0].does).toBe('commission the steps, and let step 2 pass if nothing breaks');
  await session.answer(card, choice);
  expect(queued(session).map(({ terms }) => requiredProof(terms))).toEqual(proofs);
});

test('a plan that is sent back is made again from the last plan and the remark', async () => {
  const { session, card } = await proposed(planReply(), IN_FOLDER);
  await session.answer(card, 'revise', 'Make it one step.');
  await session.night(planReply([step('both')]));
  expect(lastBrief(session)).toContain('Make it one step.');
  expect(lastBrief(session)).toContain('How to print.');
  expect(session.cards('plan').map(({ question }) => question)).toEqual(['Do “Add export” in one step?']);
});

test('an item cannot be planned twice at once, and can be again once its plan is declined', async () => {
  const { session, card } = await proposed(planReply(), { ...IN_FOLDER, options: { cap: 70_000 } });
  await expect(planItem(session, '1', {})).rejects.toThrow('A plan for item-1 waits for your answer');
  await session.answer(card, 'no');
  expect((await planItem(session, '1', {})).commission.terms.forSteps.cap).toBe(70_000);
  await expect(planItem(session, '1', {})).rejects.toThrow('is being planned already, by commission-2');
  await session.night(planReply());
  await session.answer(session.cards('plan')[0], 'accept');
  await expect(planItem(session, '1', {})).rejects.toThrow('The steps of item-1 are under way');
});

test('the card goes when its item is closed, and comes back when it is reopened', async () => {
  const { session, card } = await proposed(planReply(), IN_FOLDER);
  changeItemState(session, 'item-1', 'done');
  await expect(session.answer(card, 'accept')).rejects.toThrow('was withdrawn');
  changeItemState(session, 'item-1', 'open');
  expect(session.cards('plan')).toHaveLength(1);
});

test('a plan for an item that has since been edited is not accepted unwarned', async () => {
  const session = await planWorkspace({ ...IN_FOLDER, files: { 'TODO.md': '- [ ] Add export\n  As CSV.\n' } });
  await runSweep(session);
  await planItem(session, 'item-1', {});
  await session.night(planReply());
  write(session.root, { 'TODO.md': '- [ ] Add export\n  As JSON, not CSV.\n' });
  await expect(session.answer(session.cards('plan')[0], 'accept')).rejects.toThrow('was withdrawn');
  expect(session.cards('plan')[0].why).toContain('item-1 has been edited since this plan was made.');
});

test('with no seat, nothing is queued', async () => {
  const { run, json } = cli(repository({ a: '' }));
  await json('item', 'add', 'Add export');
  expect(await run('item', 'plan', '1')).toMatchObject({ exit: 2, stderr: expect.stringContaining('seat') });
  expect(await json('commission', 'list')).toEqual([]);
});

test('an item that is in line to be done whole is not planned', async () => {
  const session = await planWorkspace(IN_FOLDER);
  brief(session, 'Do it', { item: addItem(session.store, 'Add export').id });
  await expect(planItem(session, '1', {})).rejects.toThrow('steward commission cancel commission-1');
});

describe('work that was too large', () => {
  const WHOLE = { kind: 'change', checks: ['test'], proof: 'no-regression' };

  test('out of tokens: the planner is told what it learnt, and what waited for it waits for the steps', async () => {
    const session = await planWorkspace();
    const id = brief(session, 'Leave the API alone', { ...WHOLE, cap: 60_000 });
    const next = commission(session, 'touch later', { after: [id] });
    const usage = { input: 59_000 };
    await session.night({ ...callTool('checkpoint', { notes: 'The parser is in two places.' }), usage });
    await session.answer(session.cards('verdict')[0], 'plan');
    await session.night(planReply());
    expect(lastBrief(session)).toContain('The parser is in two places.');
    await session.answer(session.cards('plan')[0], 'accept');
    expect(getCommission(session.store, 'commission-4').terms).toMatchObject({
      cap: 60_000,
      checks: [{ name: 'test' }],
      brief: expect.stringContaining('Leave the API alone'),
    });
    expect(getCommission(session.store, next)).toMatchObject({
      state: 'queued',
      after: ['commission-4', 'commission-5'],
    });
    expect(session.cards('work')).toEqual([]);
  });

  async function partial() {
    const session = await planWorkspace();
    brief(session, 'Do it all', WHOLE);
    await session.night(workReply({ half: '1' }, { outcome: 'partial', notDone: 'The printer.' }));
    await session.answer(session.cards('merge')[0], 'plan');
    await session.night(planReply([step('print')]));
    return session;
  }

  test('partial: the steps build on it, and bring it with them', async () => {
    const session = await partial();
    expect(lastBrief(session)).toContain('The printer.');
    await session.answer(session.cards('plan')[0], 'accept');
    await session.night(workReply({ rest: '1' }));
    await session.answer(session.cards('merge')[0], 'merge');
    expect(getCommission(session.store, 'commission-1').state).toBe('merged');
    expect(getItem(session.store, 'item-1').state).toBe('done');
  });

  test('partial: its merge is offered again if the plan is declined', async () => {
    const session = await partial();
    await session.answer(session.cards('plan')[0], 'no');
    expect(session.cards('merge')).toHaveLength(1);
  });

  test('finished work is not offered a plan', async () => {
    const session = await planWorkspace();
    brief(session, 'Do it all', WHOLE);
    await session.night(workReply({ all: '1' }));
    expect(optionsOf(session.cards('merge')[0])).not.toContain('plan');
  });
});
