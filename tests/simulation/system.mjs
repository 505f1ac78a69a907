import childProcess from 'node:child_process';
import { EventEmitter } from 'node:events';
import fs from 'node:fs';
import { syncBuiltinESMExports } from 'node:module';
import timers from 'node:timers/promises';
import { running } from './machine.mjs';

/**
 * Replaces the real clock, timers, process ids, child processes and network with simulated ones. Steward's code is not
 * changed, and its store and files are real. Import this file before any of Steward's code.
 */
const RealDate = Date;
const realPid = process.pid;
const now = () => running().machine?.now ?? RealDate.now();

globalThis.Date = new Proxy(RealDate, {
  construct: (target, args) => new target(...(args.length > 0 ? args : [now()])),
  get: (target, key) => (key === 'now' ? now : target[key]),
});
performance.now = () => running().machine?.uptime ?? 0;

globalThis.setTimeout = (fire, ms, ...args) => running().machine.after(ms, () => fire(...args));
globalThis.clearTimeout = globalThis.clearInterval = (timer) => timer && Object.assign(timer, { cleared: true });
globalThis.setInterval = (fire, ms) => {
  const again = () => {
    if (first.cleared) return;
    setTimeout(again, ms);
    fire();
  };
  const first = setTimeout(again, ms);
  return first;
};
timers.setTimeout = (ms, value, { signal } = {}) =>
  new Promise((resolve, reject) => {
    signal?.throwIfAborted();
    const abort = () => reject(clearTimeout(timer) && signal.reason);
    const timer = setTimeout(() => {
      signal?.removeEventListener('abort', abort);
      resolve(value);
    }, ms);
    signal?.addEventListener('abort', abort, { once: true });
  });
AbortSignal.timeout = (ms) => {
  const controller = new AbortController();
  setTimeout(() => controller.abort(new DOMException('Timed out', 'TimeoutError')), ms);
  return controller.signal;
};

// On Linux, Steward would search the real /proc for what its commands left behind.
Object.defineProperty(process, 'platform', { value: 'simulated' });
Object.defineProperty(process, 'pid', { get: () => running().process?.pid ?? realPid });

const children = new Map();
let lastChild = 0;

process.kill = (pid, signal) => {
  if (pid < 0) return children.get(-pid)?.(signal);
  if (running().machine.processes.get(pid)?.state === 'dead')
    throw Object.assign(new Error('ESRCH'), { code: 'ESRCH' });
  return true;
};

/** The process runner starts everything through a shell. The first three arguments belong to that shell. */
childProcess.spawn = (_shell, words, { cwd, env }) => {
  const { machine, process: parent } = running();
  const child = Object.assign(new EventEmitter(), { pid: ++lastChild, stdio: [] });
  child.stdout = new EventEmitter();
  child.stderr = new EventEmitter();
  if (parent.state === 'dead') return child;
  const { ms, code, stdout = '', ended } = machine.programs(words.slice(3), cwd, env);
  const exit = (signal) => {
    if (!children.delete(child.pid)) return;
    if (!signal) ended?.();
    child.stdout.emit('data', Buffer.from(stdout));
    for (const event of ['exit', 'close']) child.emit(event, signal ? null : code, signal);
  };
  children.set(child.pid, (signal) => setTimeout(exit, 1, signal));
  parent.onDeath.push(() => children.delete(child.pid));
  setTimeout(exit, ms, null);
  return child;
};

globalThis.fetch = (url, request) => running().machine.network(new URL(url), request);

// Steward must work when a doorbell ring is lost, so the simulator loses all of them.
fs.watch = () => Object.assign(new EventEmitter(), { close() {} });

syncBuiltinESMExports();
