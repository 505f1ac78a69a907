import { expect, test } from 'vitest';
import { DAY } from '../../core/time/duration.js';
import { findOwnWork } from '../../detectors/find-at-risk.js';
import { projectNews } from '../../reports/sections/project.js';
import { openCards } from '../../store/cards.js';
import { git, write } from '../support/files.js';
import { findingsAfterSweep } from '../support/findings.js';
import { commitAt, gitAt, newsOfNight, oldRepository, textsOf } from '../support/history.js';
import { answer } from '../support/rulings.js';
import { open } from '../support/session.js';

const NOW = Date.parse('2026-01-07T12:00Z');
const OLD = '2025-12-01T12:00Z';
const risksIn = async (root) => (await findOwnWork(root, NOW)).atRisk.map((risk) => `${risk.class} ${risk.name}`);

function branch(root, name, at = OLD, author = undefined) {
  git(root, 'switch', '-c', name, 'main');
  commitAt(root, at, `Start ${name}`, { [`${name}.txt`]: 'one\n' }, author);
  commitAt(root, at, `Finish ${name}`, { [`${name}.txt`]: 'one\ntwo\n' }, author);
  git(root, 'switch', 'main');
}

test('only the author’s own old branch is forgotten', async () => {
  const root = oldRepository();
  branch(root, 'mine');
  branch(root, 'fresh', '2026-01-01');
  branch(root, 'steward/commission-1');
  branch(root, 'release/1.2');
  branch(root, 'theirs', OLD, 'Ada <ada@example.com>');
  expect(await risksIn(root)).toEqual(['forgotten-branch mine']);
});

test.each([
  ['merged', (root) => git(root, 'merge', '--no-ff', 'work')],
  ['picked', (root) => git(root, 'cherry-pick', 'work~1', 'work')],
  [
    'squashed under another subject',
    (root) => {
      git(root, 'merge', '--squash', 'work');
      commitAt(root, OLD, 'All of it');
    },
  ],
  [
    'squashed with changes',
    (root) => commitAt(root, OLD, 'It (#4)\n\n* Start work\n* Finish work', { 'work.txt': '1\n' }),
  ],
])('a branch that was %s has landed, even if its files have changed since', async (_, land) => {
  const root = oldRepository();
  branch(root, 'work');
  commitAt(root, OLD, 'Something else', { other: '' });
  land(root);
  commitAt(root, OLD, 'Rewrite it', { 'work.txt': 'three\n' });
  expect(await risksIn(root)).toEqual([]);
});

test('a branch that landed only in part is forgotten', async () => {
  const root = oldRepository();
  branch(root, 'work');
  commitAt(root, OLD, 'Something else', { other: '' });
  git(root, 'cherry-pick', 'work~1');
  expect(await risksIn(root)).toEqual(['forgotten-branch work']);
});

test('commits are unpushed only after a week, and only where there is a remote', async () => {
  const root = oldRepository();
  commitAt(root, OLD, 'Old');
  commitAt(root, '2026-01-05', 'New');
  expect(await risksIn(root)).toEqual([]);
  git(root, 'update-ref', 'refs/remotes/origin/main', 'main~1');
  expect(await risksIn(root)).toEqual([]);
  git(root, 'update-ref', 'refs/remotes/origin/main', 'main~2');
  expect(await risksIn(root)).toEqual(['unpushed main']);
});

test('work at risk is told once, one piece by name, and can be dismissed', async () => {
  const root = oldRepository({ a: '' });
  branch(root, 'parser');
  write(root, { a: 'changed' });
  gitAt(root, '2025-11-01', 'stash');
  const session = open(root, { timezone: 'UTC' });
  expect(textsOf(await newsOfNight(session, projectNews))).toEqual([
    'The branch parser: it has two commits of yours that never landed, ending with “Finish parser” on 1 December 2025. One other branch or stash could be forgotten too.',
  ]);
  session.clock.advance(DAY);
  expect(await newsOfNight(session, projectNews)).toEqual([]);
  answer(session, openCards(session.store)[0].id, 'dismiss');
  await findingsAfterSweep(session, 'leftovers', 60);
  expect(openCards(session.store)).toEqual([]);
});
