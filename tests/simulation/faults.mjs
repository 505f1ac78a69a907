import { rmSync } from 'node:fs';
import { deleteStore } from './database.mjs';

/** Decides when things go wrong, and counts them. Each run has its own mix, so that no kind of fault hides another. */
export class Faults {
  isOn;
  counts = {};
  writes = 0;
  #weights = new Map();

  /** With `crashAt`, the only fault is one crash. The value 2n crashes before write n, and 2n + 1 crashes after it. */
  constructor(random, crashAt) {
    Object.assign(this, { random, crashAt, isOn: crashAt === undefined });
  }

  occurs(name, probability) {
    if (!this.isOn) return false;
    if (!this.#weights.has(name)) this.#weights.set(name, this.random.pick([0, 1, 1, 2]));
    if (!this.random.chance(probability * this.#weights.get(name))) return false;
    this.count(name);
    return true;
  }

  count(name) {
    this.counts[name] = (this.counts[name] ?? 0) + 1;
  }

  /** Whether the process crashes at the current write: 'before' the commit, 'after' it, or null for no crash. */
  crashesWrite() {
    const write = this.writes++;
    const sides = ['before', 'after'];
    if (write === Math.floor(this.crashAt / 2)) {
      this.count('crash at a write');
      return sides[this.crashAt % 2];
    }
    return this.occurs('crash at a write', 0.012) ? this.random.pick(sides) : null;
  }
}

const SECOND = 1000;
const HOUR = 3600 * SECOND;
const DAY = 24 * HOUR;

/** Faults that can hit the machine at any moment of a night. Each has two chances a night, of this size. */
export const MACHINE_FAULTS = {
  'killed process': {
    chance: 0.25,
    inject({ machine, random }) {
      const victim = random.pick(machine.alive('up', 'worker'));
      if (victim) machine.kill(victim);
    },
  },
  'paused process': {
    chance: 0.25,
    inject({ machine, random }) {
      const victim = random.pick(machine.alive('up', 'worker'));
      if (victim) machine.pause(victim, random.pick([3, 25, 25, 150]) * SECOND);
    },
  },
  'small clock jump': { chance: 0.25, inject: ({ machine, random }) => machine.jump(random.between(-90, 90) * SECOND) },
  sleep: { chance: 0.25, inject: ({ machine, random }) => machine.jump(random.pick([20, 70, 6 * 3600]) * SECOND) },
  'Redis outage': {
    chance: 0.25,
    inject({ machine, random }) {
      machine.redis.isDown = true;
      machine.outside(random.pick([3, 10, 80]) * SECOND, () => Object.assign(machine.redis, { isDown: false }));
    },
  },
  'clock far ahead': { chance: 0.025, inject: (world) => setWrongClock(world, 1) },
  'clock far behind': { chance: 0.025, inject: (world) => setWrongClock(world, -1) },
  'deleted store': { chance: 0.025, inject: ({ random, projects }) => random.pick(projects).loseStore() },
  'deleted ledger': { chance: 0.05, appliesTo: ({ ledger }) => ledger !== null, inject: deleteLedger },
};

function deleteLedger({ ledger }) {
  deleteStore(ledger.database);
  rmSync(ledger.root, { recursive: true, force: true });
}

function setWrongClock({ random, wrongClock }, direction) {
  wrongClock.set(
    direction * random.pick([5 * HOUR, 3 * DAY, 45 * DAY, 3650 * DAY]),
    random.pick([10, 40, 100]) * SECOND,
  );
}
