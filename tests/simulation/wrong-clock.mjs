/** An order can wait this long for its worker, so work that was ordered by one clock may run by the next. */
const LINGERS = 10 * 60_000;

/**
 * Sets the machine's clock far wrong for a while. Steward cannot know which clock is right, so a wrong clock's days have
 * their own budgets. This says which clock a time was read from.
 */
export class WrongClock {
  #spells = [];

  constructor(machine) {
    this.machine = machine;
  }

  set(error, ms) {
    const { machine } = this;
    if (machine.clockError !== 0) return;
    const trueFrom = machine.now;
    machine.clockError = error;
    machine.noteActivity();
    const spell = {
      name: ` by wrong clock ${this.#spells.length + 1}`,
      trueFrom,
      from: machine.now,
      until: machine.uptime + ms,
    };
    this.#spells.unshift(spell);
    machine.outside(ms, () => {
      spell.to = machine.now;
      machine.clockError = 0;
      machine.noteActivity();
    });
  }

  get #recent() {
    return this.#spells.filter(({ until }) => this.machine.uptime < until + LINGERS);
  }

  get wasSetLately() {
    return this.#recent.length > 0;
  }

  /**
   * A function that names the clock for a slot that comes due now. A slot that a clock ahead brought on early may run again
   * when it is really due. A clock that is behind may repeat only what a store that was begun again cannot know of.
   */
  forNewSlot() {
    const spell = this.machine.clockError === 0 ? null : this.#spells[0];
    return (slotAt, { hasLostRecord }) => {
      if (!spell) return '';
      return (spell.from > spell.trueFrom ? slotAt > spell.trueFrom : hasLostRecord) ? spell.name : '';
    };
  }

  /** Empty for the right clock. `time` was read lately. The margin is for the small jumps. */
  nameAt(time) {
    const margin = 5 * 60_000;
    return (
      this.#recent.find(({ from, to = this.machine.now }) => from - margin <= time && time <= to + margin)?.name ?? ''
    );
  }
}
