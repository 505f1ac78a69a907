import fs from 'node:fs';
import { tmpdir } from 'node:os';
import { running } from './machine.mjs';

// Node gives each of these to another thread, which costs far more than the operation does on a disk in memory.
const NAMES = [
  ...'chmod copyFile link mkdir mkdtemp rename rm rmdir symlink unlink utimes writeFile'.split(' '),
  ...'access lstat readFile readdir readlink realpath stat'.split(' '),
];

for (const name of NAMES) {
  const [later, now] = [fs.promises[name], fs[`${name}Sync`]];
  fs.promises[name] = async (...args) => {
    const { process } = running();
    if (!process) return later(...args);
    return process.state === 'dead' ? new Promise(() => {}) : now(...args);
  };
}

const { open, opendir } = fs.promises;

fs.promises.opendir = async (path, ...rest) =>
  running().process ? fs.readdirSync(path, { withFileTypes: true }) : opendir(path, ...rest);

// Only the log is opened to append.
fs.promises.open = async (path, flags, mode) => {
  if (!running().process || flags !== 'a') return open(path, flags, mode);
  fs.appendFileSync(path, '', { mode });
  return { write: async (bytes) => fs.appendFileSync(path, bytes), async close() {} };
};

// Steward often looks for a repository in the folders above its own. Nothing changes there.
const BATCH_FOLDER = `${tmpdir()}/`;
const { existsSync } = fs;
const existing = new Map();
fs.existsSync = (path) => {
  if (typeof path !== 'string' || !path.startsWith('/') || path.startsWith(BATCH_FOLDER)) return existsSync(path);
  if (!existing.has(path)) existing.set(path, existsSync(path));
  return existing.get(path);
};

// A simulated process has no entry in /proc, and a failed read is slow.
const NO_ENTRY = Object.assign(new Error('ENOENT'), { code: 'ENOENT' });
const { readFileSync } = fs;
fs.readFileSync = (path, options) => {
  if (typeof path === 'string' && /^\/proc\/\d{8}\//.test(path)) throw NO_ENTRY;
  return readFileSync(path, options);
};
