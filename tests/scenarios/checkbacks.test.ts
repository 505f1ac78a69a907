import { rmSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { DAY } from '../../core/time/duration.js';
import { listChanges } from '../../store/changes.js';
import { cli } from '../support/cli.js';
import { folder, git, repository, write } from '../support/files.js';
import { findingsAfterSweep } from '../support/findings.js';
import { addAuthorRuling, answer, clause, ratifyClauses } from '../support/rulings.js';
import { commission, open, runNight, runTick } from '../support/session.js';
import { settings } from '../support/unattended.js';

test('a change is checked back at 3 and 14 days with a method and a limit, and drift is a finding until it is fixed', async () => {
  const root = folder({ ...settings(), flag: '' });
  const { json, run } = cli(root);
  const onDay = (day, ...args) => json('--now', `2026-01-${day}T12:00:00Z`, ...args);
  await json(
    '--now',
    '2026-01-01T11:00:00Z',
    'change',
    'add',
    'Raised the flag',
    '--intent',
    'It stays up',
    '--check',
    'test -f flag',
  );
  await json('--now', '2026-01-01T11:00:00Z', 'change', 'add', 'Tidied', '--intent', 'Calm');
  const results = async () =>
    (await json('change', 'list')).map(({ checkbacks }) => checkbacks.map(({ result }) => result));

  await onDay('03', 'sweep');
  expect(await results()).toEqual([
    [null, null],
    [null, null],
  ]);
  await onDay('04', 'sweep');
  rmSync(join(root, 'flag'));
  await onDay('15', 'night');
  expect(await results()).toEqual([
    ['holds', 'drifted'],
    ['unknown', 'unknown'],
  ]);
  expect((await json('change', 'list'))[0].checkbacks[1]).toMatchObject({
    method: expect.stringContaining('status 1'),
    limit: expect.stringContaining('only what'),
  });
  expect(await json('finding', 'list')).toMatchObject([{ detector: 'checkbacks', class: 'drifted' }]);
  expect((await run('report', 'show')).stdout).toMatch(/Intentions and outcomes.*It stays up.*it has drifted/s);

  write(root, { flag: '' });
  await onDay('16', 'sweep');
  expect(await json('finding', 'list')).toEqual([]);
  expect((await results())[0]).toEqual(['holds', 'drifted']);
});

test('merges, rulings, ratifications and configuration edits are recorded as changes automatically', async () => {
  const session = open(repository({ a: '1\n' }));
  const { store, root } = session;
  commission(session, 'echo 2 > a', { checks: ['true'] });
  await runNight(session);
  answer(session, 'card-1', 'merge');
  await runTick(session);
  addAuthorRuling(session, 'No threes', { probe: { forbid: { pattern: '3', globs: ['**'] }, check: null } });
  ratifyClauses(session, clause('Offline', 'deny: [network]'));
  const { retention } = session.config;
  session.config.retention = DAY;
  await findingsAfterSweep(session);
  const results = () =>
    listChanges(store).map(({ subject, checkbacks }) => `${subject.kind} ${checkbacks.at(-1)?.result}`);

  await findingsAfterSweep(session, 'checkbacks', 3);
  expect(results()).toEqual(['merge holds', 'ruling holds', 'ratification holds', 'configuration holds']);
  git(root, 'revert', '--no-edit', 'HEAD');
  write(root, { b: '3\n', 'constitution.md': '' });
  session.config.retention = retention;
  expect(await findingsAfterSweep(session, 'checkbacks', 11)).toHaveLength(4);
  expect(results().slice(0, 4)).toEqual([
    'merge drifted',
    'ruling drifted',
    'ratification drifted',
    'configuration drifted',
  ]);
});
