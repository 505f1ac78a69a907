import { AsyncLocalStorage } from 'node:async_hooks';
import { once } from 'node:events';

/** Which simulated process is running, and for which attempt. */
const context = new AsyncLocalStorage();

export const running = () => context.getStore() ?? {};
export const runningAs = (changes, action) => context.run({ ...running(), ...changes }, action);

/** Higher than any real process id, so that /proc has no entry for a simulated process. */
const FIRST_PID = 10_000_000;

/**
 * Simulates time and processes. One timer fires at a time, and the next waits until Node is idle, so the seed decides
 * the order of everything.
 */
export class Machine {
  uptime = 0;
  processes = new Map();
  #timers = [];

  constructor(startAt) {
    this.bootedAt = startAt;
  }

  get now() {
    return this.bootedAt + this.uptime;
  }

  /** Simulates sleep or a clock change. The calendar moves, and timers do not. */
  jump(ms) {
    this.bootedAt += ms;
  }

  start(name, main) {
    const process = { name, pid: FIRST_PID + this.processes.size, state: 'running', held: [], onDeath: [] };
    this.processes.set(process.pid, process);
    context.run({ machine: this, process }, () => this.after(0, () => main(process)));
    return process;
  }

  alive(...names) {
    return [...this.processes.values()].filter(({ name, state }) => state !== 'dead' && names.includes(name));
  }

  /** Like SIGKILL: none of the process's timers fires again. */
  kill(process) {
    if (process.state === 'dead') return;
    process.state = 'dead';
    for (const release of process.onDeath) release();
  }

  /** Like SIGSTOP, followed by SIGCONT after `ms`. */
  pause(process, ms) {
    if (process.state !== 'running') return;
    process.state = 'paused';
    this.outside(ms, () => {
      if (process.state === 'paused') process.state = 'running';
      this.#timers.unshift(...process.held.splice(0));
    });
  }

  /** A timer of the running process, or of the one that `as` names. */
  after(ms, fire, as = running()) {
    const timer = { at: this.uptime + Math.max(1, Math.ceil(ms) || 0), fire, as, cleared: false };
    const index = this.#timers.findLastIndex(({ at }) => at <= timer.at);
    this.#timers.splice(index + 1, 0, timer);
    return Object.assign(timer, { ref: () => timer, unref: () => timer });
  }

  /** A timer that belongs to no process. */
  outside(ms, fire) {
    return this.after(ms, fire, { machine: this });
  }

  /** Fires timers until the calendar reaches `time`, and calls `check` after each. */
  async runUntil(time, check) {
    this.outside(time - this.now, () => {});
    while (this.now < time) {
      const timer = this.#timers.shift() ?? this.outside(time - this.now, () => {});
      const { process: owner } = timer.as;
      if (timer.cleared || owner?.state === 'dead') continue;
      this.uptime = Math.max(this.uptime, timer.at);
      if (owner?.state === 'paused') owner.held.push(timer);
      else {
        setImmediate(() => context.run(timer.as, timer.fire));
        await once(process, 'beforeExit');
        check();
      }
    }
  }
}
