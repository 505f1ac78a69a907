import { expect, test } from 'vitest';
import { hasLanded } from '../../core/git/landed.js';
import { reviseCommission } from '../../decisions/revise.js';
import { observeBranches } from '../../orchestrator/merge/observe.js';
import { recordLanded } from '../../orchestrator/merge/record-landed.js';
import { findExpired, removeExpired } from '../../orchestrator/night/retention.js';
import { openCards } from '../../store/cards.js';
import { listChanges } from '../../store/changes.js';
import { getCommission } from '../../store/commissions.js';
import { getItem } from '../../store/items.js';
import { mergesOf } from '../../store/merges.js';
import { commit, git, repository } from '../support/files.js';
import { merge, sh, work } from '../support/git-work.js';
import { open, outcomeOf, runNight, runSweep } from '../support/session.js';

const LINES = '1\n2\n3\n4\n5\n6\n7\n8\n9\n';
const DAY = 86_400_000;
const HELPERS = `
  export GIT_AUTHOR_NAME=A GIT_AUTHOR_EMAIL=a@example.com GIT_COMMITTER_NAME=A GIT_COMMITTER_EMAIL=a@example.com
  save() { git add -A; git commit -qm "\${1:-Edit}"; }
  edit() { sed -i "$1" "\${2:-list}"; save; }
  pick() { git cherry-pick "\${1:-work}"; }
  undo() { git revert --no-edit "\${1:-HEAD}"; }
`;
const run = (root, script) => sh(root, `${HELPERS}\n${script}`);

const ONE = 'edit s/5/five/';
const TWO = 'edit s/2/two/; edit s/8/eight/';
const BINARY = "printf 'a\\0b' > image; save";

test.each([
  ['picked, with its line changed again', true, ONE, 'pick; edit s/five/V/'],
  ['picked after the line next to it changed', true, ONE, 'edit s/4/four/; edit s/5/five/; edit s/five/V/'],
  ['squashed with a change to the next line', true, ONE, "edit 's/5/five/; s/6/six/'"],
  ['squashed with another addition in the same place', true, "edit '1a mine'", "edit '1a theirs\\nmine'"],
  ['a deletion next to a changed line', true, 'edit /5/d', 'edit s/4/four/; edit /5/d'],
  ['two commits, squashed and then rewritten', true, TWO, 'git merge --squash work; save; echo x > list; save'],
  ['two commits, picked with another between', true, TWO, 'pick work~; edit s/5/five/; pick'],
  ['picked onto a renamed file', true, ONE, 'git mv list moved; save; pick'],
  ['a new file, renamed since', true, 'seq 20 40 > new; save', 'pick; git mv new newer; save; edit s/1/one/'],
  ['a rename, of a file that had changed', true, 'git mv list moved; save', 'edit s/1/one/; pick'],
  ['a binary file, replaced since', true, BINARY, "pick; printf 'c\\0d' > image; save"],
  ['a change of mode', true, 'chmod +x list; save', 'edit s/1/one/; pick'],
  ['a file with an unusual name', true, "echo 1 > 'a\"\tb*'; save", 'pick; edit s/1/one/'],
  ['reverted, and brought back', true, ONE, 'pick; undo; undo'],
  [
    'picked on a side branch and changed there',
    true,
    ONE,
    'git switch -c side; pick; edit s/five/V/; git switch main; edit s/1/one/; git merge side',
  ],
  ['picked and reverted', false, ONE, 'pick; undo'],
  ['picked, reverted, and its line changed again', false, ONE, 'pick; undo; edit s/5/V/'],
  ['reverted beside a changed line', false, ONE, 'pick; edit s/4/four/; edit s/five/5/'],
  ['merged and reverted', false, ONE, 'git merge work; git revert --no-edit -m1 HEAD'],
  ['a new file, reverted', false, BINARY, 'pick; undo'],
  ['merged with its change thrown away', false, ONE, 'git merge -s ours work'],
  ['half picked', false, TWO, 'pick work~'],
  ['its content without its mode', false, `chmod +x list; ${ONE}`, ONE],
  ['another binary file of the same name', false, BINARY, "printf 'a\\0c' > image; save"],
  ['the same subject with other content', false, ONE, 'edit s/5/V/'],
  ['the same patch in another file', false, ONE, 'edit s/5/five/ twin; edit s/1/one/'],
  ['the same line in another place', false, "edit '2a return'", "edit '3a return'"],
  ['the same but for indentation', false, "edit 's/5/  five/'", ONE],
  ['the same but for its last line break', false, 'printf x > new; save', 'echo x > new; save'],
  [
    'the same but for a byte that is not UTF-8',
    false,
    "printf '\\351\\n' > new; save",
    "printf '\\350\\n' > new; save",
  ],
  ['a deleted line that was only changed', false, 'edit /5/d', ONE],
  ['a deleted file that was only moved', false, 'git rm list; save', 'git mv list moved; save'],
  ['picked on another branch', false, ONE, 'git switch -c side; pick; git switch main; edit s/1/one/'],
])('work that is %s has landed: %s', async (_, expected, change, onMain) => {
  const root = repository({ list: LINES, twin: LINES });
  const from = git(root, 'rev-parse', 'HEAD');
  run(root, `git switch -c work; ${change}; git switch main; echo 1 > other; save; ${onMain}`);
  const [to, tip] = git(root, 'rev-parse', 'work', 'main').split('\n');
  expect(await hasLanded(root, { from, to }, tip)).toBe(expected);
});

test('a revert has not landed because an older branch, which never had the change, was merged', async () => {
  const root = repository({ list: LINES });
  run(
    root,
    `git branch old; ${ONE}; git switch -c work; undo; git switch old; edit s/1/one/; git switch main; git merge old`,
  );
  const [from, to, tip] = git(root, 'rev-parse', 'work~', 'work', 'main').split('\n');
  expect(await hasLanded(root, { from, to }, tip)).toBe(false);
});

test('an added function has landed, although git shows it elsewhere once the file is indented again', async () => {
  const block = (name) => `test('${name}', () => {\n  run('${name}');\n  end();\n});\n`;
  const root = repository({ list: `${block('a')}\n${block('b')}` });
  const from = git(root, 'rev-parse', 'HEAD');
  commit(root, 'Add', { list: ['a', 'b', 'c'].map(block).join('\n') });
  const to = git(root, 'rev-parse', 'HEAD');
  run(root, "edit 's/^  /\\t/'");
  expect(await hasLanded(root, { from, to }, git(root, 'rev-parse', 'HEAD'))).toBe(true);
});

async function waiting(command = 'sed -i s/5/five/ list') {
  const session = open(repository({ list: LINES }));
  const change = await work(session, command);
  const stateAfter = async (script, id = change.id) => {
    run(session.root, `work=${change.branch}; ${script}`);
    await observeBranches(session.store, session.root);
    return getCommission(session.store, id).state;
  };
  return { session, ...session, ...change, stateAfter };
}

/** Runs a script on a branch that then becomes the fetched upstream of main. */
const onUpstream = (script) => `git remote add origin .git/none; git switch -c up; ${script}
  git update-ref refs/remotes/origin/main up; git switch main; git branch -D up`;

test('work that is squashed on the upstream alone is merged, checked back there, and built on', async () => {
  const { session, store, root, id, stateAfter } = await waiting();
  const squash = 'git merge --squash $work; save Theirs; edit s/five/V/; git branch -D $work';
  expect(await stateAfter(onUpstream(squash))).toBe('merged');
  expect(mergesOf(store, id)).toMatchObject([{ branch: 'origin/main' }]);
  expect(getItem(store, getCommission(store, id).item).state).toBe('done');
  expect(openCards(store)).toEqual([]);
  expect(git(root, 'show', 'main:list')).toBe(LINES.trim());

  expect((await work(session, 'grep V list > next', { after: [id] })).state).toBe('passed');
  session.clock.advance(8 * DAY);
  await runSweep(session, 'checkbacks');
  const [{ checkbacks }] = listChanges(store).filter(({ subject }) => subject.kind === 'merge');
  expect(checkbacks[0]).toMatchObject({ result: 'holds', method: expect.stringContaining('still on origin/main') });
});

test('work that a forge merged and git has not fetched stops its revision, and is still built on', async () => {
  const { session, store, id } = await waiting();
  reviseCommission(store, id, { note: null, run: 'touch more' });
  const landing = {
    commission: id,
    attempt: `${id}.1`,
    branch: 'origin/main',
    commit: 'a'.repeat(40),
    how: 'it says so',
  };
  expect(recordLanded(store, landing)).toBe(true);
  expect((await work(session, 'grep five list > next', { after: [id] })).state).toBe('passed');
  expect(outcomeOf(session, id)).toMatchObject({ state: 'merged', attempt: { number: 1 } });
});

test('the earlier work of a revised commission is seen to land, and the revision keeps its branch', async () => {
  const { session, store, root, id, branch, stateAfter } = await waiting();
  const earlier = git(root, 'rev-parse', branch);
  reviseCommission(store, id, { note: null, run: 'touch more' });
  await work(session, 'touch unrelated');
  expect(await stateAfter(`echo 1 > other; save; pick ${earlier}`)).toBe('merged');
  expect(mergesOf(store, id)).toMatchObject([{ attempt: `${id}.1` }]);
  expect((await runNight(session)).report.markdown).toMatch(/A later version of .* was not merged, and is on steward/);
  session.clock.advance(400 * DAY);
  expect((await findExpired(store, session.config)).branches).toEqual([]);
});

test.each([
  ['added to it and squashed it', 'merged', 'edit s/five/V/; git switch main; git merge --squash $work; save'],
  [
    'amended it and merged it',
    'merged',
    'sed -i s/five/V/ list; git commit -a --amend --no-edit; git switch main; git merge $work',
  ],
  ['reset its branch to their own work', 'passed', 'git switch main; edit s/5/V/; git branch -f $work'],
  ['written only its trailers', 'passed', 'git switch main; sed -i s/5/V/ list; git commit -a -C $work'],
])('when the author has %s, work is %s', async (_, state, script) => {
  const { stateAfter } = await waiting();
  expect(await stateAfter(`git switch $work; ${script}`)).toBe(state);
});

test('work that was merged and reverted keeps its card, and a tap does not call it merged', async () => {
  const { session, id, stateAfter } = await waiting();
  expect(await stateAfter('git merge $work; undo')).toBe('passed');
  expect(await merge(session, { id })).toBe('main has its commit, and has since reverted it');
});

test('work that takes a file out of earlier work has not landed with that work', async () => {
  const { session, id, stateAfter } = await waiting('echo 1 > old; echo 2 > new');
  const second = await work(session, 'rm old', { after: [id] });
  expect(await stateAfter('git merge --squash $work; save', second.id)).toBe('passed');
  expect(getCommission(session.store, id).state).toBe('merged');
});

test('the branch of squashed work expires, and its commit is kept', async () => {
  const { store, root, config, clock, id, branch, stateAfter } = await waiting();
  const commit = git(root, 'rev-parse', branch);
  await stateAfter(onUpstream('git merge --squash $work; save Theirs'));
  clock.advance(400 * DAY);
  expect((await removeExpired(store, config)).branches).toEqual([branch]);
  expect(git(root, 'rev-parse', `refs/steward/attempts/${id}.1`)).toBe(commit);
});
