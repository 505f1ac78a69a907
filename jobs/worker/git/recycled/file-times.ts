import { lutimesSync } from 'node:fs';
import { DAY, SECOND } from '../../../../core/time/duration.js';

const STEPS = 100;
const STEP_MS = 0.01;

/**
 * The times that a recycled tree's files get. They are those of a new checkout made at one moment: they rise in small
 * steps, in the order that git writes files. A file's time depends only on its path, so neither `make` nor a test can
 * tell from it which files were written again.
 */
export class FileTimes {
  /** `paths` is in git's order. */
  static for(paths: readonly string[], madeAt: number): FileTimes {
    const perStep = Math.ceil(paths.length / STEPS);
    return new FileTimes(
      paths.filter((_, index) => index % perStep === 0),
      madeAt,
    );
  }

  private constructor(
    private readonly firstOfEachStep: readonly string[],
    private readonly madeAt: number,
  ) {}

  movedTo(madeAt: number): FileTimes {
    return new FileTimes(this.firstOfEachStep, madeAt);
  }

  /** The access time is set ahead, because then reading the file does not change it, and so leaves no trace. */
  apply(top: string, path: string): void {
    const step = this.firstOfEachStep.findLastIndex((first) => first <= path);
    lutimesSync(`${top}/${path}`, (this.madeAt + DAY) / SECOND, (this.madeAt + step * STEP_MS) / SECOND);
  }
}
