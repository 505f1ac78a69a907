import {
  existsSync,
  mkdtempSync,
  readdirSync,
  readFileSync,
  realpathSync,
  rmdirSync,
  rmSync,
  statSync,
  writeFileSync,
} from 'node:fs';
import { rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { basename, join } from 'node:path';
import { z } from 'zod';
import { makeFolder } from './paths.js';
import { isDead, ProcessIdentity, thisProcess } from './process/identity.js';
import { killOrphans } from './process/orphans.js';
import { runProcess } from './process/run.js';
import { HOUR, MINUTE } from './time/duration.js';

const IndexEntry = z.object({ path: z.string().regex(/\/steward-\w{6}$/), owner: ProcessIdentity });

/** A private temporary folder. */
export interface Scratch {
  path: string;
  remove(): Promise<void>;
  /** For a process that is exiting. */
  removeSync(): void;
  /** Keeps the folder for the author. After this call, Steward never removes it. */
  keep(): void;
}

/** Makes a temporary folder and records it in `indexFolder`, so that it is removed even if this process is killed. */
export function makeScratch(indexFolder: string, parent: string = tmpdir()): Scratch {
  const path = realpathSync(mkdtempSync(join(parent, 'steward-')));
  const entry = join(indexFolder, `${basename(path)}.json`);
  try {
    // Not flushed: every attempt would wait for the disk, and a killed process loses nothing that it has written.
    makeFolder(indexFolder);
    writeFileSync(entry, JSON.stringify({ path, owner: thisProcess() }), { mode: 0o600 });
  } catch (error) {
    rmdirSync(path);
    rmSync(entry, { force: true });
    throw error;
  }
  let isKept = false;
  return {
    path,
    remove: async () => (isKept ? undefined : remove(path, entry)),
    removeSync() {
      try {
        if (!isKept) for (const each of [path, entry]) rmSync(each, { recursive: true, force: true });
      } catch {
        // The entry stays in the index, so the next start tries again.
      }
    },
    keep() {
      isKept = true;
      rmSync(entry, { force: true });
    },
  };
}

/** Removes the temporary folders of dead processes, and kills what they left running. Returns the number of folders. */
export async function clearDeadScratch(indexFolder: string): Promise<number> {
  const names = existsSync(indexFolder) ? readdirSync(indexFolder).filter((file) => file.endsWith('.json')) : [];
  const dead = names.flatMap((name) => deadEntry(join(indexFolder, name)) ?? []);
  for (const { path, owner, entry } of dead) {
    await killOrphans(path, owner);
    await remove(path, entry);
  }
  const torn = names.filter((name) => isTorn(join(indexFolder, name)));
  for (const name of torn) {
    // Only the folder's name is left, so it is looked for in the usual places.
    const folder = basename(name, '.json');
    const parent = existsSync(join(indexFolder, folder)) ? indexFolder : tmpdir();
    await remove(join(parent, folder), join(indexFolder, name));
  }
  return dead.length + torn.length;
}

/** Whether a power cut has left an entry half written. A new one may still be being written. */
function isTorn(entry: string): boolean {
  try {
    if (/\/steward-\w{6}\.json$/.test(entry) && Date.now() - statSync(entry).mtimeMs > HOUR)
      JSON.parse(readFileSync(entry, 'utf8'));
    return false;
  } catch (error) {
    return error instanceof SyntaxError;
  }
}

function deadEntry(entry: string): (z.infer<typeof IndexEntry> & { entry: string }) | null {
  try {
    const listed = IndexEntry.parse(JSON.parse(readFileSync(entry, 'utf8')));
    return isDead(listed.owner) ? { ...listed, entry } : null;
  } catch {
    // The entry is torn, or its owner is writing it or has just removed it.
    return null;
  }
}

/** Removes a folder that a command has written in. Does nothing if the folder does not exist. */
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
    // The entry stays in the index, so the next start tries again.
  }
}
