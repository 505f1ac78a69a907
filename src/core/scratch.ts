import { existsSync, mkdtempSync, readdirSync, readFileSync, realpathSync } from 'node:fs';
import { rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { basename, join } from 'node:path';
import { z } from 'zod';
import { MINUTE } from './duration.js';
import { writeWhole } from './paths.js';
import { runProcess } from './process.js';
import { isDead, ProcessIdentity, thisProcess } from './process-identity.js';

const Entry = z.object({ path: z.string().regex(/\/steward-\w{6}$/), owner: ProcessIdentity });

/** A private temporary folder. */
export interface Scratch {
  path: string;
  remove(): Promise<void>;
}

/** Makes a temporary folder and lists it in `ledger`, so that it is cleared up even if this process is killed. */
export function makeScratch(ledger: string, parent: string = tmpdir()): Scratch {
  const path = realpathSync(mkdtempSync(join(parent, 'steward-')));
  const entry = join(ledger, `${basename(path)}.json`);
  writeWhole(entry, JSON.stringify({ path, owner: thisProcess() }));
  return { path, remove: () => remove(path, entry) };
}

/** Removes the temporary folders of processes that have died. */
export async function clearDeadScratch(ledger: string): Promise<void> {
  for (const name of existsSync(ledger) ? readdirSync(ledger).filter((file) => file.endsWith('.json')) : []) {
    const { path, owner } = Entry.parse(JSON.parse(readFileSync(join(ledger, name), 'utf8')));
    if (isDead(owner)) await remove(path, join(ledger, name));
  }
}

async function remove(path: string, entry: string): Promise<void> {
  try {
    await rm(path, { recursive: true, force: true }).catch(async () => {
      // Some tools, Go among them, leave read-only folders behind.
      await runProcess({ argv: ['chmod', '-R', 'u+rwX', path], cwd: '/', env: {}, timeoutMs: MINUTE });
      await rm(path, { recursive: true, force: true });
    });
    await rm(entry, { force: true });
  } catch {
    // Its entry stays in the ledger, and the next start tries again.
  }
}
