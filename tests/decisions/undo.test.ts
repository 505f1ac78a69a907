import { expect, test } from 'vitest';
import { openCard } from '../../decisions/cards.js';
import { jobCard } from '../../decisions/kinds/job.js';
import { addItem, moveItem } from '../../registry/items.js';
import { attemptsOf } from '../../store/attempts.js';
import { getCommission } from '../../store/commissions.js';
import { getItem } from '../../store/items.js';
import { listRulings } from '../../store/rulings.js';
import { signalsOf } from '../../store/signals.js';
import { cli } from '../support/cli.js';
import { git, read, repository } from '../support/files.js';
import { findingsAfterSweep, openWithSettings } from '../support/findings.js';
import { work } from '../support/git-work.js';
import { accepted, workReply } from '../support/plans.js';
import { askQuestion } from '../support/rulings.js';
import { open, runTick } from '../support/session.js';
import { cardOfKind, tap, undo } from '../support/undo.js';

test('a row that has moved since is named and left, and the rest come back on the card, through a sweep', async () => {
  const session = await quietItems();
  const { store } = session;
  const { id } = cardOfKind(session, 'findings');
  await tap(session, id, 'park');
  moveItem(store, getItem(store, 'item-2'), 'done', 'author');
  await findingsAfterSweep(session, 'silence', 1);

  const { card, said } = await undo(session, id);
  expect(said).toContain('item-2 has moved since, and is left as it is');
  expect(card.rows.map(({ item }) => item).sort()).toEqual(['item-1', 'item-3']);
  await findingsAfterSweep(session, 'silence', 1);
  expect((await tap(session, id, 'drop')).said).toContain('Dropped 2 items');
  expect(getItem(store, 'item-2').state).toBe('done');
  expect(listRulings(store).map(({ end }) => end?.how)).toEqual(['undone', undefined]);
});

async function quietItems() {
  const session = open();
  for (const title of ['Fix the roof', 'Paint the door', 'Oil the gate']) addItem(session.store, title);
  await findingsAfterSweep(session, 'silence', 60);
  return session;
}

test('an undone answer stays in its item’s history, but is no sign of life', async () => {
  const session = await quietItems();
  const { store } = session;
  await tap(session, 'card-1', 'keep');
  expect(signalsOf(store, 'item-1')).toHaveLength(1);
  await undo(session, 'card-1');
  expect(store.db.prepare("SELECT kind FROM signals WHERE item = 'item-1'").all()).toEqual([{ kind: 'answer' }]);
  expect(signalsOf(store, 'item-1')).toEqual([]);
  expect(getItem(store, 'item-1').lastSignalAt).toBeNull();
});

test('a left-out row that has been decided on its own card stays decided', async () => {
  const session = await quietItems();
  await tap(session, 'card-1', 'park', { except: ['item-3'] });
  await tap(session, 'card-2', 'drop');
  const { card, said } = await undo(session, 'card-1');
  expect(card.rows.map(({ item }) => item)).toEqual(['item-1', 'item-2']);
  expect(said).toContain('item-3 has moved since');
  expect(getItem(session.store, 'item-3').state).toBe('dropped');
});

test('a mark that was written back is taken out again', async () => {
  const todo = '- [ ] Fix the roof\n';
  const session = openWithSettings({ sources: [{ path: 'TODO.md', writeBack: true }] }, { 'TODO.md': todo });
  await findingsAfterSweep(session, 'silence');
  await findingsAfterSweep(session, 'silence', 60);
  const { id } = cardOfKind(session, 'findings');
  await tap(session, id, 'drop');
  expect(read(session.root, 'TODO.md')).not.toBe(todo);
  await undo(session, id);
  expect(read(session.root, 'TODO.md')).toBe(todo);
  expect(getItem(session.store, 'item-1').state).toBe('open');
});

test('work that was done again goes back to its earlier attempt, which can then be merged', async () => {
  const session = open(repository({ app: 'old\n' }));
  const { branch } = await work(session, 'head -c 12 /dev/urandom | base64 > app');
  const first = git(session.root, 'show', `${branch}:app`);
  const { id } = cardOfKind(session, 'merge');
  await tap(session, id, 'retry');
  await runTick(session);
  expect(attemptsOf(session.store, 'commission-1')).toHaveLength(2);

  expect((await undo(session, id)).card.state).toBe('open');
  expect(cardOfKind(session, 'merge').id).toBe(id);
  await tap(session, id, 'merge');
  expect(read(session.root, 'app').trim()).toBe(first);
});

test('undoing a plan says what its steps have cost, and is refused while one of them is merged', async () => {
  const session = await accepted();
  await session.night(workReply({ parse: '1' }), workReply({ print: '2' }));
  const [first] = session.cards('merge');
  await tap(session, first.id, 'merge');
  await expect(undo(session, 'card-1')).rejects.toThrow('commission-2 has been merged');

  await undo(session, first.id);
  expect((await undo(session, 'card-1')).said).toMatch(/commission-2 is cancelled\. It has cost .*tokens/);
  expect(getCommission(session.store, 'commission-3').state).toBe('cancelled');
  expect(session.cards('merge')).toEqual([]);
  expect(session.cards('plan')).toHaveLength(1);
});

test('an answer whose changes were not recorded is refused with the reason', async () => {
  const session = open();
  const card = openCard(session.store, jobCard.ask('backup', 'It is denied.'));
  await tap(session, card, 'pause');
  session.store.db.exec('DELETE FROM consequences');
  await expect(undo(session, card)).rejects.toThrow('an earlier version of Steward');
});

test('the command line names the undo after an answer, and exits with 3 if there is none to undo', async () => {
  const session = open();
  const { card } = askQuestion(session, 'Which database?');
  const steward = cli(session.root).run;
  expect(await steward('card', 'undo', card)).toMatchObject({ exit: 3 });
  expect((await steward('card', 'answer', card, 'SQLite')).stdout).toContain(`"steward card undo ${card}"`);
  expect((await steward('card', 'undo', card)).stdout).toContain(`${card} is open again`);
});
