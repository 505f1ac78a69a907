import fs from 'node:fs';
import { running } from './machine.mjs';

// Node gives each of these to another thread, which costs far more than the operation does on a disk in memory.
const NAMES = 'chmod copyFile link lstat mkdir readFile readdir readlink rename rm stat symlink writeFile'.split(' ');

for (const name of NAMES) {
  const [later, now] = [fs.promises[name], fs[`${name}Sync`]];
  fs.promises[name] = async (...args) => {
    const { process } = running();
    if (!process) return later(...args);
    return process.state === 'dead' ? new Promise(() => {}) : now(...args);
  };
}
