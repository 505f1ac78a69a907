/** Decides when things go wrong, and counts them. Each run has its own mix, so that no kind of fault hides another. */
export class Faults {
  isOn;
  counts = {};
  writes = 0;
  #weights = new Map();

  /** Given `crashAt`, nothing goes wrong but one crash: before write n for 2n, and after it for 2n + 1. */
  constructor(dice, crashAt) {
    Object.assign(this, { dice, crashAt, isOn: crashAt === undefined });
  }

  strikes(name, share) {
    if (!this.isOn) return false;
    if (!this.#weights.has(name)) this.#weights.set(name, this.dice.pick([0, 1, 1, 2]));
    return this.dice.chance(share * this.#weights.get(name)) && this.count(name);
  }

  count(name) {
    this.counts[name] = (this.counts[name] ?? 0) + 1;
    return true;
  }

  /** Whether the write in hand is its process's last: 'before' the commit, 'after' it, or null. */
  crashesWrite() {
    const write = this.writes++;
    const sides = ['before', 'after'];
    if (write === Math.floor(this.crashAt / 2)) return this.count('crash at a write') && sides[this.crashAt % 2];
    return this.strikes('crash at a write', 0.012) ? this.dice.pick(sides) : null;
  }
}

const SECOND = 1000;

/** What may befall the machine at any moment of a night. */
export const MISHAPS = {
  'killed process'({ machine, dice }) {
    const victim = dice.pick(machine.alive('up', 'worker'));
    if (victim) machine.kill(victim);
  },
  'paused process'({ machine, dice }) {
    const victim = dice.pick(machine.alive('up', 'worker'));
    if (victim) machine.pause(victim, dice.pick([3, 25, 25, 150]) * SECOND);
  },
  'clock jump': ({ machine, dice }) => machine.jump(dice.between(-90, 90) * SECOND),
  sleep: ({ machine, dice }) => machine.jump(dice.pick([20, 70, 6 * 3600]) * SECOND),
  'Redis outage'({ machine, dice }) {
    machine.redis.isDown = true;
    machine.outside(dice.pick([3, 10, 80]) * SECOND, () => Object.assign(machine.redis, { isDown: false }));
  },
};
