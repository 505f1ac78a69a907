import { EXIT } from '../../core/errors.js';

/** The exit code of a command that ran several checks. A failed check outranks a check that could not run. */
export function exitCodeFor(checks: readonly { result: string }[]): number {
  if (checks.some(({ result }) => result === 'fail')) return EXIT.failed;
  if (checks.some(({ result }) => result === 'unavailable')) return EXIT.unfinished;
  return EXIT.done;
}
