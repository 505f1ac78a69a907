import { text as readAll } from 'node:stream/consumers';
import { stringify } from 'yaml';
import { checkSize, LIMITS } from '../../../core/limits.js';
import { readText } from '../../../core/text/text.js';
import { CONFIG_FILE } from '../../../core/workspace.js';
import { readCrontab } from '../../../jobs/crontab.js';
import type { Invocation } from '../invocation.js';
import type { Output } from '../output.js';

const ADVICE = `# Paste this into ${CONFIG_FILE}. Each job is paused, so that it does not run beside cron.
# A job runs in the workspace and in the sandbox: give it the reads, writes and effects that it needs,
# and gates. Try it with "steward job run NAME". Then take it out of cron, and remove "paused".
`;

export async function importCrontab(
  invocation: Invocation,
  typed: string,
  options: { system?: boolean },
): Promise<Output> {
  const path = invocation.path(typed);
  const text = typed === '-' ? await readAll(process.stdin) : readText(path, typed, LIMITS.configBytes, 'bad-file');
  checkSize('The crontab', Buffer.byteLength(text), LIMITS.configBytes);
  const name = typed === '-' ? 'the crontab' : typed;
  const { jobs, skipped } = readCrontab(text, name, options.system ?? /^\/etc\/(crontab$|cron\.d\/)/.test(path));
  return {
    json: { jobs: Object.fromEntries(jobs), skipped },
    text: jobs.size > 0 ? ADVICE + stringify({ jobs }, { lineWidth: 0, aliasDuplicateObjects: false }).trimEnd() : '',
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
