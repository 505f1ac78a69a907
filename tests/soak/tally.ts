import { appendFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';

/** Counts what the rig has done, and writes it in order to `rig.log`, for finding the cause of a violation. */
export class Tally {
  counts = {};

  log(line) {
    appendFileSync(join(tmpdir(), 'rig.log'), `${new Date().toISOString()} ${line}\n`);
  }

  add(what) {
    this.counts[what] = this.of(what) + 1;
    this.log(what);
  }

  of(what) {
    return this.counts[what] ?? 0;
  }
}
