import { lstat, readFile } from 'node:fs/promises';
import { join } from 'node:path';
import { glob } from 'tinyglobby';
import { checkNamed } from '../../core/config/checks.js';
import type { Config } from '../../core/config/schema.js';
import { tryGit } from '../../core/git/git.js';
import { LIMITS } from '../../core/limits.js';
import type { JobOrder } from '../../core/records/order.js';
import { type CheckResult, checkResult, receiptsOf, sayEnding } from '../../core/records/receipt.js';
import type { Forbid, Probe, ProbeResult } from '../../core/records/ruling.js';
import { sayCheck } from '../../core/records/verdict.js';
import { errorLine } from '../../core/text/error-line.js';
import { anyDepthMatcher } from '../../core/text/globs.js';
import { matchingLines } from '../../core/text/pattern.js';
import { clip, oneLine, splitLines } from '../../core/text/text.js';
import { listOf } from '../../core/text/words.js';
import type { Clock } from '../../core/time/clock.js';
import { MINUTE } from '../../core/time/duration.js';
import type { Workspace } from '../../core/workspace.js';
import { ALWAYS_PROTECTED, STATE_FOLDER } from '../../core/workspace.js';
import { orderExecutor } from '../../jobs/worker/execute.js';
import { localFolders } from '../../jobs/worker/folders.js';
import { gate } from '../gates/gate.js';

const FILES_AT_ONCE = 200;
const CHECK_TIMEOUT = 10 * MINUTE;

export async function runProbe(
  workspace: Workspace,
  config: Config,
  clock: Clock,
  { forbid, check }: Probe,
  signal: AbortSignal,
): Promise<ProbeResult> {
  const probed = forbid ? await search(workspace.root, forbid) : { places: [], examined: 0, skipped: 0, cause: null };
  if (check !== null) {
    const { result, detail } = await runCheck(workspace, config, clock, check, signal);
    if (result === 'fail') probed.places.push({ where: sayCheck(check), text: detail });
    if (result === 'unavailable') probed.cause = `${sayCheck(check)} ${detail}`;
    if (result === 'unavailable') probed.skipped += 1;
    else probed.examined += 1;
  }
  if (probed.places.length > 0) return { ...probed, result: 'fail' };
  return { ...probed, result: probed.cause ? 'unavailable' : 'pass' };
}

/** Runs one of the author's checks on the current workspace, in the sandbox, with no write access. */
export async function runCheck(
  workspace: Workspace,
  config: Config,
  clock: Clock,
  check: string,
  signal: AbortSignal,
): Promise<{ result: CheckResult; detail: string }> {
  const order: JobOrder = {
    for: 'job',
    attempt: 'probe',
    title: 'A probe',
    job: 'probe',
    slot: 'probe',
    dueAt: clock.now(),
    sandbox: config.sandbox,
    run: checkNamed(config.checks, check)?.run ?? check,
    timeoutMs: CHECK_TIMEOUT,
    gates: [],
    reads: config.checkout.link,
    writes: [],
    discards: ['**'],
    env: [],
    effects: [],
  };
  const { outcome } = await orderExecutor(localFolders(workspace), clock, gate)(order, signal);
  const [ran] = receiptsOf(outcome.receipts, 'command');
  if (!ran) return { result: 'unavailable', detail: `could not be run: ${outcome.fault}` };
  const line = errorLine(ran, 160);
  const detail = `${sayEnding(ran.ending)}${line ? `: ${line}` : ''}`;
  // A check that the sandbox stopped shows nothing about the workspace.
  return ran.hint
    ? { result: 'unavailable', detail: `${detail}. It may read the workspace, and has no network` }
    : { result: checkResult(ran.ending), detail };
}

async function search(root: string, { pattern, globs }: Forbid): Promise<Omit<ProbeResult, 'result'>> {
  const paths = (await filesIn(root)).filter(anyDepthMatcher(globs)).filter((path) => !ALWAYS_PROTECTED.includes(path));
  const found: Omit<ProbeResult, 'result'> = { places: [], examined: 0, skipped: 0, cause: null };
  for (let from = 0; from < paths.length; from += FILES_AT_ONCE) {
    const read = await Promise.all(
      paths.slice(from, from + FILES_AT_ONCE).map(async (path) => ({ path, text: await textOfFile(join(root, path)) })),
    );
    const files = read.flatMap(({ path, text }) => (typeof text === 'string' ? { path, text } : []));
    const matches = matchingLines(
      pattern,
      files.map(({ text }) => text),
    );
    if (!matches)
      return { ...found, skipped: paths.length - found.examined, cause: 'its pattern takes too long to search for' };
    found.examined += files.length;
    found.skipped += read.filter(({ text }) => text === null).length;
    for (const [index, { path, text }] of files.entries()) {
      const lines = matches[index]?.length ? splitLines(text) : [];
      for (const line of matches[index] ?? [])
        found.places.push({ where: `${path}:${line}`, text: clip(oneLine(lines[line - 1] ?? ''), 160) });
    }
  }
  return found.examined === 0 ? { ...found, cause: `no text file matches ${listOf(globs, 'disjunction')}` } : found;
}

/** The files under `root`. In a git repository, ignored files are left out. */
async function filesIn(root: string): Promise<string[]> {
  const listed = await tryGit(root, ['ls-files', '-z', '--cached', '--others', '--exclude-standard']);
  const ignore = ['**/node_modules/**', `${STATE_FOLDER}/**`];
  const paths =
    listed?.split('\0').filter(Boolean) ??
    (await glob('**', { cwd: root, dot: true, ignore, followSymbolicLinks: false }));
  return [...new Set(paths)].sort();
}

/** Undefined if the path is not a text file. Null if the file could not be read. */
async function textOfFile(path: string): Promise<string | null | undefined> {
  const stats = await lstat(path).catch(() => null);
  if (!stats?.isFile()) return undefined;
  const text = stats.size > LIMITS.editedBytes ? null : await readFile(path, 'utf8').catch(() => null);
  return text?.includes('\0') ? undefined : text;
}
