import { expect, test } from 'vitest';
import { planItem } from '../../app/usecases/plan-item.js';
import { inDependencyOrder, planFaults } from '../../core/records/plan.js';
import { addItem } from '../../registry/items.js';
import { claude, codex, standInAgent } from '../support/agents.js';
import { lastTurnText } from '../support/conversations.js';
import { planReply, planWorkspace, step, TWO_STEPS } from '../support/plans.js';
import { needs } from '../support/programs.js';
import { evidenceOf } from '../support/proof.js';
import { KEY } from '../support/provider.js';
import { openFolderWithSeats } from '../support/seats.js';
import { outcomeOf } from '../support/session.js';

needs('bwrap');

const numbered = (n) => Array.from({ length: n }, (_, index) => step(`part ${index}`));

test.each([
  ['it has no steps', []],
  ['it has 13 steps, and a plan has at most 12', numbered(13)],
  ['step 1 has no "provedBy"', [step('a', [], { provedBy: '' })]],
  ['the "detail" of step 1 has 1,501 characters, and may have 1,500', [step('a', [], { detail: 'x'.repeat(1501) })]],
  ['step 2 has the same title as step 1', [step('Add it'), step('add  IT')]],
  ['step 1 comes after itself', [step('a', [1])]],
  ['step 1 comes after step 0, and the steps are numbered from 1 to 1', [step('a', [0])]],
  ['step 2 comes after step 1.5, and the steps are numbered from 1 to 2', [step('a'), step('b', [1.5])]],
  ['steps 2 and 3 can never start, because "after" goes in a circle', [step('a'), step('b', [3]), step('c', [2])]],
])('a plan is invalid because %s', (fault, steps) => {
  expect(planFaults(steps)).toEqual([fault]);
});

test('twelve steps are valid', () => {
  expect(planFaults(numbered(12))).toEqual([]);
});

test('a step may come after one that is listed later', () => {
  expect(inDependencyOrder([step('a', [3]), step('b'), step('c', [2])])).toEqual([2, 3, 1]);
});

async function ordered(open = openFolderWithSeats) {
  const session = await planWorkspace({ open });
  addItem(session.store, 'Add export');
  await planItem(session, 'item-1', {});
  return session;
}

test('the model is told each fault at finish, and corrects its plan in the same attempt', async () => {
  const session = await ordered();
  await session.night(
    planReply([step('a', [2]), step('b', [1])]),
    planReply([step('a', [], { detail: `Use ${KEY}` })]),
    planReply([step('a', [], { check: 'rm -rf .', effects: ['network'] })]),
    planReply(),
  );
  const [first, circle, secret, check] = session.server.requests;
  expect(first.body.tools.map(({ name }) => name)).not.toContain('edit');
  expect(lastTurnText(circle)).toContain('goes in a circle');
  expect(lastTurnText(secret)).toContain('step 1 holds a secret');
  expect(lastTurnText(check)).toContain('Nothing was done');
  expect(session.attempts('commission-1').map(({ verdict }) => verdict.result)).toEqual(['passed']);
});

test('a plan in prose fails, even after a repair, and no plan is offered', async () => {
  const session = await ordered();
  await session.night(...Array(4).fill({ text: 'First parse, then print.', plain: true }));
  expect(outcomeOf(session, 'commission-1')).toMatchObject({ state: 'failed', reasons: ['plan-invalid'] });
  expect(session.cards('plan')).toEqual([]);
  expect(session.cards('verdict')).toHaveLength(1);
});

const AGENT_REPLIES = {
  'claude-code': (reply) => claude.done({ structured_output: reply }),
  codex: (reply) => codex.done(JSON.stringify(reply)),
};

async function planByAgent(provider, ...plans) {
  const replies = plans.map((steps) => ({ status: 'finished', outcome: 'done', report: 'Split.', steps }));
  const agent = standInAgent(replies.map(AGENT_REPLIES[provider]), { provider, provenance: 'unproven-ok' });
  const session = await ordered((_seats, ...rest) => openFolderWithSeats({ main: agent.seat }, ...rest));
  await session.night();
  return { session, agent };
}

test.each(Object.keys(AGENT_REPLIES))('%s is told the faults of its plan in a repair', async (provider) => {
  const { session, agent } = await planByAgent(provider, [step('a', [7])], TWO_STEPS);
  expect(JSON.stringify(agent.runs().at(-1))).toContain('step 1 comes after step 7');
  expect(evidenceOf(session.cards('plan')[0])['The steps']).toContain('Step 2 (after step 1): print');
});

test('an agent’s plan that holds a secret does not pass', async () => {
  const leak = [step('a', [], { detail: `Use ${'ghp_'}wWPw5k4aXcaT4fNP0UcnZwJUVFk6LO0pINUx` })];
  const { session } = await planByAgent('claude-code', leak, leak);
  expect(outcomeOf(session, 'commission-1').reasons).toEqual(['secret-found']);
});
