import { setTimeout as delay } from 'node:timers/promises';
import { isForCommission } from '../../core/records/attempt.js';
import { attemptsIn } from '../../store/attempts.js';
import { getLease } from '../../store/lease.js';
import { readStore } from './rig.js';

const WORKING = ['set-up', 'check', 'command', 'model call', 'review'];
const LANDING = ['merge', 'undo', 'push', 'pull request'];

/** The operations that a process is killed inside. Its own child or its provider holds it there, so no kill depends on luck. */
export const MOMENTS = [...WORKING, ...LANDING];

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

  /** Sets a trap at a moment that no kill has landed in yet. */
  aim() {
    const { random, programs, tally } = this.rig;
    const missed = MOMENTS.filter((moment) => tally.of(`killed inside: ${moment}`) === 0);
    if (missed.length > 0) programs.setTrap(random.pick(missed));
  }

  /** Strikes any process while the author's next command runs, and may set a trap. */
  async strike() {
    const { random, programs, fleet, tally } = this.rig;
    const spared = this.#spared();
    if (random.chance(0.6)) programs.setTrap(random.pick(spared.length > 0 ? LANDING : MOMENTS));
    await delay(random.between(0, fleet.quickestCommand));
    const exposed = fleet.running.filter(({ pid }) => !spared.includes(pid));
    const unharmed = exposed.filter(({ name }) => tally.of(`SIGKILL ${name}`) === 0);
    const victim = random.pick(unharmed.length > 0 ? unharmed : exposed);
    if (!victim || this.isResting) return;
    if (random.chance(0.9)) fleet.kill(victim);
    else fleet.pause(victim);
  }

  /** Once a third of the attempts have been lost, those who do the work are spared, or little would ever be merged. */
  #spared() {
    return readStore(this.rig.project, (store) => {
      const count = (state) => attemptsIn(store, state).filter(isForCommission).length;
      if (2 * count('unknown') <= count('judged')) return [];
      const workers = attemptsIn(store, 'started').map(({ claim }) => claim);
      return [getLease(store), ...workers].map(({ process }) => process.pid);
    });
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
