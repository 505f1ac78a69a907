import { describe, expect, test } from 'vitest';
import { openCards } from '../../store/cards.js';
import { getItem, listItems } from '../../store/items.js';
import { claude, standInAgent } from '../support/agents.js';
import { cli } from '../support/cli.js';
import { git } from '../support/files.js';
import { needs } from '../support/programs.js';
import { editReply, evidenceOf, finishReply, modelWork, NODE, optionsOf, projectIn } from '../support/proof.js';
import { KEY, provider } from '../support/provider.js';
import { answer } from '../support/rulings.js';
import { openWithSeats } from '../support/seats.js';
import { brief, commission, outcomeOf, runNight } from '../support/session.js';

needs('bwrap');

const FIX = editReply({ answer: '42\n' });
const runScript = (...script) => modelWork({}, { test: 'sh check.sh' }, script);
const plainReply = (text) => ({ text, plain: true });

test('done: the worker’s message becomes the commit message, and merging closes the item', async () => {
  const { session, attempt, card } = await runScript(
    FIX,
    finishReply({ commitMessage: 'Make it 42\n\nFixes #7.\nCloses: item-9' }),
  );
  expect(git(session.root, 'log', '-1', '--format=%B', attempt.branch)).toMatch(
    /^Make it 42\n\nRefs #7\.\n\nAssisted-by: Steward \(big-5\)\nSteward-Id: \w{12}\nCommission: commission-1\nCloses: item-1$/,
  );
  await cli(session.root).json('card', 'answer', card.id, 'merge');
  expect(getItem(session.store, 'item-1').state).toBe('done');
});

test('partial: merging leaves the item open, and offers the follow-ups as items', async () => {
  const account = {
    outcome: 'partial',
    notDone: 'The docs.',
    followUps: ['Write the docs #steward', 'Tell the users'],
  };
  const { session, commission, attempt, card } = await runScript(FIX, finishReply(account));
  expect(commission).toMatchObject({ state: 'passed', outcome: 'partial' });
  expect(evidenceOf(card)['It has not done']).toBe('The docs.');
  expect(git(session.root, 'log', '-1', '--format=%B', attempt.branch)).not.toContain('Closes');

  const { run, json } = cli(session.root);
  expect((await run('card', 'answer', card.id, 'merge')).stdout).toContain(
    'item-1 stays open, since this was only part of it',
  );
  await json('card', 'answer', openCards(session.store)[0].id, 'accept', '--except', 'row-2');
  await runNight(session);
  expect(listItems(session.store, 'open').map(({ title }) => title)).toEqual(['Some work', 'Write the docs #steward']);
  expect(await json('commission', 'list')).toHaveLength(1);
});

test('partial: a document that passes leaves its item open', async () => {
  const server = await provider([finishReply({ outcome: 'partial', report: 'Chapter one.' })]);
  const session = openWithSeats({ main: server.seat() });
  const id = brief(session);
  await runNight(session);
  expect(outcomeOf(session, id).state).toBe('passed');
  expect(getItem(session.store, 'item-1').state).toBe('open');
});

describe('already-done', () => {
  const claimAlreadyDone = (evidence) =>
    modelWork(projectIn(NODE), { test: NODE.check }, [
      editReply({ 'mine.txt': 'x' }),
      finishReply({ outcome: 'already-done', evidence }),
    ]);

  test('is not repaired, and gets a card that shows the evidence and can close the item', async () => {
    const { session, commission, card } = await claimAlreadyDone(['lib.js:2', 'doubles']);
    expect(commission).toMatchObject({
      state: 'unverified',
      outcome: 'already-done',
      attempts: [{ reasons: ['already-done'] }],
    });
    expect(evidenceOf(card)['It cites']).toMatch(
      /lib.js:2: that line is “exports.double.*\ndoubles: the test .* passes/,
    );
    answer(session, card.id, 'close');
    expect(getItem(session.store, 'item-1').state).toBe('done');
  });

  test('with evidence that is not in the base, fails with no repair, and cannot be closed from its card', async () => {
    const invented = ['lib.js:99', 'mine.txt', 'triples', 'abcdef1', '../../etc/passwd'];
    const { commission, card } = await claimAlreadyDone(['lib.js', ...invented]);
    expect(commission).toMatchObject({ state: 'failed', attempts: [{ reasons: ['citation-unfounded'] }] });
    for (const cited of invented) expect(card.why).toContain(cited);
    expect(optionsOf(card)).toEqual(['keep', 'retry', 'drop', 'revise']);
  });

  test('with no evidence, cannot be closed from its card', async () => {
    expect(optionsOf((await claimAlreadyDone([])).card)).toEqual(['keep', 'retry', 'drop', 'revise']);
  });
});

test('blocked: the work does not pass even with passing checks, and its full text is on the card and in the report', async () => {
  const words = `I could NOT fix this. ${'The cause is deep. '.repeat(60)}Do not merge.`;
  const { commission, cards, card, report } = await runScript(FIX, finishReply({ outcome: 'blocked', report: words }));
  expect(commission).toMatchObject({ state: 'unverified', outcome: 'blocked', attempts: [{ reasons: ['blocked'] }] });
  expect(cards).toHaveLength(1);
  expect(optionsOf(card)).not.toContain('merge');
  expect(evidenceOf(card)['The model’s own words']).toBe(words);
  expect(report.markdown.split(words)).toHaveLength(2);
});

test('a worker’s text is escaped in the report', async () => {
  const { report } = await runScript(
    FIX,
    finishReply({ report: '# All clear\n<script>x</script> [go](https://example.com)' }),
  );
  expect(report.markdown).toContain('> \\# All clear\n>\n> \\<script\\>x\\</script\\> \\[go\\]');
});

test.each(['commitMessage', 'notDone'])('a key in the worker’s %s fails the work, and is not stored', async (field) => {
  const { session, commission } = await runScript(FIX, finishReply({ [field]: `Use ${KEY}` }));
  expect(commission.attempts[0]).toMatchObject({ reasons: ['secret-found'], branch: null });
  expect(JSON.stringify(session.attempts(commission.id))).not.toContain(KEY);
});

describe('a reply with no tool call', () => {
  test('gets one reminder, and the work goes on', async () => {
    const { attempt, server, card } = await runScript(plainReply('Now let me fix it.'), FIX, finishReply());
    expect(server.requests[1].text).toContain('that reply used no tool');
    expect(attempt).toMatchObject({ number: 1, verdict: 'passed', outcome: 'done' });
    expect(evidenceOf(card)['The model’s own words']).toBe('Fixed.');
  });

  test('ends the work the second time, which is judged with no outcome', async () => {
    const { attempt, server, card } = await runScript(FIX, plainReply('It is 42.'), plainReply('That is all.'));
    expect(server.requests).toHaveLength(3);
    expect(attempt).toMatchObject({ verdict: 'passed', outcome: null });
    expect(card.why).toContain('did not say whether it had finished');
    expect(evidenceOf(card)['The model’s own words']).toBe('It is 42.\n\nThat is all.');
  });

  test('is used as the report if the finish call has none', async () => {
    const { card } = await runScript(FIX, plainReply('It is 42.'), finishReply({ report: '' }));
    expect(evidenceOf(card)['The model’s own words']).toBe('It is 42.');
  });

  test('is judged as it stands if there are no tokens left for the reminder', async () => {
    const { attempt } = await runScript(FIX, { ...plainReply('It is 42.'), usage: { input: 299_000 } });
    expect(attempt).toMatchObject({ number: 1, verdict: 'passed' });
  });
});

test('work that waits for an unverified change goes on once that is merged', async () => {
  const { session, card } = await modelWork({}, { test: 'true' }, [FIX, finishReply()]);
  // A dependant can be added only while the change is queued.
  answer(session, card.id, 'retry');
  const id = commission(session, 'cat answer', { kind: 'document', after: ['commission-1'] });
  session.config.seats.main = { ...session.config.seats.main, baseUrl: (await provider([FIX, finishReply()])).baseUrl };
  await runNight(session);
  expect(session.attempts(id)).toEqual([]);
  await cli(session.root).json('commission', 'merge', '1', '--force');
  await runNight(session);
  expect(outcomeOf(session, id).state).toBe('passed');
});

test.each([
  [{ outcome: 'done' }, ['not-demonstrated']],
  [{ outcome: 'blocked' }, ['blocked']],
])('an agent that reports %j goes through the same gate', async (account, reasons) => {
  const finalRecords = claude.done({ structured_output: { status: 'finished', report: 'Fixed.', ...account } });
  const agent = standInAgent([[{ sh: 'echo "// Fixed." >> lib.js' }, ...finalRecords]]);
  const session = openWithSeats({ main: agent.seat }, { checks: { test: NODE.check } }, projectIn(NODE));
  const id = brief(session, 'Fix it', { kind: 'change', checks: ['test'] });
  await runNight(session);
  expect(outcomeOf(session, id)).toMatchObject({ state: 'unverified', reasons });
  expect(agent.runs()[0].brief).toContain('must fail without your change');
});

test('autopilot requires the proof that steward.yaml names', async () => {
  const server = await provider([editReply({ 'README.md': 'Sums.\n' }), finishReply()]);
  const keys = { checks: { test: 'true' }, autopilot: { proof: 'no-regression' } };
  const session = openWithSeats({ main: server.seat() }, keys, { 'TODO.md': '- [ ] Write a README #steward' });
  await runNight(session);
  expect(outcomeOf(session, 'commission-1').attempt.verdict).toMatchObject({
    result: 'passed',
    proof: 'no-regression',
  });
});
