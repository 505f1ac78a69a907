import { existsSync, mkdirSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { lstat, readdir } from 'node:fs/promises';
import { dirname, extname, join } from 'node:path';
import { fullPath, isInside } from '../../core/paths.js';
import { Capture } from '../../core/process/capture.js';
import { grantsNetwork } from '../../core/records/effect.js';
import type { JobOrder, Outcome } from '../../core/records/order.js';
import { type Ran, succeeded } from '../../core/records/receipt.js';
import { sha256 } from '../../core/text/text.js';
import { listOf } from '../../core/text/words.js';
import { iso } from '../../core/time/calendar.js';
import { ALWAYS_PROTECTED, CONFIG_FILE, CONSTITUTION_FILE } from '../../core/workspace.js';
import { SHORTEST_SECRET } from './blot.js';
import type { WorkerFolders } from './folders.js';
import { type RepositoryAccess, repositoryFor } from './job-repository.js';
import { AS_STEWARD } from './private-repository.js';
import type { Setting, Shell } from './shell.js';

/** A job may run every minute for years, so less is kept of the output when all went well. */
const KEPT_OF_SUCCESS = 4096;

const MOST_WATCHED = 5000;

/**
 * Runs a job's command in the workspace, and then its gates. `runCommand` takes the place of the first, for a job
 * that is wrapped.
 */
export async function runJob(
  order: JobOrder,
  folders: WorkerFolders,
  shell: Shell,
  { receipts }: Outcome,
  runCommand?: () => Promise<Ran>,
): Promise<void> {
  const unset = order.env.filter((name) => process.env[name] === undefined);
  if (unset.length > 0 && !runCommand) throw new Error(`it needs ${listOf(unset)}, which Steward’s environment lacks`);

  const repository = await repositoryFor(order, folders.source);
  const setting = settingFor(order, folders, repository);
  const tidy = runCommand ? null : prepareWrites(order, folders.source);
  const before = await stateOf(order, folders.source);
  const command = await (runCommand?.() ?? shell.run(order.run, setting));
  const after = before && (await stateOf(order, folders.source));
  tidy?.();
  receipts.push({ type: 'command', ...forTheRecord(command, order.env) });
  if (after) receipts.push({ type: 'writes', changed: after !== before });
  for (const gate of succeeded(command.ending) ? order.gates : []) {
    receipts.push({ type: 'gate', ...forTheRecord(await shell.run(gate, gateSetting(setting)), order.env) });
  }
}

/** A digest of the names, sizes and times of all that a job may write. Null if that is nothing, or too much to look over. */
async function stateOf({ writes }: JobOrder, root: string): Promise<string | null> {
  const paths = writes.map((path) => fullPath(root, path));
  const lines: string[] = [];
  for (const path of paths) {
    const stats = await lstat(path).catch(() => null);
    lines.push(`${path} ${stats?.isDirectory() || `${stats?.size} ${stats?.ctimeMs}`}`);
    for (const name of stats?.isDirectory() ? await readdir(path).catch(() => []) : []) paths.push(join(path, name));
    if (paths.length > MOST_WATCHED) return null;
  }
  return lines.length > 0 ? sha256(lines.join('\n')) : null;
}

function settingFor(order: JobOrder, { source, state }: WorkerFolders, repository: RepositoryAccess): Setting {
  const { job, effects } = order;
  const full = (paths: readonly string[]): string[] => paths.map((path) => fullPath(source, path));
  return {
    cwd: source,
    original: source,
    home: 'job',
    atHome: full(['.', ...order.reads, ...order.writes]),
    envelope: {
      read: full(['.', CONFIG_FILE, CONSTITUTION_FILE, ...repository.read, ...order.reads]),
      write: full([...order.writes, ...repository.write]),
      hide: [state],
      network: grantsNetwork(effects),
    },
    env: {
      ...(effects.includes('history.write') && AS_STEWARD),
      ...Object.fromEntries(order.env.map((name) => [name, process.env[name]])),
      STEWARD_JOB: job,
      STEWARD_SLOT: iso(order.dueAt) ?? '',
    },
    timeoutMs: order.timeoutMs,
    remedies: {
      write: `to allow it, list the path under jobs.${job}.writes`,
      network: `to allow it, add network to jobs.${job}.effects`,
      read: `to allow it, list the path under jobs.${job}.reads`,
      ...(repository.remedy && { repository: repository.remedy }),
    },
  };
}

/** A gate judges what the job left, so it may read all of that and change none of it. What was left in the job's own home
 * folder is thrown away, and a gate must not find it. */
function gateSetting(setting: Setting): Setting {
  const { envelope, remedies } = setting;
  return {
    ...setting,
    home: 'gate',
    envelope: { ...envelope, read: [...envelope.read, ...envelope.write], write: [] },
    remedies: { ...remedies, write: 'a gate may write only under $TMPDIR' },
  };
}

/**
 * Only what exists can be mounted, so a missing folder is made, and so is a missing file: a name with an extension.
 * Returns the function that removes such files if the job never wrote them, lest a gate take one for its work.
 */
function prepareWrites({ job, writes, effects }: JobOrder, root: string): () => void {
  const placeholders = new Map<string, number>();
  for (const written of writes) {
    const path = fullPath(root, written);
    if (!isInside(root, path) && !effects.includes('outside.write')) {
      throw new Error(`${written} is outside the workspace. To allow that, add outside.write to jobs.${job}.effects`);
    }
    const guarded = effects.includes('history.write') ? ALWAYS_PROTECTED : [...ALWAYS_PROTECTED, '.git'];
    const reached = guarded.find((name) => existsSync(join(root, name)) && isInside(join(root, name), path));
    if (reached) throw new Error(`${written} leads into ${reached}, which this job may not write`);
    if (existsSync(path)) continue;

    const isFile = extname(path) !== '' && !written.endsWith('/');
    mkdirSync(isFile ? dirname(path) : path, { recursive: true });
    if (isFile) writeFileSync(path, '', { flag: 'wx' });
    if (isFile) placeholders.set(path, statSync(path).mtimeMs);
  }
  return () => {
    for (const [path, madeAt] of placeholders) {
      const stats = statSync(path, { throwIfNoEntry: false });
      if (stats?.size === 0 && stats.mtimeMs === madeAt) rmSync(path);
    }
  };
}

/** What a job prints is kept for good, and the variables that it was given must not be. */
function forTheRecord(ran: Ran, secrets: readonly string[]): Ran {
  const kept = (output: string): string => {
    const text = secrets.reduce((rest, name) => {
      const value = process.env[name] ?? '';
      return value.length < SHORTEST_SECRET ? rest : rest.replaceAll(value, `[${name}]`);
    }, output);
    if (!succeeded(ran.ending)) return text;
    const capture = new Capture(KEPT_OF_SUCCESS);
    capture.add(Buffer.from(text));
    return capture.text();
  };
  return { ...ran, stdout: kept(ran.stdout), stderr: kept(ran.stderr) };
}
