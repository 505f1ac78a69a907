import { readdirSync, readFileSync, readlinkSync } from 'node:fs';
import { hostname } from 'node:os';
import { z } from 'zod';
import { codeOf } from '../errors.js';

/** Names a process. A PID alone would not: it is reused, and means nothing on another machine. */
export const ProcessIdentity = z.object({ machine: z.string(), pid: z.number(), startedAt: z.string().nullable() });
export type ProcessIdentity = z.infer<typeof ProcessIdentity>;

let own: ProcessIdentity | undefined;

export function thisProcess(): ProcessIdentity {
  const { pid } = process;
  if (own?.pid !== pid) own = { machine: thisMachine(), pid, startedAt: kernelRecord(pid)?.startedAt ?? null };
  return own;
}

/** True only when the process is certainly gone. One on another machine never is. */
export function isDead({ machine, pid, startedAt }: ProcessIdentity): boolean {
  const self = thisProcess();
  if (machine !== self.machine || (pid === self.pid && startedAt === self.startedAt)) return false;
  try {
    process.kill(pid, 0);
  } catch (error) {
    if (codeOf(error) === 'ESRCH') return true;
  }
  const record = kernelRecord(pid);
  return record !== null && (record.zombie || (startedAt !== null && record.startedAt !== startedAt));
}

/** Two containers can share a host name and still not see each other's processes. */
function thisMachine(): string {
  return process.platform === 'linux' ? `${hostname()} ${readlinkSync('/proc/self/ns/pid')}` : hostname();
}

export interface KernelRecord {
  name: string;
  zombie: boolean;
  parent: number;
  /** In clock ticks since the machine started. */
  startedAt: string | null;
}

/** Null for a process that has gone, and where there is no /proc, as on macOS. */
export function kernelRecord(pid: number): KernelRecord | null {
  try {
    const stat = readFileSync(`/proc/${pid}/stat`, 'utf8');
    const end = stat.lastIndexOf(')');
    const fields = stat.slice(end + 2).split(' ');
    const name = stat.slice(stat.indexOf('(') + 1, end);
    return { name, zombie: fields[0] === 'Z', parent: Number(fields[1]), startedAt: fields[19] ?? null };
  } catch {
    return null;
  }
}

/** Every process that can be seen. None where there is no /proc. */
export function allProcesses(): number[] {
  return process.platform === 'linux' ? readdirSync('/proc').map(Number).filter(Number.isInteger) : [];
}
