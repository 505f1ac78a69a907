import { execFileSync } from 'node:child_process';
import { mkdirSync, mkdtempSync, readFileSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';

/** Creates a folder with these files. It is deleted when the test file ends. */
export function folder(files = {}) {
  const root = mkdtempSync(join(tmpdir(), 'w-'));
  write(root, files);
  return root;
}

export function write(root, files) {
  for (const [path, content] of Object.entries(files)) {
    mkdirSync(dirname(join(root, path)), { recursive: true });
    writeFileSync(join(root, path), content, { mode: String(content).startsWith('#!') ? 0o755 : 0o644 });
  }
}

export function read(...path) {
  return readFileSync(join(...path), 'utf8');
}

const AS_AUTHOR = ['user.name=Author', 'user.email=author@example.com', 'maintenance.auto=false'].flatMap((setting) => [
  '-c',
  setting,
]);

export function git(root, ...args) {
  return execFileSync('git', [...AS_AUTHOR, ...args], { cwd: root, encoding: 'utf8', stdio: 'pipe' }).trim();
}

export function commit(root, message, files = {}, date = undefined) {
  commitAfter('true', root, message, files, date);
}

/** A git repository with these files in its one commit, on main. */
export function repository(files = {}, date = undefined) {
  const root = folder();
  commitAfter('git init --initial-branch=main', root, 'Begin', files, date);
  return root;
}

/** Runs `firstCommand` and commits in one shell, because starting a process takes longer than git's own work. */
function commitAfter(firstCommand, root, message, files, date) {
  write(root, files);
  const args = [...AS_AUTHOR, 'commit', '--allow-empty', '-m', message, ...(date ? ['--date', date] : [])];
  execFileSync('/bin/sh', ['-c', `${firstCommand} && git add --all && exec git "$@"`, 'commit', ...args], {
    cwd: root,
    stdio: 'pipe',
  });
}

/** A beads export. Each row needs only what the test is about. */
export function beads(rows) {
  const defaults = { status: 'open', issue_type: 'task', priority: 2, created_at: '2026-01-01T00:00:00Z' };
  return rows
    .map((row, n) => `${JSON.stringify({ id: `b-${n + 1}`, title: `Task ${n + 1}`, ...defaults, ...row })}\n`)
    .join('');
}
