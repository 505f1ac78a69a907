import { existsSync, mkdirSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { lstat, readdir } from 'node:fs/promises';
import { dirname, extname, join } from 'node:path';
import { environment } from '../../core/environment.js';
import { variablesFor } from '../../core/git/identity.js';
import { fullPath, isInside } from '../../core/paths.js';
import { Capture } from '../../core/process/capture.js';
import { grantsNetwork } from '../../core/records/effect.js';
import { STEWARD_IDENTITY } from '../../core/records/identity.js';
import type { JobOrder, Outcome } from '../../core/records/order.js';
import { type ProcessRun, succeeded } from '../../core/records/receipt.js';
import type { Redactor } from '../../core/secrets/redactor.js';
import { sha256 } from '../../core/text/text.js';
import { listOf } from '../../core/text/words.js';
import { iso } from '../../core/time/calendar.js';
import { ALWAYS_PROTECTED, CONFIG_FILE, CONSTITUTION_FILE } from '../../core/workspace.js';
import { hiddenFrom, sharedConfigWithin } from '../../core/workspaces/off-limits.js';
import type { WorkerFolders } from './folders.js';
import { type RepositoryAccess, repositoryAccessFor } from './job-repository.js';
import { findInAll, keepLeftFiles } from './left-files/watch.js';
import { lendLooseFiles } from './loose-files.js';
import { redactorForOrder } from './redact.js';
import type { CommandSettings, Shell } from './shell.js';

/** A job may run every minute for years, so less is kept of the output when all went well. */
const SUCCESS_OUTPUT_BYTES = 4096;

const MAX_WATCHED_PATHS = 5000;

/**
 * Runs a job's command in the workspace, and then its gates. `runCommand` replaces the command for a job
 * that is wrapped.
 */
export async function runJob(
  order: JobOrder,
  folders: WorkerFolders,
  shell: Shell,
  { receipts }: Outcome,
  runCommand?: () => Promise<ProcessRun>,
): Promise<void> {
  const unset = order.env.filter((name) => environment()[name] === undefined);
  if (unset.length > 0 && !runCommand) throw new Error(`it needs ${listOf(unset)}, which Steward’s environment lacks`);

  const repository = await repositoryAccessFor(order, folders.source);
  const settings = settingsFor(order, folders, repository);
  const missing = settings.policy.write.filter((path) => !existsSync(path));
  const removePlaceholders = runCommand ? null : prepareWrites(order, folders.source);
  const scratchFolders = runCommand ? [] : shell.scratchFolders(settings);
  const looseFiles = lendLooseFiles(scratchFolders, settings.policy.write, missing);
  const before = await digestOfWrites(order, folders.source);
  const write = settings.policy.write.filter((path) => !looseFiles.lent.includes(path));
  const command = await (runCommand?.() ??
    shell.run(order.run, { ...settings, policy: { ...settings.policy, write } }));
  await looseFiles.putBack();
  const after = before && (await digestOfWrites(order, folders.source));
  removePlaceholders?.();
  // The command may have written a new secret to an env file.
  const redactor = redactorForOrder(order, folders.source);
  receipts.push({ type: 'command', ...prepareForStorage(command, redactor) });
  if (after) receipts.push({ type: 'writes', changed: after !== before });
  // A job's scratch folders are new, so every file in them is its own.
  const leftFiles = await findInAll(scratchFolders);
  const keepIn = join(folders.home, 'left', 'jobs', order.job, order.attempt);
  receipts.push(...(await keepLeftFiles(leftFiles, order.discards ?? [], keepIn, settings.policy.write)));
  if (!succeeded(command.ending)) return;
  for (const gate of order.gates) {
    const ran = await shell.run(gate, gateSettings(settings));
    receipts.push({ type: 'gate', ...prepareForStorage(ran, redactor) });
  }
}

/**
 * A digest of the names, sizes and times of all files that a job may write. Null if there are none, or too many to
 * scan.
 */
async function digestOfWrites({ writes }: JobOrder, root: string): Promise<string | null> {
  const paths = writes.map((path) => fullPath(root, path));
  const lines: string[] = [];
  for (const path of paths) {
    const stats = await lstat(path).catch(() => null);
    if (stats?.isDirectory()) {
      lines.push(`${path} true`);
      const names = await readdir(path).catch(() => []);
      for (const name of names) paths.push(join(path, name));
    } else {
      lines.push(`${path} ${stats?.size} ${stats?.ctimeMs}`);
    }
    if (paths.length > MAX_WATCHED_PATHS) return null;
  }
  return lines.length > 0 ? sha256(lines.join('\n')) : null;
}

function settingsFor(order: JobOrder, { source, state }: WorkerFolders, repository: RepositoryAccess): CommandSettings {
  const { job, effects } = order;
  const full = (paths: readonly string[]): string[] => paths.map((path) => fullPath(source, path));
  return {
    cwd: source,
    original: source,
    home: 'job',
    homeLinks: full(['.', ...order.reads, ...order.writes]),
    policy: {
      read: full([
        '.',
        CONFIG_FILE,
        CONSTITUTION_FILE,
        ...sharedConfigWithin(full(order.writes)),
        ...repository.read,
        ...order.reads,
      ]),
      write: full([...order.writes, ...repository.write]),
      hide: [state, ...hiddenFrom(source, full([...order.reads, ...order.writes]))],
      network: grantsNetwork(effects),
    },
    env: {
      // A job's own commits have no trailer, so only this name sets them apart from the author's.
      ...(effects.includes('history.write') && variablesFor(STEWARD_IDENTITY)),
      ...Object.fromEntries(order.env.map((name) => [name, environment()[name]])),
      STEWARD_JOB: job,
      STEWARD_SLOT: iso(order.dueAt) ?? '',
    },
    timeoutMs: order.timeoutMs,
    remedies: {
      write: `to allow it, list the path under jobs.${job}.writes`,
      replace: `to allow it, list the folder that holds it under jobs.${job}.writes`,
      network: `to allow it, add network to jobs.${job}.effects`,
      read: `to allow it, list the path under jobs.${job}.reads`,
      ...(repository.remedy && { repository: repository.remedy }),
    },
  };
}

/**
 * A gate judges the job's output, so it may read everything that the job could write, and change none of it. It gets
 * its own home folder, because the job's is thrown away and files there must not count.
 */
function gateSettings(settings: CommandSettings): CommandSettings {
  const { policy, remedies } = settings;
  return {
    ...settings,
    home: 'gate',
    policy: { ...policy, read: [...policy.read, ...policy.write], write: [] },
    remedies: { ...remedies, write: 'a gate may write only under $TMPDIR' },
  };
}

/**
 * Only existing paths can be mounted, so missing folders and files are created. A name with an extension is a file.
 * Returns a function that removes those files if the job never wrote them, so that a gate cannot mistake them for
 * output.
 */
function prepareWrites({ job, writes, effects }: JobOrder, root: string): () => void {
  const placeholders = new Map<string, number>();
  for (const writePath of writes) {
    const path = fullPath(root, writePath);
    if (!isInside(root, path) && !effects.includes('outside.write')) {
      throw new Error(`${writePath} is outside the workspace. To allow that, add outside.write to jobs.${job}.effects`);
    }
    const protectedNames = effects.includes('history.write') ? ALWAYS_PROTECTED : [...ALWAYS_PROTECTED, '.git'];
    const protectedName = protectedNames.find(
      (name) => existsSync(join(root, name)) && isInside(join(root, name), path),
    );
    if (protectedName) throw new Error(`${writePath} leads into ${protectedName}, which this job may not write`);
    if (existsSync(path)) continue;

    const isFile = extname(path) !== '' && !writePath.endsWith('/');
    mkdirSync(isFile ? dirname(path) : path, { recursive: true });
    if (!isFile) continue;
    writeFileSync(path, '', { flag: 'wx' });
    placeholders.set(path, statSync(path).mtimeMs);
  }
  return () => {
    for (const [path, madeAt] of placeholders) {
      const stats = statSync(path, { throwIfNoEntry: false });
      if (stats?.size === 0 && stats.mtimeMs === madeAt) rmSync(path);
    }
  };
}

function prepareForStorage(ran: ProcessRun, redactor: Redactor): ProcessRun {
  const cleanOutput = (output: string): string => {
    const text = redactor.redact(output);
    if (!succeeded(ran.ending)) return text;
    const capture = new Capture(SUCCESS_OUTPUT_BYTES);
    capture.add(Buffer.from(text));
    return capture.text();
  };
  return { ...ran, stdout: cleanOutput(ran.stdout), stderr: cleanOutput(ran.stderr) };
}
