import { expect, test } from 'vitest';
import { answerCard } from '../../app/usecases/answer-card.js';
import { diff } from '../../app/usecases/commissions.js';
import { mergeCommission } from '../../app/usecases/merge.js';
import { publishCommission } from '../../app/usecases/publish-commission.js';
import { changeOf } from '../../app/usecases/review-change.js';
import { NO_PROGRESS } from '../../core/progress.js';
import { getCard, openCards } from '../../store/cards.js';
import { commit, git, repository } from '../support/files.js';
import { merge, work } from '../support/git-work.js';
import { open, runTick } from '../support/session.js';

const { signal } = new AbortController();
const changeFor = (session, { id }) => changeOf(session, `${id}.1`);
const pathsOf = async (session, made) => (await changeFor(session, made)).files.map(({ path }) => path);
const mergeShown = (session, { id }, shown) => mergeCommission(session, id, false, NO_PROGRESS, signal, shown);
const cardOf = ({ store }, { id }) => openCards(store).find(({ payload }) => payload.commission === id).id;
const answer = (session, card, choice, commit) =>
  answerCard(session, card, { choice, note: null, except: [], channel: 'web', commit }, NO_PROGRESS, signal);

async function twoChanges() {
  const session = open(repository({ 'a.txt': 'a\n' }));
  const first = await work(session, 'cp a.txt first.txt');
  const second = await work(session, 'echo two > second.txt', { after: [first.id] });
  return { session, first, second };
}

/** Merges it, and expects the patch that was shown to be what the branch gained. */
async function expectToLandAsShown(session, made) {
  const { text } = await diff(session, made.id);
  const before = git(session.root, 'rev-parse', 'main');
  expect(await merge(session, made)).toBe('merged');
  expect(text).toBe(git(session.root, 'diff-tree', '-p', before, 'main'));
}

test('a dependency that changed no file is not said to land with the work', async () => {
  const session = open(repository({ 'a.txt': 'a\n' }));
  const notes = await work(session, 'echo Notes', { kind: 'document' });
  const made = await work(session, 'echo two > second.txt', { after: [notes.id] });
  expect((await changeFor(session, made)).brings).toEqual([]);
  expect(getCard(session.store, cardOf(session, made)).evidence.map(([label]) => label)).not.toContain('Brings');
});

test('shows an unmerged dependency and none of the author’s commits, before the merge and after it', async () => {
  const { session, first, second } = await twoChanges();
  commit(session.root, 'Mine', { 'mine.txt': 'm\n' });
  expect(await changeFor(session, second)).toMatchObject({
    brings: [first.id],
    files: [
      { path: 'first.txt', broughtBy: [first.id] },
      { path: 'second.txt', broughtBy: [] },
    ],
  });
  await expectToLandAsShown(session, second);
  await runTick(session);
  expect(await pathsOf(session, second)).toEqual(['first.txt', 'second.txt']);
});

test('leaves out a dependency that is merged, even once the author has dropped it', async () => {
  const { session, first, second } = await twoChanges();
  await merge(session, first);
  expect(await pathsOf(session, second)).toEqual(['second.txt']);
  git(session.root, 'reset', '--hard', 'main^');
  await expectToLandAsShown(session, second);
  expect(await pathsOf(session, second)).toEqual(['second.txt']);
});

test('of two dependencies on an older base, shows only the one that is not merged', async () => {
  const session = open(repository({ 'a.txt': 'a\n' }));
  const left = await work(session, 'echo l > left.txt');
  const right = await work(session, 'echo r > right.txt');
  commit(session.root, 'Mine', { 'mine.txt': 'm\n' });
  const top = await work(session, 'echo t > top.txt', { after: [left.id, right.id] });
  await merge(session, left);
  expect(await pathsOf(session, top)).toEqual(['right.txt', 'top.txt']);
  await expectToLandAsShown(session, top);
});

test('refuses to merge or publish other work than was shown, and leaves the card open', async () => {
  const { session, first, second } = await twoChanges();
  const [own] = (await changeFor(session, second)).commit.split('+');
  const card = cardOf(session, second);
  await expect(answer(session, card, 'merge', own)).rejects.toThrow(`it would also bring ${first.id}`);
  await expect(mergeShown(session, second, 'abcdef0')).rejects.toThrow('you were shown abcdef0');
  await expect(mergeShown(session, second, '')).rejects.toThrow('A commit is 7 to 64 characters');
  await expect(publishCommission(session, first.id, {}, NO_PROGRESS, signal, own)).rejects.toThrow('you were shown');
  expect(getCard(session.store, card).state).toBe('open');
  expect(git(session.root, 'ls-files')).toBe('a.txt');
});

test('takes the answer if a dependency has only been merged meanwhile', async () => {
  const { session, first, second } = await twoChanges();
  const { commit: shown } = await changeFor(session, second);
  await merge(session, first);
  expect((await mergeShown(session, second, shown)).commission.state).toBe('merged');
});

test('refuses the answer if a dependency has been done again meanwhile, and merged', async () => {
  const { session, first, second } = await twoChanges();
  const { commit: shown } = await changeFor(session, second);
  commit(session.root, 'Mine', { 'a.txt': 'b\n' });
  await answer(session, cardOf(session, first), 'retry');
  await runTick(session);
  expect(await merge(session, first)).toBe('merged');
  await expect(mergeShown(session, second, shown)).rejects.toThrow('has been revised since you were shown it');
});

test('a card counts a renamed file once, as its list of files does', async () => {
  const session = open(repository({ 'old name': '1\n2\n3\n4\n5\n6\n', gone: 'x\n' }));
  const made = await work(session, 'mv "old name" new; echo 7 >> new; rm gone');
  expect(await pathsOf(session, made)).toEqual(['gone', 'new']);
  expect(getCard(session.store, cardOf(session, made)).evidence).toContainEqual([
    'Change',
    '2 files, +1 −1: gone and new',
  ]);
});
