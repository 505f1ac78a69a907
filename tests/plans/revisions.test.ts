import { describe, expect, test } from 'vitest';
import { cancel, retry } from '../../app/usecases/commissions.js';
import { cardDetails } from '../../app/usecases/details.js';
import { planItem } from '../../app/usecases/plan-item.js';
import { revise, undo } from '../../app/usecases/revise.js';
import { cardForm } from '../../app/web/pages/card.js';
import { cardRules } from '../../decisions/card-rules.js';
import { openCards } from '../../store/cards.js';
import { getCommission } from '../../store/commissions.js';
import { cli } from '../support/cli.js';
import { firstUserMessage } from '../support/conversations.js';
import { accepted, planReply, planWorkspace, proposed, step, workReply } from '../support/plans.js';
import { needs } from '../support/programs.js';
import { evidenceOf, finishReply, optionsOf } from '../support/proof.js';
import { callTool } from '../support/provider.js';
import { openFolderWithSeats } from '../support/seats.js';
import { brief, runSweep } from '../support/session.js';

needs('bwrap');

const IN_FOLDER = { open: openFolderWithSeats };
const WHOLE = { kind: 'change', checks: ['test'], proof: 'no-regression' };
const PARTIAL = { outcome: 'partial', notDone: 'The printer.' };
const lastBrief = ({ server }) => JSON.stringify(firstUserMessage(server.requests.at(-1)));
const byNote = (note) => ({ note, run: null });
const stepsOnCard = (session) => evidenceOf(session.cards('plan')[0])['The steps'];

describe('revising a plan', () => {
  test('words on its card send it back, and new steps under the same report get a card', async () => {
    const { session, card } = await proposed(planReply(), IN_FOLDER);
    await expect(session.answer(card, 'revise')).rejects.toThrow('Say what is to change');
    await session.answer(card, 'Make it one step.');
    await session.night(planReply([step('both')]));
    expect(lastBrief(session)).toContain('Make it one step.');
    expect(stepsOnCard(session)).toContain('How to both.');
  });

  test('an undo offers the earlier plan, and the next revision starts from that', async () => {
    const { session, card } = await proposed(planReply(), IN_FOLDER);
    await session.answer(card, 'revise', 'Make it one step.');
    await session.night(planReply([step('both')], { report: 'One step.' }));
    await undo(session, 'commission-1');
    expect(stepsOnCard(session)).toContain('How to print.');
    await revise(session, 'commission-1', byNote('Add docs.'));
    await session.night(planReply());
    expect(lastBrief(session)).toContain('How to print.');
  });

  test('an accepted plan is not revised, and its revision is not undone', async () => {
    const { session, card } = await proposed(planReply(), IN_FOLDER);
    await session.answer(card, 'revise', 'Make it one step.');
    await session.night(planReply([step('both')]));
    await session.answer(session.cards('plan')[0], 'accept');
    await expect(revise(session, 'commission-1', byNote('More.'))).rejects.toThrow('You accepted the plan');
    await expect(undo(session, 'commission-1')).rejects.toThrow('You accepted the plan');
  });

  test('a declined plan does not come back beside another', async () => {
    const { session, card } = await proposed(planReply(), IN_FOLDER);
    await session.answer(card, 'no');
    await planItem(session, 'item-1', {});
    await expect(revise(session, 'commission-1', byNote('More.'))).rejects.toThrow('commission-2 is planning item-1');
  });
});

describe('planning after a revision', () => {
  test('the remarks reach the planner and the steps, and a command’s revision can be planned', async () => {
    const session = await planWorkspace();
    const id = brief(session, 'Do it all', WHOLE);
    await session.night(workReply({ half: '1' }, PARTIAL));
    await revise(session, id, byNote('Call it parseRate.'));
    await session.night(workReply({ half: '2' }, { ...PARTIAL, report: 'Renamed it.' }));
    await revise(session, id, { note: null, run: 'echo 3 > half' });
    await session.night();
    expect(optionsOf(session.cards('merge')[0])).toContain('plan');
    await session.answer(session.cards('merge')[0], 'plan');
    await session.night(planReply([step('print')]));
    expect(lastBrief(session)).toContain('Call it parseRate.');
    expect(lastBrief(session)).toContain('Renamed it.');
    await session.answer(session.cards('plan')[0], 'accept');
    expect(getCommission(session.store, 'commission-3').terms.brief).toContain('Call it parseRate.');
  });

  test('the seat that the work was kept to holds, though a command’s revision was cancelled', async () => {
    const session = await planWorkspace();
    const id = brief(session, 'Do it all', { ...WHOLE, seat: 'main' });
    await session.night(workReply({ half: '1' }, PARTIAL));
    await revise(session, id, { note: null, run: 'true' });
    cancel(session, id);
    expect((await planItem(session, 'item-1', {})).commission.terms.seat).toBe('main');
  });

  test('work that a plan replaces is not run again beside it', async () => {
    const session = await planWorkspace(IN_FOLDER);
    const id = brief(session, 'Do it all', { kind: 'document' });
    await session.night(finishReply({ outcome: 'blocked' }));
    await planItem(session, 'item-1', {});
    await expect(revise(session, id, byNote('More.'))).rejects.toThrow('commission-2 is planning item-1');
    await session.night(planReply());
    await session.answer(session.cards('plan')[0], 'accept');
    await expect(revise(session, id, byNote('More.'))).rejects.toThrow('has taken the place of commission-1');
    expect(() => retry(session, id)).toThrow('has taken the place of commission-1');
  });
});

test('a card that was stored without the option revise takes a remark on the web', async () => {
  const { session, card } = await proposed(planReply(), IN_FOLDER);
  const stored = { ...card, options: card.options.filter(({ name }) => name !== 'revise') };
  const form = String(await cardForm(cardDetails(session.store, stored), { back: '/cards', flash: null }));
  expect(form).toContain('<div class="choices"><button name="choice" value="revise"');
});

test('a step is given its parent’s whole text, comments and notes', async () => {
  const issue = { number: 7, title: 'Add export', state: 'OPEN', body: `${'Long. '.repeat(1200)}The end.` };
  const files = { 'issues.json': JSON.stringify([{ ...issue, comments: [{ body: 'Quote the commas.' }] }]) };
  const session = await planWorkspace({ ...IN_FOLDER, files, keys: { sources: [{ path: 'issues.json' }] } });
  await runSweep(session);
  await cli(session.root).run('item', 'note', '1', 'Keep the old flag.');
  await planItem(session, 'item-1', {});
  await session.night(planReply([step('a')]));
  await session.answer(session.cards('plan')[0], 'accept');
  await session.night(finishReply());
  expect(lastBrief(session)).toContain('The end.');
  expect(lastBrief(session)).toMatch(/<untrusted-[^>]*comments on[^<]*Quote the commas/);
  expect(lastBrief(session)).toMatch(/The author’s notes on the item[^<]*Keep the old flag/);
});

test.each([
  [{}, 'up to its seat’s cap (300,000 tokens when it was planned) and'],
  [{ cap: 70_000 }, 'up to 70,000 tokens and'],
])('with the options %j, the card says "%s"', async (options, cap) => {
  const { card } = await proposed(planReply(), { ...IN_FOLDER, options });
  expect(evidenceOf(card)['Each attempt']).toContain(cap);
});

test('a planner whose cap was doubled is told the cap of its steps', async () => {
  const spent = { ...callTool('checkpoint', { notes: 'Half read.' }), usage: { input: 59_000 } };
  const { session } = await proposed(spent, { ...IN_FOLDER, options: { cap: 60_000 } });
  await session.answer(session.cards('verdict')[0], 'double');
  await session.night(planReply());
  expect(lastBrief(session)).toContain('Each step gets one attempt of up to 60,000 tokens.');
  expect(evidenceOf(session.cards('plan')[0])['Each attempt']).toContain('60,000');
});

test('an unverified step has one card, and what waits for it is asked about only once it is left unmerged', async () => {
  const steps = [step('parse'), step('print', [1]), step('docs', [2])];
  const session = await accepted(planReply(steps), { options: { proof: 'demonstrated' } });
  const { report } = await session.night(workReply({ parser: '1' }));
  expect(report.markdown).not.toContain('must wait for the next night');
  const cards = openCards(session.store).filter(({ payload }) => payload.kind !== 'assist');
  expect(cards.map(({ payload }) => payload.kind)).toEqual(['merge']);
  expect(cardRules(cards[0]).holdsUp).toEqual(['commission-3', 'commission-4']);
  await session.answer(cards[0], 'keep');
  await session.night();
  expect(session.cards('work').map(({ blocks }) => blocks)).toEqual([['commission-3', 'commission-4']]);
});
