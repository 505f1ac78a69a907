import { AsyncLocalStorage } from 'node:async_hooks';

/** Which simulated process is running, and for which project and attempt. */
const context = new AsyncLocalStorage();

export const running = () => context.getStore() ?? {};
export const runningAs = (changes, action) => context.run({ ...running(), ...changes }, action);

/** Higher than any real process id, so that /proc has no entry for a simulated process. */
const FIRST_PID = 10_000_000;

/** Steward's timers up to this length are its polls: passes, heartbeats, and waits for the lease or a reply. */
const LONGEST_POLL = 2000;
/** How late a poll may be while nothing happens. It is well within the time after which a worker gives up. */
const MOST_LATENESS = 15_000;
const MINUTE = 60_000;

/**
 * Simulates time and processes. One timer fires at a time, and the next waits until Node is idle, so the seed decides
 * the order of everything.
 */
export class Machine {
  uptime = 0;
  processes = new Map();
  /** How far the clock that processes read is from the true time. */
  clockError = 0;
  #timers = [];
  #latePolls = new Set();
  #activeAt = 0;

  constructor(startAt) {
    this.bootedAt = startAt;
  }

  get trueTime() {
    return this.bootedAt + this.uptime;
  }

  get now() {
    return this.trueTime + this.clockError;
  }

  /** Simulates sleep or a small correction of the clock. The calendar moves, and timers do not. */
  jump(ms) {
    this.bootedAt += ms;
    this.noteActivity();
  }

  /** Something has happened that a poll may find, so the polls that were put off are due. */
  noteActivity() {
    this.#activeAt = this.uptime;
    for (const timer of this.#latePolls) {
      this.#timers.splice(this.#timers.indexOf(timer), 1);
      timer.at = Math.max(timer.dueAt, this.uptime + 1);
      this.#insert(timer);
    }
    this.#latePolls.clear();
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
    this.noteActivity();
  }

  /** Like SIGSTOP, followed by SIGCONT after `ms`. */
  pause(process, ms) {
    if (process.state !== 'running') return;
    process.state = 'paused';
    this.outside(ms, () => {
      if (process.state === 'paused') process.state = 'running';
      this.#timers.unshift(...process.held.splice(0));
      this.noteActivity();
    });
  }

  /** A timer of the running process, or of the one that `as` names. */
  after(ms, fire, as = running()) {
    return this.#insert(new Timer(this.uptime + Math.max(1, Math.ceil(ms) || 0), fire, as));
  }

  /**
   * A timer that Steward sets. Most of a night's passes would find nothing new, so a poll is put off if the last one
   * came after the last activity. It is never put off past the minute, when slots and nights begin.
   */
  timeout(ms, fire) {
    const isIdlePoll = ms <= LONGEST_POLL && this.uptime > this.#activeAt + Math.min(ms, 100);
    if (!isIdlePoll) return this.after(ms, fire);
    const timer = this.after(Math.max(ms, Math.min(MOST_LATENESS, MINUTE - (this.now % MINUTE))), fire);
    timer.dueAt = this.uptime + Math.ceil(ms);
    this.#latePolls.add(timer);
    return timer;
  }

  /** A timer that belongs to no process. */
  outside(ms, fire) {
    return this.after(ms, fire, { machine: this });
  }

  #insert(timer) {
    this.#timers.splice(this.#timers.findLastIndex(({ at }) => at <= timer.at) + 1, 0, timer);
    return timer;
  }

  /** Fires timers until the true time reaches `time`, and calls `check` after each. */
  async runUntil(time, check) {
    this.outside(time - this.trueTime, () => {});
    while (this.trueTime < time) {
      const timer = this.#timers.shift() ?? this.outside(time - this.trueTime, () => {});
      this.#latePolls.delete(timer);
      const { process: owner } = timer.as;
      if (timer.cleared || owner?.state === 'dead') continue;
      this.uptime = Math.max(this.uptime, timer.at);
      if (owner?.state === 'paused') owner.held.push(timer);
      else {
        await fireAndSettle(timer);
        check();
      }
    }
  }
}

class Timer {
  cleared = false;

  constructor(at, fire, as) {
    Object.assign(this, { at, fire, as });
  }

  ref() {
    return this;
  }

  unref() {
    return this;
  }
}

function fireAndSettle({ as, fire }) {
  return new Promise((resolve) => {
    setImmediate(() => context.run(as, fire));
    process.once('beforeExit', resolve);
  });
}
