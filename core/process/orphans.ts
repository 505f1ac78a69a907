import { readFileSync } from 'node:fs';
import { setTimeout as delay } from 'node:timers/promises';
import { allProcesses, type ProcessIdentity, readProcessStat } from './identity.js';

/** Killing an orphan turns its children into orphans, so the search is repeated up to this many times. */
const MAX_ROUNDS = 20;

/**
 * Kills processes that a command left running outside its process group, when no sandbox has done so. Steward's
 * processes are recognized by their HOME, which is inside `scratch`; no other process has that HOME. Needs /proc.
 * `existingPids` were running before the command started, and are skipped.
 */
export async function killOrphans(
  scratch: string,
  owner: ProcessIdentity,
  existingPids: ReadonlySet<number> = new Set(),
): Promise<void> {
  for (let round = 0; round < MAX_ROUNDS; round += 1) {
    const pids = allProcesses().filter((pid) => !existingPids.has(pid));
    let killedAny = false;
    for (const pid of pids) {
      if (!isOrphanSince(pid, owner)) continue;
      if (killIfHomeIn(scratch, pid)) killedAny = true;
    }
    if (!killedAny) return;
    await delay(20);
  }
}

function isOrphanSince(pid: number, owner: ProcessIdentity): boolean {
  const record = readProcessStat(pid);
  if (!record || record.zombie || Number(record.startedAt) < Number(owner.startedAt)) return false;
  return record.parent === 1 || readProcessStat(record.parent)?.name === 'systemd';
}

function killIfHomeIn(scratch: string, pid: number): boolean {
  try {
    const environment = `\0${readFileSync(`/proc/${pid}/environ`)}`;
    if (!environment.includes(`\0HOME=${scratch}/`)) return false;
    return process.kill(pid, 'SIGKILL');
  } catch {
    // The process has ended, or belongs to another user.
    return false;
  }
}
