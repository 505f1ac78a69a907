import { readdirSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { cli } from '../support/cli.js';
import { folder, repository } from '../support/files.js';
import { needs } from '../support/programs.js';

test('simultaneous answers to one card make one ruling, and the others are refused', async () => {
  const { json, run } = cli(folder());
  const choices = ['red', 'green', 'blue', 'black'];
  const { id } = await json('card', 'ask', 'Which colour?', ...choices.flatMap((choice) => ['--option', choice]));
  const results = await Promise.all(choices.map((choice) => run('card', 'answer', id, choice)));
  const [ruling, ...others] = await json('ruling', 'list', '--all');
  expect(results.map(({ exit }) => exit).sort()).toEqual([0, 3, 3, 3]);
  expect(others).toEqual([]);
  for (const { stderr } of results.filter(({ exit }) => exit === 3))
    expect(stderr).toContain(`was already answered "${ruling.choice}", in ruling-1`);
  expect(ruling).toMatchObject({ by: 'author', channel: 'cli', state: 'in-force' });
});

test('a question that has been ruled on exits 3 with the ruling, unless it says what has changed', async () => {
  const { json, run } = cli(folder());
  await json('item', 'add', 'Cache');
  await json('card', 'ask', 'Which store?', '--item', '1', '--topic', 'Cache store');
  await json('card', 'answer', '1', 'Redis, for now');
  const again = ['card', 'ask', 'Memcached, perhaps?', '--item', 'item-1', '--topic', 'cache_store'];
  const { exit, stdout } = await run('--json', ...again);
  expect(exit).toBe(3);
  expect(JSON.parse(stdout).error).toMatchObject({
    code: 'already-ruled',
    ruling: { id: 'ruling-1', choice: 'Redis, for now' },
  });
  expect((await run(...again, '--reopens', 'ruling-1')).exit).toBe(2);
  expect(await json(...again, '--reopens', '1', '--because', 'Redis is going')).toMatchObject({
    id: 'card-2',
    related: ['ruling-1'],
  });
});

test('a probe lists every place that breaks its ruling, and a probe that examined nothing does not pass', async () => {
  const files = {
    'a.ts': 'var a\n',
    'src/b.ts': 'let b\r\nvar c\r\n',
    'c.md': 'var d\n',
    '.gitignore': 'out\n',
    'out/d.ts': 'var e\n',
    long: `${'a'.repeat(60)}!`,
  };
  const { json, run } = cli(repository(files));
  await json('ruling', 'add', 'No var', '--forbid', '^var\\b', '--in', '*.ts');
  await json('ruling', 'add', 'No Go', '--forbid', 'go', '--in', '*.go');
  await json('ruling', 'add', 'Keep c', '--check', 'test -f c.md');
  await json('ruling', 'add', 'Slow', '--forbid', '^(a+)+$');
  const { exit, stdout } = await run('--json', 'ruling', 'check');
  expect(exit).toBe(1);
  expect(JSON.parse(stdout)).toMatchObject([
    { result: 'fail', places: [{ where: 'a.ts:1' }, { where: 'src/b.ts:2' }] },
    { result: 'unavailable' },
    { result: 'pass' },
    { result: 'unavailable' },
  ]);
  for (const pattern of ['(', 'x*']) expect((await run('ruling', 'add', 'Bad', '--forbid', pattern)).exit).toBe(2);
});

describe('in a terminal', () => {
  needs('script');

  function inTerminal(root, ...args) {
    const wrapper = ['sh', '-c', 'exec script -qec "stty cols 100 rows 40; $0 $*" /dev/null'];
    const { child, seen, ended } = cli(root, { TERM: 'xterm' }, wrapper).start(...args);
    const type = async (prompt, keys) => {
      await expect.poll(() => seen.stdout).toMatch(prompt);
      seen.stdout = '';
      child.stdin.write(keys);
    };
    return { type, ended };
  }

  describe.each([
    ['Ctrl-C', '\x03'],
    ['Ctrl-D', '\x04'],
  ])('%s', (_, key) => {
    test('quits card review with no error', async () => {
      const root = folder();
      await cli(root).json('card', 'ask', 'What name?');
      const { type, ended } = inTerminal(root, 'card', 'review');
      await type(/What name.*Quit/s, key);
      const { exit, stdout } = await ended;
      expect(exit).toBe(0);
      expect(stdout).not.toContain('steward:');
      expect(stdout).toMatch('You answered no cards');
    });

    test('ends init, which says that it wrote nothing', async () => {
      const root = folder();
      const { type, ended } = inTerminal(root, 'init');
      await type(/Add a seat/, key);
      const { exit, stdout } = await ended;
      expect(exit).toBe(4);
      expect(readdirSync(root)).toEqual([]);
      expect(stdout).toMatch('\nsteward: Stopped. Nothing was written.');
    });
  });

  test('card review accepts a number or free text, can skip a card, and grants nothing on a stray Enter', async () => {
    const root = repository();
    const { json } = cli(root);
    await json('commission', 'add', 'Fetch', '--run', 'true', '--effect', 'network');
    await json('card', 'ask', 'Which colour?', '--option', 'red', '--option', 'green');
    await json('card', 'ask', 'What name?');

    const { type, ended } = inTerminal(root, 'card', 'review');
    await type(/May “Fetch” use the network.*Quit/s, '\r');
    await type(/Which colour.*Quit/s, '2');
    await type(/❯ 2/, '\r');
    await type(/What name.*Quit/s, '2');
    await type(/❯ 2/, '\r');
    await type(/Your answer/, 'Tally\r');
    expect((await ended).stdout).toContain('You answered two cards. One is still open.');
    expect(await json('ruling', 'list')).toMatchObject([{ choice: 'green', channel: 'review' }, { choice: 'Tally' }]);
  });
});
