import './database.mjs';
import './files.mjs';
import childProcess from 'node:child_process';
import { EventEmitter, getEventListeners } from 'node:events';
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

function SimulatedDate(...args) {
  return args.length > 0 ? new RealDate(...args) : new RealDate(now());
}
globalThis.Date = Object.assign(SimulatedDate, {
  prototype: RealDate.prototype,
  parse: Date.parse,
  UTC: Date.UTC,
  now,
});
performance.now = () => running().machine?.uptime ?? 0;

globalThis.setTimeout = (fire, ms, ...args) => running().machine.timeout(ms, () => fire(...args));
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

const { any } = AbortSignal;
const combinedSignals = [];
AbortSignal.any = (signals) => {
  combinedSignals.push(any.call(AbortSignal, signals));
  return combinedSignals.at(-1);
};

/** Node keeps a combined signal for as long as it has a listener, and with it all of a process that was killed. */
export function releaseSignals() {
  for (const signal of combinedSignals.splice(0))
    for (const listener of getEventListeners(signal, 'abort')) signal.removeEventListener('abort', listener);
}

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

/**
 * `machine.programs` says how long a program takes. Its `finish` is called at the end with the program's input, and gives
 * the exit status and the output.
 */
childProcess.spawn = (program, words, { cwd, env }) => {
  const { machine, process: parent } = running();
  let input = '';
  const stdin = Object.assign(new EventEmitter(), { end: (text) => (input = text ?? '') });
  const streams = { stdin, stdout: new EventEmitter(), stderr: new EventEmitter(), stdio: [] };
  const child = Object.assign(new EventEmitter(), { pid: ++lastChild, ...streams });
  if (parent.state === 'dead') return child;
  // The process runner starts programs through a shell, which it names "steward".
  const { ms, finish } = machine.programs(words[2] === 'steward' ? words.slice(3) : [program, ...words], cwd, env);
  const exit = (signal) => {
    if (!children.delete(child.pid)) return;
    const { code = null, stdout = '', stderr = '' } = signal ? {} : finish(input);
    child.stdout.emit('data', Buffer.from(stdout));
    child.stderr.emit('data', Buffer.from(stderr));
    for (const event of ['exit', 'close']) child.emit(event, code, signal);
  };
  children.set(child.pid, (signal) => machine.after(1, () => exit(signal)));
  parent.onDeath.push(() => children.delete(child.pid));
  machine.after(ms, () => exit(null));
  return child;
};

// These belong to the real process, which all the simulated ones share.
const { on } = process;
process.on = (event, listener) => (running().process ? process : on.call(process, event, listener));
process.features.inspector = false;
process.cpuUsage = () => ({ user: 0, system: 0 });

globalThis.fetch = (url, request) => running().machine.network(new URL(url), request);

// Steward must work when a doorbell ring is lost, so the simulator loses all of them.
fs.watch = () => Object.assign(new EventEmitter(), { close() {} });

syncBuiltinESMExports();
