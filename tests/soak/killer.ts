import { setTimeout as delay } from 'node:timers/promises';

/** The operations that a process is killed inside. Its own child or its provider holds it there, so no kill depends on luck. */
export const MOMENTS = ['set-up', 'check', 'command', 'model call', 'review', 'merge', 'undo', 'push', 'pull request'];

/** Kills and pauses. It strikes once for each thing that the author does, so a slow machine gets as much work done as a fast one. */
export class Killer {
  /** While it is true, nothing is killed. */
  isResting = false;
  #watch;

  constructor(rig) {
    const { fleet, programs, model } = rig;
    this.rig = rig;
    this.#watch = setInterval(() => {
      programs.releaseCaught((moment, pid) => this.#strikeInside(moment, fleet.ownerOf(pid)));
    }, 50);
    model.onCall = (moment, headers) => {
      const caller = fleet.running.find(({ key }) => key && headers.includes(key));
      if (programs.removeTrap(moment)) this.#strikeInside(moment, caller);
    };
  }

  /** Sets traps, and strikes any process a moment from now. */
  async strike() {
    const { random, programs, fleet, tally } = this.rig;
    const missed = MOMENTS.filter((moment) => tally.of(`killed inside: ${moment}`) === 0);
    if (missed.length > 0) programs.setTrap(random.pick(missed));
    if (random.chance(0.6)) programs.setTrap(random.pick(MOMENTS));
    await delay(random.between(0, 1200));
    const unharmed = fleet.running.filter(({ name }) => tally.of(`SIGKILL ${name}`) === 0);
    const victim = random.pick(unharmed.length > 0 ? unharmed : fleet.running);
    if (!victim || this.isResting) return;
    if (random.chance(0.9)) fleet.kill(victim);
    else fleet.pause(victim);
  }

  #strikeInside(moment, victim) {
    const { random, fleet, tally } = this.rig;
    if (!victim || this.isResting) return;
    const what = `killed inside: ${moment}`;
    if (tally.of(what) > 0 && random.chance(0.15)) return fleet.pause(victim);
    tally.add(what);
    fleet.kill(victim);
  }

  stop() {
    clearInterval(this.#watch);
  }
}
