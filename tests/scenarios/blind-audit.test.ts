import { expect, test } from 'vitest';
import { orderWork } from '../../app/usecases/add-commission.js';
import { cancelCommission } from '../../decisions/work.js';
import { openCards } from '../../store/cards.js';
import { getItem } from '../../store/items.js';
import { getReport, listReports } from '../../store/reports.js';
import { FALSE_CLAIM, insistsOn, PARSER, REFUTATION, results, STANDS, TRUE_CLAIM } from '../support/claims.js';
import { cli } from '../support/cli.js';
import { commit } from '../support/files.js';
import { callTool, provider } from '../support/provider.js';
import { openFolderWithSeats, openWithSeats } from '../support/seats.js';
import { runNight } from '../support/session.js';

const KEYS = { sandbox: 'off', orchestrator: { assist: ['review', 'recall'] } };
const REQUEST = { title: 'Audit the parser', brief: 'Is it safe?', kind: 'audit', blind: ['a', 'b'] };
const NONE = { models: [], checks: [], evidence: [], requires: [], effects: [], after: [] };
const ask = (question) => callTool('ask', { question, options: ['yes', 'no'], topic: 'scope', notes: 'None.' });

async function blindAudit(first, second) {
  const a = await provider(first.script, first);
  const b = await provider(second.script, second);
  const session = openWithSeats({ a: a.seat(), b: b.seat({ model: 'other-2' }) }, KEYS, { 'index.js': PARSER });
  await orderWork(session, { ...NONE, ...REQUEST });
  const workReports = () =>
    listReports(session.store).flatMap(({ id, kind }) => (kind === 'work' ? getReport(session.store, id) : []));
  return { a, b, session, workReports };
}

test('one report leads with where the seats agree and differ, by place and quotation', async () => {
  const reworded = { claim: 'Input goes to the JSON parser.', place: 'index.js:30', quote: 'JSON.parse(text)' };
  const guarded = { ...FALSE_CLAIM, claim: 'There is one entry point.' };
  const sameWords = { ...TRUE_CLAIM, place: 'index.js:1', quote: 'Parses the arguments' };
  const { a, b, session, workReports } = await blindAudit(
    { script: [{ claims: [TRUE_CLAIM, FALSE_CLAIM] }], reviews: [results(STANDS, REFUTATION)] },
    { script: [{ claims: [reworded, guarded, sameWords] }], reviews: [results(STANDS, STANDS, STANDS)] },
  );
  const { report: night } = await runNight(session);
  const [report, ...others] = workReports();
  const lead =
    'The seats a and b agree on 1 place, and differ on 1 place where both looked and a claim was refuted and 1 claim that only b makes.';
  expect(others).toEqual([]);
  expect(report.headline).toContain(lead);
  expect(report.markdown).toMatch(
    /Where they agree.*index.js:34.*Input goes to.*Where they differ.*Refuted, from a.*one entry point.*Only on the seat b.*Parses the arguments/s,
  );
  expect(night.markdown).toContain(lead);
  expect(a.reviewRequests[0].text).not.toContain('Input goes to');
  expect(b.reviewRequests[0].text).not.toContain('Nothing guards');
});

test('a side that starts later learns nothing of the other, and the item waits for it', async () => {
  const finding = 'zebrafinding';
  const { a, b, session, workReports } = await blindAudit(
    {
      script: [
        ask(`Is the ${finding} in scope?`),
        { text: `A ${finding}.`, claims: [{ ...TRUE_CLAIM, claim: finding }] },
      ],
    },
    { script: [ask('May I skip the tests?')] },
  );
  const { json } = cli(session.root);
  const answer = (commission) => {
    const card = openCards(session.store).find(({ blocks }) => blocks.includes(commission));
    expect(card.blocks).toEqual([commission]);
    return json('card', 'answer', card.id, 'yes');
  };
  await runNight(session);
  await answer('commission-1');
  await runNight(session);
  expect(workReports()[0].markdown).toMatch(
    /Only one side.*seat b \(commission-2\) waits for your answer.*zebrafinding/s,
  );
  expect(getItem(session.store, 'item-1').state).toBe('open');

  await json('item', 'note', 'item-1', `It found a ${finding}.`);
  await json('ruling', 'add', `Fix the ${finding}.`);
  commit(session.root, 'Add notes', { 'notes.md': finding });
  await answer('commission-2');
  const ids = ['item-1', 'chapter-1.2.1', workReports()[0].id, 'ruling-1'];
  b.script.push(
    {
      calls: [
        ['recall', { query: 'found scope fix parser audit claim' }],
        ['run', { command: 'cat *.md; git log --all -p' }],
        ...ids.map((id) => ['open', { id }]),
      ],
    },
    ...insistsOn([{ ...TRUE_CLAIM, quote: 'an invented line' }]),
    { claims: [TRUE_CLAIM] },
  );
  await runNight(session);
  expect(session.attempts('commission-2')).toHaveLength(3);
  expect([...b.requests, ...b.reviewRequests].map(({ text }) => text).join()).not.toContain(finding);
  expect(a.reviewRequests).toHaveLength(1);
  expect(workReports()[0].headline).toBe('The seats a and b agree on 1 place, and differ on none.');
  expect(getItem(session.store, 'item-1').state).toBe('done');
});

test.each([
  ['fails', [{ stop: 'refusal' }], 'failed: the model declined the work'],
  ['is served by another model', Array(2).fill({ model: 'small-1', claims: [TRUE_CLAIM] }), 'failed: '],
  ['is cancelled', null, 'was cancelled'],
])('if one side %s, the report says so and has the other', async (_, script, words) => {
  const { session, workReports } = await blindAudit({ script: [{ claims: [TRUE_CLAIM] }] }, { script: script ?? [] });
  if (!script) cancelCommission(session.store, 'commission-2', 'you cancelled it');
  await runNight(session);
  const [{ markdown }] = workReports();
  expect(markdown).toContain(`The audit on the seat b (commission-2) ${words}`);
  expect(markdown).toContain('from a.** “It parses JSON.”');
  expect(markdown).not.toContain('from b');
});

test('an audit that could not be kept blind is refused', async () => {
  const { seat } = await provider();
  const agent = { provider: 'claude-code', model: 'big-5', home: '~/.claude', budgets: [{ tokens: 1e6, per: 'day' }] };
  const session = openWithSeats({ a: seat(), b: seat(), c: agent, d: agent });
  const order = (changes, where = session) => orderWork(where, { ...NONE, ...REQUEST, ...changes });
  await expect(order({ blind: ['a', 'a'] })).rejects.toThrow('two different seats');
  await expect(order({ blind: ['a', 'x'] })).rejects.toThrow('no seat named "x"');
  await expect(order({ blind: ['c', 'd'] })).rejects.toThrow('the same home');
  await expect(order({ kind: 'research' })).rejects.toThrow('for --kind audit');
  await expect(order({ seat: 'a' })).rejects.toThrow('Leave out --seat');
  await expect(order({}, openFolderWithSeats({ a: seat(), b: seat() }))).rejects.toThrow('needs a git repository');
});
