import { existsSync, readdirSync, readlinkSync, realpathSync, rmSync } from 'node:fs';
import { basename } from 'node:path';
import { setTimeout as delay } from 'node:timers/promises';
import { expect } from 'vitest';
import { MINUTE } from '../../core/time/duration.js';
import { workspaceAt } from '../../core/workspace.js';
import { eventsAfter } from '../../store/events.js';
import { rescuedCopies, stateEntries } from '../../store/folder/lost.js';
import { readStore } from './rig.js';

const PATIENCE = { timeout: 5 * MINUTE, interval: 100 };

/**
 * Deletes the project's store under its running processes, and does as Steward's notice then says. The first restore is
 * killed if it can be caught. Only a process that has the store open can save it, so nothing is killed until one has.
 */
export async function loseStore(rig, killer) {
  const { fleet, project, notices, tally, random } = rig;
  const workspace = workspaceAt(project);
  const eventsOnRecord = () => readStore(project, (store) => eventsAfter(store, 0).map(({ id, type }) => [id, type]));
  const noticesBefore = notices[project].length;

  killer.isResting = true;
  await fleet.recovered();
  // One that started after the deletion would rightly exit.
  const isReady = () => fleet.running.every(({ root, pid }) => root !== project || hasOpen(pid, workspace.database));
  await expect.poll(isReady, PATIENCE).toBe(true);
  const before = eventsOnRecord();
  for (const ending of ['', '-wal', '-shm']) rmSync(workspace.database + ending);

  await expect.poll(() => rescuedCopies(workspace), PATIENCE).toHaveLength(1);
  const [copy] = rescuedCopies(workspace);
  const told = () => JSON.stringify(notices[project].slice(noticesBefore));
  await expect.poll(told, PATIENCE).toContain(basename(copy));
  expect((await fleet.run(project, 'item', 'add', 'Too soon')).exit, 'a write with no store').toBe(4);

  // A worker that lives on is given up on only after two minutes, so it mostly goes too.
  const endsWorker = random.chance(0.75);
  const startAgain = await fleet.stop(
    'SIGKILL',
    ({ root, name }) => root === project || (name === 'worker' && endsWorker),
  );
  await expect.poll(() => fleet.running.some(({ name }) => name === 'command'), PATIENCE).toBe(false);
  await killInsideRestore(rig, workspace, copy);
  if (existsSync(copy)) expect(await fleet.run(project, 'restore', copy)).toMatchObject({ exit: 0 });
  expect(eventsOnRecord().slice(0, before.length), 'the restored record').toEqual(before);
  tally.add('stores lost and restored');
  startAgain();
  killer.isResting = false;
}

async function killInsideRestore({ fleet, project, tally }, workspace, copy) {
  let hasEnded = false;
  const restoring = fleet.run(project, 'restore', copy).then(() => {
    hasEnded = true;
  });
  while (!hasEnded && stateEntries(workspace, /^restoring-/).length === 0) await delay(2);
  const command = fleet.running.find(({ name }) => name === 'command');
  if (!hasEnded) {
    tally.add('killed inside: restore');
    fleet.kill(command);
  }
  await restoring;
}

function hasOpen(pid, path) {
  try {
    const files = readdirSync(`/proc/${pid}/fd`).map((fd) => readlinkSync(`/proc/${pid}/fd/${fd}`));
    return files.includes(realpathSync(path));
  } catch {
    // A file was closed meanwhile.
    return false;
  }
}
