import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { mergeCommissions } from '../../app/usecases/merge-several.js';
import { NO_PROGRESS } from '../../core/progress.js';
import { folder, read, repository, write } from './files.js';
import { commission, open, runTick } from './session.js';
import { settings } from './unattended.js';

/** Red if the file `bad` and the file `strict` are both there, so a change can pass alone and fail once it is merged. */
export const CLASH = '! { [ -e bad ] && [ -e strict ]; }';

/**
 * A workspace with a judged change for each of `works`, which is a command or `[command, terms]`. The check `test` runs
 * `check`, and `runs()` counts how often it has done so since the verdicts.
 */
export async function withChanges(works, { files = {}, check = CLASH, checks = {}, config = {} } = {}) {
  const outside = folder();
  const test = `echo >> ${outside}/runs; [ ! -e ${outside}/hook ] || . ${outside}/hook; ${check}`;
  const yaml = settings({ sandbox: 'off', checks: { test, ...checks }, ...config });
  const session = open(repository({ ...yaml, notes: 'none\n', ...files }));
  const ids = works.map((work) => {
    const [run, terms] = [work].flat();
    return commission(session, run, { checks: ['test'], urgent: true, ...terms });
  });
  await runTick(session);
  write(outside, { runs: '' });
  const merge = (which = ids, { force = false, shown = [], signal = new AbortController().signal } = {}) =>
    mergeCommissions(session, which, { force, shown }, NO_PROGRESS, signal);
  return {
    ...session,
    ids,
    outside,
    merge,
    runs: () => read(outside, 'runs').length,
    has: (path) => existsSync(join(session.root, path)),
    /** Has the next run of the check, and no other, begin with `script`. */
    inNextRun: (script) => write(outside, { hook: `rm ${outside}/hook; ${script}\n` }),
  };
}

/** For each change, `merged` or why it was not. */
export const outcomes = ({ results }) => results.map(({ commission, fault }) => fault?.message ?? commission.state);
