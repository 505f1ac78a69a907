import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { STARTER_CONSTITUTION } from '../../constitution/starter.js';
import { cli } from '../support/cli.js';
import { folder, repository, write } from '../support/files.js';
import { clause } from '../support/rulings.js';

const OFFLINE = clause('Work offline', 'deny: [network]');

test('an edited or deleted clause stays in force as ratified, and status says that an amendment is waiting', async () => {
  const root = repository();
  const { json, run } = cli(root);
  const network = async () => (await json('constitution', 'check', 'network')).decision;
  await json('init');
  expect((await run('status')).stdout).not.toContain('amendment');

  write(root, { 'constitution.md': STARTER_CONSTITUTION + OFFLINE });
  expect(await network()).toBe('ask');
  await json('constitution', 'ratify', 'Work offline');
  expect(await json('constitution', 'check', 'network')).toMatchObject({ decision: 'deny', clause: 'work-offline' });

  for (const [text, after] of [
    [STARTER_CONSTITUTION + OFFLINE.replace('deny', 'allow'), 'allow'],
    [STARTER_CONSTITUTION, 'ask'],
  ]) {
    const before = await network();
    write(root, { 'constitution.md': text });
    expect(await network()).toBe(before);
    expect((await run('status')).stdout).toContain('An amendment is waiting to be ratified: “Work offline”');
    expect(await json('constitution', 'ratify', 'work-offline')).toEqual({ ratified: ['work-offline'], waiting: [] });
    expect(await network()).toBe(after);
  }
});

test('the limits hold with no file, with an empty one, and with one that cannot be read', async () => {
  for (const files of [{}, { 'constitution.md': '' }, { 'constitution.md': Buffer.from([0xff, 0xfe, 0x23, 0]) }]) {
    const root = folder(files);
    await cli(root).run('constitution', 'ratify', '--all');
    expect(await cli(root).json('constitution', 'check', 'send')).toMatchObject({ decision: 'deny' });
    expect(existsSync(join(root, '.steward'))).toBe(false);
  }
});

test('ratifying by hash is refused once the wording has changed, and one invalid clause stops the whole batch', async () => {
  const root = folder({ 'constitution.md': OFFLINE });
  const { json, run } = cli(root);
  const [{ written }] = await json('constitution', 'show');
  write(root, { 'constitution.md': OFFLINE.replace('deny', 'allow') + clause('Typo', 'allow: [nets]') });
  expect((await run('constitution', 'ratify', `work-offline@${written.hash}`)).exit).toBe(3);
  expect(await run('constitution', 'ratify', '--all')).toMatchObject({
    exit: 2,
    stderr: expect.stringContaining('"nets"'),
  });
  expect((await json('constitution', 'check', 'network')).decision).toBe('ask');
});

test('interactive ratify accepts only the clauses that get a yes, and end of input is not a yes', async () => {
  const root = folder({
    'constitution.md': ['A', 'B', 'C', 'D'].map((title) => clause(title, 'allow: [network]')).join(''),
  });
  const ratifying = cli(root).start('--json', 'constitution', 'ratify');
  ratifying.child.stdin.end('no\nYes\n\n');
  expect(JSON.parse((await ratifying.ended).stdout)).toEqual({ ratified: ['b'], waiting: ['a', 'c', 'd'] });
});

test('work that a clause denies is refused when it is added, and an unknown effect is refused', async () => {
  const { run, json } = cli(repository());
  const added = await run('commission', 'add', 'Mail it', '--run', 'true', '--effect', 'send');
  expect(added).toMatchObject({ exit: 3, stderr: expect.stringContaining('"send-nothing-in-my-name" denies send') });
  expect(await json('item', 'list')).toEqual([]);
  expect(await run('constitution', 'check', 'teleport')).toMatchObject({
    exit: 3,
    stdout: expect.stringContaining('deny'),
  });
});
