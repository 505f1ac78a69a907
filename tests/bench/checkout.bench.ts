import { rmSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { folder, git, repository } from '../support/files.js';
import { work } from '../support/git-work.js';
import { quantile, timeOf } from '../support/measure.js';
import { open } from '../support/session.js';

const FILES = 20_000;
const ROUNDS = 3;

const sourceFile = (n) => [
  `src/p${Math.floor(n / 1000)}/m${Math.floor(n / 50)}/f${n}.js`,
  `export const v${n} = ${n};\n`.repeat(30),
];

test('one small change in 20,000 files, against git worktree add', async () => {
  const root = repository(Object.fromEntries(Array.from({ length: FILES }, (_, n) => sourceFile(n))));
  git(root, 'repack', '-a', '-d');
  const session = open(root);
  const worktrees = folder();
  let changes = 0;
  /** By default the check is new, so that it must run on the base as well as on the candidate. */
  const change = ({ check, setup } = {}) =>
    timeOf(async () => {
      const [path] = sourceFile(997 * changes++);
      const config = { ...session.config, checkout: { ...session.config.checkout, ...(setup && { setup }) } };
      const result = await work({ ...session, config }, `echo // >> ${path}`, { checks: [check ?? `test -s ${path}`] });
      expect(result).toMatchObject({ state: 'passed', changed: [path] });
    });

  const first = await change({ check: 'true' });
  const rounds = [];
  for (let round = 0; round < ROUNDS; round += 1) {
    rounds.push({
      baseline: await timeOf(() => git(root, 'worktree', 'add', '--detach', join(worktrees, `${round}`))),
      warm: await change(),
      sameCheck: await change({ check: 'true' }),
    });
  }
  const withSetup = await change({ setup: 'true' });
  // They stay until now, because ext4 is slower to make files just after many were removed.
  for (const path of [worktrees, join(root, 'src')]) rmSync(path, { recursive: true });

  const median = (name) =>
    quantile(
      rounds.map((round) => round[name]),
      0.5,
    );
  const times = (ms) => `${Math.round(ms)} ms, ${(ms / median('baseline')).toFixed(1)} times`;
  console.log(`git worktree add: ${Math.round(median('baseline'))} ms. The first commission: ${times(first)}`);
  console.log(
    `Once warm: ${times(median('warm'))}. With a check that has run on the base: ${times(median('sameCheck'))}`,
  );
  console.log(`With a set-up: ${times(withSetup)}`);
  expect(median('warm') / median('baseline')).toBeLessThanOrEqual(1.5);
});
