import { text as readAll } from 'node:stream/consumers';
import { stringify } from 'yaml';
import { LIMITS } from '../../../core/limits.js';
import { readText } from '../../../core/text/text.js';
import { CONFIG_FILE } from '../../../core/workspace.js';
import { jobsFromCrontab } from '../../usecases/import-crontab.js';
import type { Invocation } from '../invocation.js';
import type { Output } from '../output.js';

const HEADER_COMMENT = `# Paste this into ${CONFIG_FILE}. Each job is paused, so that it does not run beside cron.
# A job runs in the workspace and in the sandbox: give it the reads, writes and effects that it needs,
# and gates. Try it with "steward job run NAME". Then take it out of cron, and remove "paused".
`;

export async function importCrontab(
  invocation: Invocation,
  pathArg: string,
  options: { system?: boolean },
): Promise<Output> {
  const path = invocation.resolvePath(pathArg);
  const text = pathArg === '-' ? await readAll(process.stdin) : readText(path, pathArg, LIMITS.configBytes, 'bad-file');
  const name = pathArg === '-' ? 'the crontab' : pathArg;
  const hasUsers = options.system ?? /^\/etc\/(crontab$|cron\.d\/)/.test(path);
  const { jobs, skipped, warnings } = jobsFromCrontab(text, name, hasUsers);
  return {
    json: { jobs: Object.fromEntries(jobs), skipped },
    text:
      jobs.size > 0
        ? HEADER_COMMENT + stringify({ jobs }, { lineWidth: 0, aliasDuplicateObjects: false }).trimEnd()
        : '',
    warnings,
  };
}
