import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { writeAtomically } from '../../core/paths.js';
import { DAY } from '../../core/time/duration.js';
import { folder } from '../support/files.js';

const PRELOAD = fileURLToPath(new URL('shifted-clock.cjs', import.meta.url));

const monthOf = (time) => new Date(time).toISOString().slice(0, 7);

/** The calendar of Steward's processes. It is wrong by whole days, or right. The machine's own clock is never changed. */
export class ShiftedClock {
  #file = join(folder({ offset: '0' }), 'offset');
  #began = Date.now();
  #firstMonth = monthOf(this.#began);
  #laterMonthsEntered = 0;
  env = { NODE_OPTIONS: `--require ${JSON.stringify(PRELOAD)}`, SOAK_CLOCK: this.#file };

  jumpTo(days) {
    writeAtomically(this.#file, String(days * DAY));
    if (days > 0 && monthOf(Date.now() + days * DAY) > this.#firstMonth) this.#laterMonthsEntered += 1;
  }

  /** A clock that goes forward into another month begins a new budget. One that goes back never does. */
  get monthsBegun() {
    return 1 + this.#laterMonthsEntered + (monthOf(Date.now()) > this.#firstMonth ? 1 : 0);
  }

  /** When something that Steward dated really happened. A run lasts less than a day. */
  realTimeOf(time) {
    return this.#began + ((((time - this.#began) % DAY) + DAY) % DAY);
  }
}
