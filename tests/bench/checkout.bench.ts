import { join } from 'node:path';
import { expect, test } from 'vitest';
import { folder, git, repository } from '../support/files.js';
import { work } from '../support/git-work.js';
import { quantile, timeOf } from '../support/measure.js';
import { open } from '../support/session.js';

const FILES = 20_000;
const ROUNDS = 5;

const sourceFile = (n) => [
  `src/p${Math.floor(n / 1000)}/m${Math.floor(n / 50)}/f${n}.js`,
  `export const v${n} = ${n};\n`.repeat(30),
];

test('one small change in 20,000 files, against git worktree add', async () => {
  const root = repository(Object.fromEntries(Array.from({ length: FILES }, (_, n) => sourceFile(n))));
  git(root, 'repack', '-a', '-d');
  const plain = open(root);
  const withSetup = open(root, { checkout: { setup: 'true' } });
  let changes = 0;
  const change = (session) =>
    timeOf(async () => {
      const [path] = sourceFile(997 * changes++);
      const checks = [`test -s ${path}`];
      expect(await work(session, `echo // >> ${path}`, { checks })).toMatchObject({ state: 'passed', changed: [path] });
    });

  const cold = await change(plain);
  const baselines = [];
  const warm = [];
  for (let round = 0; round < ROUNDS; round += 1) {
    // The worktrees stay until the end, because ext4 is slower to make files just after many were removed.
    baselines.push(await timeOf(() => git(root, 'worktree', 'add', '--detach', join(folder(), 'tree'))));
    warm.push(await change(plain));
  }
  const setUp = await change(withSetup);

  const baseline = quantile(baselines, 0.5);
  const times = (ms) => `${Math.round(ms)} ms, ${(ms / baseline).toFixed(1)} times`;
  console.log(`git worktree add: ${Math.round(baseline)} ms`);
  console.log(
    `The first commission: ${times(cold)}; once warm: ${times(quantile(warm, 0.5))}; with a set-up: ${times(setUp)}`,
  );
  expect(quantile(warm, 0.5) / baseline).toBeLessThanOrEqual(1.5);
});
