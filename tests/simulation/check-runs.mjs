import { isSame, sourceOf } from './code.mjs';

const failuresOf = ({ results }) => Object.keys(results).filter((name) => results[name] === 'fail');

/**
 * Every tree that the set-up or the check was started on, and what the check found. A run counts for its tree, whichever
 * attempt made it, since Steward may use a result again.
 */
export class CheckRuns {
  #runs = [];

  /**
   * The caller sets `results` if a check runs to its end, and `isBuilt` if a set-up succeeds. `by` is the attempt or, for
   * a merge, the process.
   */
  started(tree, order, by = order?.attempt) {
    const { commission, attempt, base } = order ?? {};
    const run = { tree, commission, attempt, by, base: base?.commit, results: null, isBuilt: false };
    this.#runs.push(run);
    return run;
  }

  #finished(isWanted) {
    return this.#runs.filter((run) => run.results && isWanted(run));
  }

  wasStartedOn(tree) {
    return this.#runs.some((run) => isSame(run.tree, tree));
  }

  /** Whether a run on the work had no failure but those that were already red. `isOnBase` is given both runs. */
  wasGreen(isOnWork, isOnBase) {
    return this.#finished(isOnWork).some((run) => this.#newFailures(run, isOnBase).length === 0);
  }

  /** Whether the check could not run on `tree`, or its only new failures were in tests that gave two results. */
  wasInDoubt(tree, isOnBase) {
    const runs = this.#runs.filter((run) => isSame(run.tree, tree) && !run.isBuilt);
    const differs = (some, name) => new Set(some.map(({ results }) => results[name])).size > 1;
    return runs.some((run) => {
      if (!run.results) return true;
      const onBase = this.#finished((other) => isOnBase(other, run));
      return run.attempt && this.#newFailures(run, isOnBase).every((name) => differs(onBase, name));
    });
  }

  /**
   * A test was already red if it failed each time that this attempt ran it on the base. An attempt that never did has used
   * an earlier failure, which is shared only once seen twice. A merge runs the base straight after the work.
   */
  #newFailures(run, isOnBase) {
    const own = this.#finished(({ by }) => by === run.by);
    const compared = (run.attempt ? own : own.slice(own.indexOf(run) + 1).slice(0, 1)).filter((other) =>
      isOnBase(other, run),
    );
    const reusable = run.attempt && run.base ? this.#finished((other) => isOnBase(other, run)) : [];
    return failuresOf(run).filter((name) => {
      const fails = ({ results }) => results[name] === 'fail';
      return !(compared.length > 0 ? compared.every(fails) : reusable.filter(fails).length >= 2);
    });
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
