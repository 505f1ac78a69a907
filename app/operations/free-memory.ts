import { setFlagsFromString } from 'node:v8';
import { SECOND } from '../../core/time/duration.js';
import type { Timers } from '../../core/time/shared-timers.js';
import type { Store } from '../../store/store.js';

const LOOK_EVERY = 10 * SECOND;
/** Of processor time between two looks. An idle process takes about a twentieth of it. */
const BUSY_MS = 200;

/**
 * The start, and each night, grow the heap by tens of megabytes that V8 would keep. This calls `free` once each time that
 * the process has been busy and is quiet again. Returns the function that stops it.
 */
export function afterEachBusySpell(timers: Timers, free: () => Promise<void>, usedMs = processorMs): () => void {
  let before = usedMs();
  let wasBusy = true;
  return timers.every(LOOK_EVERY, () => {
    const now = usedMs();
    const isBusy = now - before > BUSY_MS;
    before = now;
    if (wasBusy && !isBusy) {
      // Freeing is work too, and must not call for more of itself.
      void free().then(() => {
        before = usedMs();
      });
    }
    wasBusy = isBusy;
  });
}

/**
 * Turns off two compilers whose memory a long-running process never gets back. V8 keeps the baseline code of each function
 * that has run a few times. Optimising the WebAssembly of the HTTP client takes 35 MB, of which malloc keeps a part.
 * JavaScript that is hot is still optimised.
 */
export function compileLess(): void {
  for (const flag of ['--no-sparkplug', '--no-wasm-tier-up', '--no-wasm-dynamic-tiering']) setFlagsFromString(flag);
}

/** SQLite would keep up to 16 MB of the pages that it has read. */
export function emptyPageCache({ db }: Store): void {
  if (db.open) db.pragma('shrink_memory');
}

export async function collectGarbage(): Promise<void> {
  if (!process.features.inspector) return;
  const session = new (await import('node:inspector/promises')).Session();
  session.connect();
  await session.post('HeapProfiler.collectGarbage');
  setImmediate(() => session.disconnect());
}

function processorMs(): number {
  const { user, system } = process.cpuUsage();
  return (user + system) / 1000;
}
