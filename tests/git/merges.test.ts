import { describe, expect, test } from 'vitest';
import { observeBranches } from '../../orchestrator/merge/observe.js';
import { commit, git, read, repository } from '../support/files.js';
import { inHome, merge, work } from '../support/git-work.js';
import { needs } from '../support/programs.js';
import { open, outcomeOf } from '../support/session.js';

const LINES = '1\n2\n3\n4\n5\n6\n7\n8\n9\n';

/** Merges work that changed the last line of `list`, after the author has given that file new text. */
async function mergeBothChanged(attribute, driver, authorsText) {
  const script = '#!/bin/sh\necho merging; sort -u "$1" "$2" -o "$1"; test ! -e ~/diary\n';
  const root = repository({ list: LINES, '.gitattributes': `list ${attribute}\n`, 'tools/merge': script });
  if (driver) git(root, 'config', 'merge.mine.driver', driver);
  const session = open(root);
  const result = await work(session, 'sed -i s/9/b/ list');
  commit(root, 'Mine', { list: authorsText });
  return { root, merged: await merge(session, result) };
}

test('merge=union is followed', async () => {
  const { root } = await mergeBothChanged('merge=union', null, LINES.replace('9', 'a'));
  expect(read(root, 'list')).toBe(LINES.replace('9', 'a\nb'));
});

test('a file that is marked -merge is not merged by lines', async () => {
  const { merged } = await mergeBothChanged('-merge', null, LINES.replace('1', 'a'));
  expect(merged).toBe('it conflicts with main, in list');
});

describe('the author’s merge driver', () => {
  needs('bwrap');

  test('decides, in the sandbox, even where a merge by lines would work', async () => {
    inHome({ diary: '' });
    const { root, merged } = await mergeBothChanged('merge=mine', 'tools/merge %A %B', LINES.replace('1', 'a'));
    expect(merged).toBe('merged');
    expect(read(root, 'list')).toBe(`${LINES}a\nb\n`);
  });

  test('can report a conflict', async () => {
    const { merged } = await mergeBothChanged('merge=mine', 'exit 1', LINES.replace('1', 'a'));
    expect(merged).toBe('it conflicts with main, in list');
  });
});

const squash = (root, branch) => {
  git(root, 'merge', '--squash', branch);
  commit(root, 'Squashed', { extra: '1\n' });
};

test.each([
  ['squashed it, with an edit of their own', 'merged', squash],
  ['cherry-picked it', 'merged', (root, branch) => git(root, 'cherry-pick', branch)],
  [
    'cherry-picked it and edited the same line again',
    'merged',
    (root, branch) => {
      git(root, 'cherry-pick', branch);
      commit(root, 'Again', { list: LINES.replace('9', 'c') });
    },
  ],
  ['took only part of it', 'passed', (root) => commit(root, 'Part', { list: LINES.replace('9', 'b') })],
  ['changed its files in another way', 'passed', (root) => commit(root, 'Other', { list: `0\n${LINES}`, new: '1\n' })],
])('when the author has %s, work is %s', async (_, state, byHand) => {
  const session = open(repository({ list: LINES }));
  const { id, branch } = await work(session, 'sed -i s/9/b/ list; echo 1 > new');
  commit(session.root, 'Move on', { other: '1\n' });
  byHand(session.root, branch);
  await observeBranches(session.store, session.root);
  expect(outcomeOf(session, id).state).toBe(state);
});

test('a squash also merges the work that it was built on', async () => {
  const session = open(repository({ list: LINES }));
  const first = await work(session, 'sed -i s/9/b/ list');
  const second = await work(session, 'sed -i s/b/c/ list', { after: [first.id] });
  squash(session.root, second.branch);
  await observeBranches(session.store, session.root);
  expect(outcomeOf(session, first.id).state).toBe('merged');
  expect(outcomeOf(session, second.id).state).toBe('merged');
});
