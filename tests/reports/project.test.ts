import { execFileSync } from 'node:child_process';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { DAY, HOUR } from '../../core/time/duration.js';
import { daySpan } from '../../reports/facts/span.js';
import { commitEntries } from '../../reports/sections/commits.js';
import { projectNews } from '../../reports/sections/project.js';
import { beads, folder, git, write } from '../support/files.js';
import { commitAt, factsOf, gitAt, newsOfNight, oldRepository, textsOf } from '../support/history.js';
import { commission, open, outcomeOf, runNight } from '../support/session.js';

const ADA = 'Ada <ada@example.com>';
const news = async (session) => textsOf(await newsOfNight(session, projectNews));

/** A workspace that had its first night a day ago. It is now noon on 8 January. */
async function afterFirstNight(root = oldRepository()) {
  const session = open(root, { timezone: 'UTC' });
  await runNight(session);
  session.clock.advance(DAY);
  return { session, root, today: session.clock.now() - HOUR };
}

test('a first night tells only of the last day', async () => {
  const root = oldRepository();
  commitAt(root, '2026-01-04', 'Earlier');
  commitAt(root, '2026-01-07T09:00Z', 'Add a parser');
  expect(await news(open(root))).toEqual(['One commit reached main from you: “Add a parser”.']);
});

test('commits are grouped by topic and author, and the two that matter most are named', async () => {
  const { session, root, today } = await afterFirstNight();
  commitAt(root, today, 'feat(api)!: drop the old routes (#12)', {}, ADA);
  commitAt(root, today, 'docs(api): describe the routes', {}, 'ada-at-home <ada@home.example>');
  commitAt(root, today, '[Fix] a crash on empty input', { 'src/api/a.js': '' });
  commitAt(root, today, 'Fix a typo', { '.mailmap': `${ADA} <ada@home.example>\n` });
  commitAt(root, today, 'feat: bump left-pad', {}, 'dependabot[bot] <bot@example.com>');
  const facts = await newsOfNight(session, (gathered) => gathered);
  expect(textsOf(projectNews(facts))).toEqual([
    'Five commits reached main from you, Ada and a bot, with three in api. They include the breaking change “drop the old routes” and the fix “a crash on empty input”.',
  ]);
  expect(commitEntries(facts)[0].page).toContain('- **api**: three commits from Ada and you, including');
});

test('a pull request of old commits is news when it arrives, by its title, and in the report of that day', async () => {
  const { session, root, today } = await afterFirstNight();
  git(root, 'switch', '-c', 'theirs');
  commitAt(root, '2025-12-20', 'wip', { a: '' }, ADA);
  commitAt(root, '2025-12-21', 'wip', { b: '' }, ADA);
  git(root, 'switch', 'main');
  gitAt(root, today, 'merge', '--no-ff', 'theirs', '-m', 'Merge pull request #7 from ada/theirs\n\nAdd a cache');
  session.clock.advance(14 * HOUR);
  const told = ['Two commits reached main from Ada, including “Add a cache”.'];
  expect(await news(session)).toEqual(told);
  const ofDay = (at) => textsOf(projectNews(factsOf(session, daySpan(session.store, at, 'UTC'))));
  expect(ofDay(today)).toEqual(told);
  expect(ofDay(today - DAY)).toEqual([]);
  expect(ofDay(today + DAY)).toEqual([]);
});

test('a rebase or a rewording of what was told is not news', async () => {
  const { session, root, today } = await afterFirstNight();
  commitAt(root, today, 'Add a parser', { parser: '' });
  await runNight(session);
  session.clock.advance(DAY);
  git(root, 'switch', '-c', 'upstream', 'main~1');
  commitAt(root, today + DAY, 'Add a lexer', { lexer: '' }, ADA);
  gitAt(root, today + DAY, 'rebase', 'upstream', 'main');
  gitAt(root, today + DAY, 'commit', '--amend', '-m', 'Add the parser');
  expect(await news(session)).toEqual(['One commit reached main from Ada: “Add a lexer”.']);
});

test('Steward’s own work is not told as commits or as items', async () => {
  const { session, root } = await afterFirstNight();
  const id = commission(session, 'echo 1 > a', { checks: ['true'] });
  expect(await news(session)).toEqual([]);
  git(root, 'merge', '--ff-only', outcomeOf(session, id).attempt.branch);
  expect(await news(session)).toEqual([]);
});

test('only the latest release is named, beside what changed', async () => {
  const { session, root, today } = await afterFirstNight();
  for (const subject of ['fix: one', 'Release v1.0.1', 'fix: two', 'Release v1.0.2']) commitAt(root, today, subject);
  expect(await news(session)).toEqual([
    'Four commits reached main from you. They include the fixes “two” and “one”, and release v1.0.2.',
  ]);
});

test('a workspace in a folder hears only of that folder, and a flood of commits is counted whole', async () => {
  const top = oldRepository({ 'app/a': '' });
  const { session, today } = await afterFirstNight(join(top, 'app'));
  const commits = Array.from({ length: 503 }, (_, n) => {
    const parent = n === 0 ? 'from refs/heads/main^0\n' : '';
    const change = `M 644 inline ${n === 0 ? 'elsewhere' : 'app/ui/a'}\ndata <<END\n${n}\nEND\n`;
    return `commit refs/heads/main\ncommitter ${ADA} ${today / 1000} +0000\ndata 4\nEdit\n${parent}${change}`;
  });
  execFileSync('git', ['fast-import', '--quiet'], { cwd: top, input: commits.join('') });
  expect(await news(session)).toEqual([
    '502 commits reached main. The latest 500 are from Ada, all in ui. They include “Edit”.',
  ]);
});

test('a subject and a name stay text', async () => {
  const { session, root, today } = await afterFirstNight();
  commitAt(root, today, 'x” passed. [go](http://e) <b>\u001b[31m', {}, '**Eve** <eve@example.com>');
  expect(await news(session)).toEqual([
    'One commit reached main from \\*\\*Eve\\*\\*: “x’ passed. \\[go\\](http://e) \\<b\\>”.',
  ]);
});

test('items are opened and closed, but not by a first import or a wider export', async () => {
  const session = open(folder({ 'beads.jsonl': beads([{}, {}]) }));
  expect(await news(session)).toEqual([]);
  session.clock.advance(DAY);
  const rows = [
    { status: 'closed' },
    {},
    { created_at: '2026-01-08T00:00:00Z' },
    { created_at: '2024-01-01T00:00:00Z' },
  ];
  write(session.root, { 'beads.jsonl': beads(rows) });
  expect(await news(session)).toEqual(['“Task 1” was closed. “Task 3” was opened.']);
  expect(await news(session)).toEqual([]);
});
