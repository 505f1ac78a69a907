import { setTimeout as delay } from 'node:timers/promises';
import { readProcessStat } from '../../core/process/identity.js';
import { cli } from '../support/cli.js';

/** Some outlast the lease. */
const PAUSES = [500, 500, 3000, 3000, 27_000];

/** Every process of Steward's, and its Redis. A service is started again soon after it is killed, and a command is not. */
export class Fleet {
  kills = 0;
  /** What each process printed that ended by itself when it should not have. */
  crashes = [];
  #durations = [];
  #members = new Set();
  #services = [];
  #outages = [];
  #started = 0;

  constructor({ env, random, tally }) {
    Object.assign(this, { env, random, tally });
  }

  /** Each process has a key of its own, so the provider can tell which one is calling. */
  #spawn(member, root, args) {
    this.#started += 1;
    member.key = `dummy-key-${String(this.#started).padStart(10, '0')}`;
    const { child, ended } = cli(root, { ...this.env, TEST_KEY: member.key }).start(...args);
    member.pid = child.pid;
    member.signal = (name) => child.kill(name);
    member.kill = (signal = 'SIGKILL') => {
      child.kill(signal);
      return ended;
    };
    member.hasEnded = false;
    return ended.then((result) => {
      member.hasEnded = true;
      return { ...result, signal: child.signalCode };
    });
  }

  async addRedis(redis) {
    await redis.start();
    this.#members.add({ name: 'redis-server', ...redis });
  }

  addService(name, root, ...args) {
    const member = { name, root };
    member.start = () => {
      this.#spawn(member, root, args).then(({ exit, stderr, signal }) => {
        if (signal === 'SIGKILL' || member.isStopped) return;
        // A worker exits if Redis is down when it starts. Restart it, as a supervisor would.
        if (exit !== 4 || !stderr.includes('Redis cannot be used'))
          this.crashes.push(`${name} exited ${exit}: ${stderr}`);
        else if (!member.isDown) this.#outage(member, () => this.#restart(member, 1000));
      });
    };
    member.start();
    this.#members.add(member);
    this.#services.push(member);
  }

  /** Runs one of the author's commands, which can be killed as any other process can. Its `exit` is then null. */
  async run(root, ...args) {
    const member = { name: 'command', root };
    this.#members.add(member);
    const began = Date.now();
    const result = await this.#spawn(member, root, ['--json', ...args]);
    if (result.exit === 0) this.#durations.push(Date.now() - began);
    this.#members.delete(member);
    this.tally.log(`exit ${result.exit}: ${args.join(' ')} ${result.exit ? result.stdout.slice(0, 300).trim() : ''}`);
    if (/"code": ?"unexpected"|\n {4}at /.test(result.stdout + result.stderr))
      this.crashes.push(`${args.join(' ')}: ${result.stdout}${result.stderr}`);
    return result;
  }

  /** How long the quickest of the last few commands took, so that a kill can be timed to fall inside one on any machine. */
  get quickestCommand() {
    return this.#durations.length > 0 ? Math.min(...this.#durations.slice(-5)) : 0;
  }

  /** The members that can be killed or paused now. */
  get running() {
    return [...this.#members].filter(({ isDown, isStopped }) => !isDown && !isStopped);
  }

  /** The member that started a process, or that started one of its ancestors. */
  ownerOf(pid) {
    if (!pid) return undefined;
    return this.running.find((member) => member.pid === pid) ?? this.ownerOf(readProcessStat(pid)?.parent);
  }

  kill(member) {
    this.kills += 1;
    this.tally.add(`SIGKILL ${member.name}`);
    this.#outage(member, async () => {
      await member.kill();
      if (member.start) await this.#restart(member, this.random.between(0, 1500));
    });
  }

  pause(member) {
    this.tally.add('SIGSTOP');
    this.#outage(member, async () => {
      member.signal('SIGSTOP');
      await delay(this.random.pick(PAUSES));
      member.signal('SIGCONT');
      // It may have been on its way out.
      if (member.hasEnded && member.start) await this.#restart(member, 0);
    });
  }

  #outage(member, cause) {
    member.isDown = true;
    const outage = cause().then(() => {
      member.isDown = false;
    });
    this.#outages.push(outage);
  }

  async #restart(member, wait) {
    await delay(wait);
    if (!member.isStopped) await member.start();
  }

  /** Resolves once all that was killed or paused is running again. */
  async recovered() {
    while (this.#outages.length > 0) await Promise.all(this.#outages.splice(0));
  }

  /** Ends the services that `isChosen` picks. Resolves to a function that starts them again. */
  async stop(signal, isChosen = () => true) {
    const chosen = this.#services.filter(isChosen);
    for (const member of chosen) member.isStopped = true;
    await this.recovered();
    await Promise.all(chosen.map((member) => member.kill(signal)));
    return () => {
      for (const member of chosen) {
        member.isStopped = false;
        member.start();
      }
    };
  }
}
