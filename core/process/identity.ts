import { readdirSync, readFileSync, readlinkSync } from 'node:fs';
import { hostname } from 'node:os';
import { z } from 'zod';
import { codeOf } from '../errors.js';

/** Identifies a process. A PID is not enough: PIDs are reused, and mean nothing on another machine. */
export const ProcessIdentity = z.object({ machine: z.string(), pid: z.number(), startedAt: z.string().nullable() });
export type ProcessIdentity = z.infer<typeof ProcessIdentity>;

let cachedIdentity: ProcessIdentity | undefined;

export function thisProcess(): ProcessIdentity {
  const { pid } = process;
  if (cachedIdentity?.pid !== pid)
    cachedIdentity = { machine: thisMachine(), pid, startedAt: readProcessStat(pid)?.startedAt ?? null };
  return cachedIdentity;
}

/** True only if the process has certainly ended. Always false for a process on another machine. */
export function isDead({ machine, pid, startedAt }: ProcessIdentity): boolean {
  const self = thisProcess();
  if (machine !== self.machine || (pid === self.pid && startedAt === self.startedAt)) return false;
  try {
    process.kill(pid, 0);
  } catch (error) {
    if (codeOf(error) === 'ESRCH') return true;
  }
  const record = readProcessStat(pid);
  if (record === null) return false;
  const isPidReused = startedAt !== null && record.startedAt !== startedAt;
  return record.zombie || isPidReused;
}

/** Two containers can share a host name and still not see each other's processes. */
function thisMachine(): string {
  return process.platform === 'linux' ? `${hostname()} ${readlinkSync('/proc/self/ns/pid')}` : hostname();
}

export interface ProcessStat {
  name: string;
  zombie: boolean;
  parent: number;
  /** In clock ticks since the machine started. */
  startedAt: string | null;
}

/** Null if the process has ended, or if there is no /proc, as on macOS. */
export function readProcessStat(pid: number): ProcessStat | null {
  try {
    const stat = readFileSync(`/proc/${pid}/stat`, 'utf8');
    const nameEnd = stat.lastIndexOf(')');
    const fields = stat.slice(nameEnd + 2).split(' ');
    const name = stat.slice(stat.indexOf('(') + 1, nameEnd);
    return { name, zombie: fields[0] === 'Z', parent: Number(fields[1]), startedAt: fields[19] ?? null };
  } catch {
    return null;
  }
}

/** The PIDs of all visible processes. Empty if there is no /proc. */
export function allProcesses(): number[] {
  return process.platform === 'linux' ? readdirSync('/proc').map(Number).filter(Number.isInteger) : [];
}
