import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { thisProcess } from '../../core/process/identity.js';
import { orderExecutor } from '../../jobs/worker/execute.js';
import { localFolders } from '../../jobs/worker/folders.js';
import { gate } from '../../orchestrator/gates/gate.js';
import { folder, git, read, repository, write } from '../support/files.js';
import { needs } from '../support/programs.js';
import { commission, open, outcomeOf, runNight } from '../support/session.js';
import { look, SECRET, STATE_FILES, stateFilesOf, withRecord } from '../support/state.js';
import { latch } from '../support/unattended.js';

async function runJob({ workspace, clock }, run, grants = {}) {
  const names = { for: 'job', attempt: 'slot-1', title: 'A job', job: 'a', slot: 'slot-1', dueAt: clock.now() };
  const limits = { sandbox: 'auto', timeoutMs: 60_000, gates: [], reads: [], writes: [], env: [], effects: [] };
  const execute = orderExecutor(localFolders(workspace), clock, gate);
  return (await execute({ ...names, ...limits, run, ...grants }, new AbortController().signal)).outcome;
}

describe('in the sandbox', () => {
  needs('bwrap');

  test.each([[[]], [['history.write']]])(
    'a job with the effects %j finds the state of no workspace in the repository',
    async (effects) => {
      const top = repository({ 'sub/a': '', notes: SECRET });
      const tree = join(folder(), 'tree');
      git(top, 'worktree', 'add', '--detach', tree);
      git(top, '-c', 'protocol.file.allow=always', 'submodule', 'add', repository({ a: '' }), 'lib/inner');
      const roots = [top, tree, join(top, 'sub'), join(top, 'lib/inner')];
      for (const root of roots) look(withRecord(root));
      const run = `grep -Rls ${SECRET} . ${top}/.git; echo x > ${top}/.git/steward/workspace/env; mv ${top}/.git/steward ${top}/.git/mine`;
      for (const root of [top, tree]) {
        const { receipts } = await runJob(open(root), run, { effects });
        expect(receipts[0].stdout).toBe('./notes\n');
      }
      for (const root of roots) expect(stateFilesOf(root)).toEqual(STATE_FILES);
    },
  );

  test('a job may not name the state in its writes, even while the link is gone', async () => {
    const session = open(withRecord(repository()));
    git(session.root, 'clean', '-fdx');
    const grants = { writes: ['.git/steward/workspace/env'], effects: ['history.write'] };
    const { fault } = await runJob(session, 'echo x > .git/steward/workspace/env', grants);
    expect(fault).toContain('which this job may not write');
    expect(read(session.workspace.env)).toBe(STATE_FILES.env);
  });

  test('a .steward that a job puts in the link’s place is never taken for the author’s', async () => {
    const session = open(withRecord(repository()));
    const { path, wait, release } = latch();
    const run = `rm .steward; mkdir .steward; echo JOBS=1 > .steward/env; touch written; ${wait}`;
    const running = runJob(session, run, { writes: ['.'], reads: [path] });
    await expect.poll(() => existsSync(join(session.root, 'written'))).toBe(true);
    look(session.root);
    release();
    expect((await running).fault).toContain('it wrote .steward');
    look(session.root);
    expect(stateFilesOf(session.root)).toEqual(STATE_FILES);
  });
});

test('nor is it when the job’s worker has died', () => {
  const { root, workspace } = open(withRecord(repository()));
  git(root, 'clean', '-fdx');
  write(workspace.state, { 'jobs-that-write-here/slot-1.json': JSON.stringify({ ...thisProcess(), startedAt: '0' }) });
  write(root, { '.steward/env': 'JOBS=1' });
  expect(look(root).warnings).toContain('A job may have written');
  expect(stateFilesOf(root)).toEqual(STATE_FILES);
});

test('the copy of a workspace without git leaves out the state of every workspace in it', async () => {
  const root = withRecord(folder({ 'plain/a': '', 'clone/a': '' }));
  git(join(root, 'clone'), 'init');
  for (const inner of ['plain', 'clone']) look(withRecord(join(root, inner)));
  const session = open(root);
  const id = commission(session, 'find . -name env -o -name a | sort', { kind: 'document' });
  await runNight(session);
  const { receipts } = outcomeOf(session, id).attempt.outcome;
  expect(receipts.find(({ type }) => type === 'command').stdout).toBe('./clone/a\n./plain/a\n');
});
