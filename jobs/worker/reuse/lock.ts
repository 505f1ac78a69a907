import { lstatSync, readlinkSync, rmSync, symlinkSync } from 'node:fs';
import { dirname } from 'node:path';
import { setTimeout as delay } from 'node:timers/promises';
import { codeOf } from '../../../core/errors.js';
import { makeFolder } from '../../../core/paths.js';
import { isDead, ProcessIdentity, thisProcess } from '../../../core/process/identity.js';
import type { Clock } from '../../../core/time/clock.js';

const POLL_MS = 50;

/**
 * Takes the lock at `path`, and returns the function that releases it. The lock only saves work, so this goes on
 * without it after `waitMs`, once `signal` aborts, or if the lock cannot be written.
 */
export async function takeLock(path: string, waitMs: number, clock: Clock, signal: AbortSignal): Promise<() => void> {
  const endsAt = clock.uptime() + waitMs;
  while (!signal.aborted && clock.uptime() < endsAt) {
    try {
      makeFolder(dirname(path), 0o700);
      // A link is made with its text in one step, so a lock never lacks its owner.
      symlinkSync(JSON.stringify(thisProcess()), path);
      return () => rmSync(path, { force: true });
    } catch (error) {
      if (codeOf(error) !== 'EEXIST' || !lstatSync(dirname(path)).isDirectory()) break;
    }
    removeIfAbandoned(path);
    await delay(POLL_MS);
  }
  return () => {};
}

/** A worker's folder belongs to one machine, so another machine's lock is from a container that has been replaced. */
export function removeIfAbandoned(path: string): void {
  try {
    const owner = ProcessIdentity.parse(JSON.parse(readlinkSync(path)));
    if (owner.machine === thisProcess().machine && !isDead(owner)) return;
  } catch (error) {
    if (codeOf(error) === 'ENOENT') return;
  }
  rmSync(path, { force: true });
}
