/**
 * Runs the real git, and waits for it, so that nothing else moves meanwhile. One small shell starts each command,
 * because this process is large, and to fork it takes longer than git does.
 */
import { execFileSync, spawn } from 'node:child_process';
import { mkdtempSync, openSync, readFileSync, readSync, writeFileSync, writeSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';

const shellLine = (words) => words.map((word) => `'${word.replaceAll("'", "'\\''")}'`).join(' ');

const folder = mkdtempSync(join(tmpdir(), 'git-'));
const [commands, statuses, stdin, stdout, stderr] = ['commands', 'statuses', 'stdin', 'stdout', 'stderr'].map((name) =>
  join(folder, name),
);
execFileSync('mkfifo', [commands, statuses]);
spawn('/bin/sh', ['-c', 'exec /bin/sh <"$0" >"$1"', commands, statuses], { env: {}, stdio: 'ignore' }).unref();
// This machine's programs are no part of a seed, and Steward would search each Python on the PATH before every check.
const { PATH } = process.env;
process.env.PATH = folder;
const toShell = openSync(commands, 'w');
const fromShell = openSync(statuses, 'r');
const status = Buffer.alloc(8);

/** Commits are dated by the simulated clock. */
export function runGit(args, cwd, env, input = '') {
  const date = `@${Math.floor(Date.now() / 1000)} +0000`;
  const all = { GIT_AUTHOR_DATE: date, GIT_COMMITTER_DATE: date, GIT_CONFIG_NOSYSTEM: '1', ...env, PATH };
  const variables = Object.entries(all).flatMap(([name, value]) =>
    value === undefined ? [] : `${name}=${shellLine([value])}`,
  );
  writeFileSync(stdin, input);
  const command = `cd ${shellLine([cwd])} && ${variables.join(' ')} ${shellLine(['git', ...args])}`;
  writeSync(toShell, `{ ${command}; } <${stdin} >${stdout} 2>${stderr}; echo $?\n`);
  const code = Number.parseInt(status.toString('latin1', 0, readSync(fromShell, status)), 10);
  return { code, stdout: readFileSync(stdout), stderr: readFileSync(stderr) };
}

/** For the author, the forge and the invariants. Null if git fails. */
export function tryGit(cwd, ...args) {
  const identity = [
    '-c',
    'user.name=The author',
    '-c',
    'user.email=author@example.com',
    '-c',
    'gc.auto=0',
    '-c',
    'maintenance.auto=false',
  ];
  const { code, stdout: output } = runGit([...identity, ...args], cwd, {});
  return code === 0 ? String(output).trim() : null;
}

export function git(cwd, ...args) {
  const output = tryGit(cwd, ...args);
  if (output === null) throw new Error(`git ${args.join(' ')} failed in ${cwd}: ${readFileSync(stderr)}`);
  return output;
}
