import { isSame, sourceOf } from './code.mjs';

const failuresOf = ({ results }) => Object.keys(results).filter((name) => results[name] === 'fail');

/**
 * Every tree that the set-up or the check was started on, and what the check found. A run counts for its tree, whichever
 * attempt made it, since Steward may use a result again.
 */
export class CheckRuns {
  #runs = [];

  /** The caller sets `results` if a check runs to its end. */
  started(tree, order) {
    const run = { tree, commission: order?.commission, attempt: order?.attempt, results: null };
    this.#runs.push(run);
    return run;
  }

  #finished(isWanted) {
    return this.#runs.filter((run) => run.results && isWanted(run));
  }

  wasStartedOn(tree) {
    return this.#runs.some((run) => isSame(run.tree, tree));
  }

  /** Whether a run on the work had no failure but those that were also seen without the work. */
  wasGreen(isOnWork, isWithoutWork) {
    const excused = new Set(this.#finished(isWithoutWork).flatMap(failuresOf));
    return this.#finished(isOnWork).some((run) => failuresOf(run).every((name) => excused.has(name)));
  }

  /** Whether a test that passed on `tree` was seen to fail on the source of `base`. */
  wentFromRedToGreen(base, tree) {
    const red = this.#finished((run) => isSame(sourceOf(run.tree), sourceOf(base))).flatMap(failuresOf);
    return this.#finished((run) => isSame(run.tree, tree)).some(({ results }) =>
      red.some((name) => results[name] === 'pass'),
    );
  }

  /** The versions of files that were put to the check for these commissions. */
  versionsSeenFor(commissions) {
    return this.#runs.filter(({ commission }) => commissions.includes(commission)).flatMap(({ tree }) => tree);
  }
}
