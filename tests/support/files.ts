import { execFileSync } from 'node:child_process';
import { mkdirSync, mkdtempSync, readFileSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';

/** A new folder that holds these files. It goes when the test file ends. */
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

export function git(root, ...args) {
  const identity = ['-c', 'user.name=Author', '-c', 'user.email=author@example.com'];
  return execFileSync('git', [...identity, ...args], { cwd: root, encoding: 'utf8', stdio: 'pipe' }).trim();
}

export function commit(root, message, files = {}, date = undefined) {
  write(root, files);
  git(root, 'add', '--all');
  git(root, 'commit', '--allow-empty', '-m', message, ...(date ? ['--date', date] : []));
  return git(root, 'rev-parse', 'HEAD');
}

/** A git repository with these files in its one commit, on main. */
export function repository(files = {}, date = undefined) {
  const root = folder();
  git(root, 'init', '--initial-branch=main');
  commit(root, 'Begin', files, date);
  return root;
}

/** A beads export. Each row needs only what the test is about. */
export function beads(rows) {
  const usual = { status: 'open', issue_type: 'task', priority: 2, created_at: '2026-01-01T00:00:00Z' };
  return rows
    .map((row, n) => `${JSON.stringify({ id: `b-${n + 1}`, title: `Task ${n + 1}`, ...usual, ...row })}\n`)
    .join('');
}
