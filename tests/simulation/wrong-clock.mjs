/** An order can wait this long for its worker, so work that was ordered by one clock may run by the next. */
const LINGERS = 10 * 60_000;
const DAY = 24 * 3_600_000;

const dayOf = (time) => Math.floor(time / DAY);
const dateOf = (day) => new Date(day * DAY).toISOString().slice(0, 10);

/** Sets the machine's clock far wrong for a while, and says which day's budget pays for a call. */
export class WrongClock {
  #spells = [];
  #charged = new Set();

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
      ownDays: new Set(),
      // Before the day's first call, a clock that is set to yesterday evening has not gone back for the ledger.
      seemsRight: dayOf(machine.now) === dayOf(trueFrom) - 1 && !this.#charged.has(dateOf(dayOf(trueFrom))),
    };
    this.#spells.unshift(spell);
    machine.outside(ms, () => {
      spell.to = machine.now;
      machine.clockError = 0;
      spell.endedOn = dateOf(dayOf(machine.now));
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

  /**
   * Names the day that pays for a call at `time`, which was read lately. A clock that reaches a later day looks like a
   * machine that slept, so that day has its own budget. One that is set back goes on with the true day's.
   */
  chargeAt(time) {
    const margin = 5 * 60_000; // For the small jumps.
    const { now, clockError } = this.machine;
    // The machine sleeps by day, so the right clock can soon reach a time that a wrong one has shown.
    const isRight = clockError === 0 && Math.abs(now - time) <= margin;
    const spell = !isRight && this.#recent.find(({ from, to = now }) => from - margin <= time && time <= to + margin);
    let date = dateOf(dayOf(time));
    if (spell) {
      const { from, trueFrom, name, ownDays, seemsRight } = spell;
      const trueDay = dayOf(time - from + trueFrom);
      const day = dayOf(time) + (seemsRight ? 0 : Math.max(0, dayOf(trueFrom) - dayOf(from)));
      date = dateOf(day) + (day > trueDay ? name : '');
      if (day > trueDay && from > trueFrom) ownDays.add(date);
    }
    this.#charged.add(date);
    return date;
  }

  /** When a clock that was ahead is put right, its spend counts on that day, against work that is ordered afterwards. */
  carriedTo(date, orderedAt) {
    const ended = this.#spells.filter(({ endedOn, until }) => endedOn === date && until < orderedAt);
    return ended.flatMap(({ ownDays }) => [...ownDays]);
  }
}
