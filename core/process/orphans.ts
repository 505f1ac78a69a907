import { readFileSync } from 'node:fs';
import { setTimeout as delay } from 'node:timers/promises';
import { allProcesses, kernelRecord, type ProcessIdentity } from './identity.js';

/** Ending an orphan orphans its children. This many generations are followed. */
const ROUNDS = 20;

/**
 * Ends what a command left running outside its process group, where no sandbox did so. Steward's processes are told
 * by their home folder, which lies in `scratch` and which nothing else has. It needs /proc. `older` are processes
 * that were there before the command, and need no look.
 */
export async function endOrphans(
  scratch: string,
  owner: ProcessIdentity,
  older: ReadonlySet<number> = new Set(),
): Promise<void> {
  for (let round = 0; round < ROUNDS; round += 1) {
    const pids = allProcesses().filter((pid) => !older.has(pid));
    if (pids.filter((pid) => isOrphanSince(pid, owner) && endIfFrom(scratch, pid)).length === 0) return;
    await delay(20);
  }
}

function isOrphanSince(pid: number, owner: ProcessIdentity): boolean {
  const record = kernelRecord(pid);
  if (!record || record.zombie || Number(record.startedAt) < Number(owner.startedAt)) return false;
  return record.parent === 1 || kernelRecord(record.parent)?.name === 'systemd';
}

function endIfFrom(scratch: string, pid: number): boolean {
  try {
    return `\0${readFileSync(`/proc/${pid}/environ`)}`.includes(`\0HOME=${scratch}/`) && process.kill(pid, 'SIGKILL');
  } catch {
    // It has gone, or is another user's.
    return false;
  }
}
