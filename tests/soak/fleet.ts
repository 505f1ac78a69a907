import { setTimeout as delay } from 'node:timers/promises';
import { cli } from '../support/cli.js';
import { folder, git } from '../support/files.js';

/** Two `up`s, a worker in a clone, and their Redis. Each is started again soon after it is killed. */
export class Fleet {
  counts = {};
  /** The stderr of each process that exited unexpectedly. */
  crashes = [];
  #members = [];
  #pending = [];

  constructor(live, redis, random) {
    const clone = folder();
    git(clone, 'clone', '--no-local', live.root, '.');
    const up = () => live.start('up', '--port', '0');
    const worker = () => cli(clone).start('worker', '--redis', redis.url, '--concurrency', '1');
    this.random = random;
    this.#members = [
      { name: 'redis-server', ...redis },
      ...[up, up, worker].map((start) => ({ name: start.name, ...this.#steward(start) })),
    ];
  }

  #steward(begin) {
    let running = null;
    const start = () => {
      running = begin();
      const started = running;
      started.ended.then(({ exit, stderr }) => {
        // A worker exits if Redis is down when it starts. Restart it, as a supervisor would.
        if (exit === 4 && stderr.includes('Redis cannot be used')) start();
        else if (!started.isEnding) this.crashes.push(stderr);
      });
    };
    const end = (signal) => {
      running.isEnding = true;
      running.child.kill(signal);
      return running.ended;
    };
    return { start, signal: (name) => running.child.kill(name), kill: () => end('SIGKILL'), end };
  }

  async start() {
    for (const member of this.#members) await member.start();
  }

  get kills() {
    return Object.entries(this.counts).reduce((sum, [what, n]) => sum + (what.startsWith('SIGKILL') ? n : 0), 0);
  }

  /** Kills or pauses one member. Some pauses outlast the lease. */
  killOrPauseOne() {
    const { random } = this;
    const victim = random.pick(this.#members.filter(({ isDown }) => !isDown));
    if (!victim) return;
    const signal = random.chance(0.8) ? 'SIGKILL' : 'SIGSTOP';
    const what = `${signal} ${victim.name}`;
    this.counts[what] = (this.counts[what] ?? 0) + 1;
    victim.isDown = true;
    const outage = async () => {
      await (signal === 'SIGKILL' ? victim.kill() : victim.signal(signal));
      await delay(signal === 'SIGKILL' ? random.between(0, 1500) : random.pick([500, 3000, 22_000]));
      await (signal === 'SIGKILL' ? victim.start() : victim.signal('SIGCONT'));
      victim.isDown = false;
    };
    this.#pending.push(outage());
  }

  recovered() {
    return Promise.all(this.#pending);
  }

  shutDown() {
    return Promise.all(this.#members.map(({ end }) => end?.('SIGTERM')));
  }
}
