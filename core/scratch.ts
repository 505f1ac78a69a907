import { existsSync, mkdtempSync, readdirSync, readFileSync, realpathSync, rmdirSync, rmSync } from 'node:fs';
import { rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { basename, join } from 'node:path';
import { z } from 'zod';
import { writeWhole } from './paths.js';
import { isDead, ProcessIdentity, thisProcess } from './process/identity.js';
import { endOrphans } from './process/orphans.js';
import { runProcess } from './process/run.js';
import { MINUTE } from './time/duration.js';

const Entry = z.object({ path: z.string().regex(/\/steward-\w{6}$/), owner: ProcessIdentity });

/** A private temporary folder. */
export interface Scratch {
  path: string;
  remove(): Promise<void>;
  /** Leaves it for the author. From now on, nothing removes it. */
  spare(): void;
}

/** Makes a temporary folder and lists it in `ledger`, so that it is cleared up even if this process is killed. */
export function makeScratch(ledger: string, parent: string = tmpdir()): Scratch {
  const path = realpathSync(mkdtempSync(join(parent, 'steward-')));
  const entry = join(ledger, `${basename(path)}.json`);
  try {
    writeWhole(entry, JSON.stringify({ path, owner: thisProcess() }));
  } catch (error) {
    rmdirSync(path);
    throw error;
  }
  let spared = false;
  return {
    path,
    remove: async () => (spared ? undefined : remove(path, entry)),
    spare() {
      spared = true;
      rmSync(entry, { force: true });
    },
  };
}

/** Removes the temporary folders of processes that have died, and ends what they left running. Returns how many. */
export async function clearDeadScratch(ledger: string): Promise<number> {
  const names = existsSync(ledger) ? readdirSync(ledger).filter((file) => file.endsWith('.json')) : [];
  const dead = names.flatMap((name) => deadEntry(join(ledger, name)) ?? []);
  for (const { path, owner, entry } of dead) {
    await endOrphans(path, owner);
    await remove(path, entry);
  }
  return dead.length;
}

function deadEntry(entry: string): (z.infer<typeof Entry> & { entry: string }) | null {
  try {
    const listed = Entry.parse(JSON.parse(readFileSync(entry, 'utf8')));
    return isDead(listed.owner) ? { ...listed, entry } : null;
  } catch {
    // Its owner is alive, and has just removed it.
    return null;
  }
}

/** Removes a folder that a command has written in, if it is there. */
export async function removeFolder(path: string): Promise<void> {
  await rm(path, { recursive: true, force: true }).catch(async () => {
    // Some tools, Go among them, leave read-only folders behind.
    await runProcess({ argv: ['chmod', '-R', 'u+rwX', path], cwd: '/', env: {}, timeoutMs: MINUTE });
    await rm(path, { recursive: true, force: true });
  });
}

async function remove(path: string, entry: string): Promise<void> {
  try {
    await removeFolder(path);
    await rm(entry, { force: true });
  } catch {
    // Its entry stays in the ledger, and the next start tries again.
  }
}
