import { checkSize, LIMITS } from '../../core/limits.js';
import type { Crontab } from '../../jobs/schedule/crontab.js';
import { readCrontab } from '../../jobs/schedule/crontab.js';

/** Converts a crontab to paused jobs, for the author to paste. `name` is used in messages. Nothing is written. */
export function jobsFromCrontab(text: string, name: string, hasUsers: boolean): Crontab & { warnings: string[] } {
  checkSize('The crontab', Buffer.byteLength(text), LIMITS.configBytes);
  const { jobs, skipped } = readCrontab(text, name, hasUsers);
  return {
    jobs,
    skipped,
    warnings: [
      ...skipped.map(({ line, why }) => `${name}:${line}: ${why}.`),
      ...[...jobs].flatMap(([job, { run }]) =>
        /~\/|\$\{?HOME\b|\/tmp\//.test(run)
          ? `${job} uses the home or temporary folder. List those paths under its reads or writes, or what it writes there is thrown away.`
          : [],
      ),
      ...(jobs.size === 0 ? [`There is no job in ${name}.`] : []),
    ],
  };
}
