import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { mergeCommissions } from '../../app/usecases/merge-several.js';
import { NO_PROGRESS } from '../../core/progress.js';
import { openCards } from '../../store/cards.js';
import { folder, read, repository, write } from './files.js';
import { commission, open, runTick } from './session.js';
import { settings } from './unattended.js';

/** Red if the file `bad` and the file `strict` are both there, so a change can pass alone and fail once it is merged. */
export const CLASH = '! { [ -e bad ] && [ -e strict ]; }';

/**
 * A workspace with a judged change for each of `works`, which is a command or `[command, terms]`. The check `test` runs
 * `check`, and `runs()` counts how often it has done so since the verdicts.
 */
export async function withChanges(works, { files = {}, check = CLASH, checks = {}, before = () => {} } = {}) {
  const outside = folder();
  const test = `echo >> ${outside}/runs; [ ! -e ${outside}/hook ] || . ${outside}/hook; ${check}`;
  const yaml = settings({ sandbox: 'off', checks: { test, ...checks } });
  const session = open(repository({ ...yaml, notes: 'none\n', ...files }));
  before(session);
  const ids = works.map((work) => {
    const [run, terms] = [work].flat();
    return commission(session, run, { checks: ['test'], urgent: true, ...terms });
  });
  await runTick(session);
  write(outside, { runs: '' });
  const cards = ids.map((id) => openCards(session.store).find(({ payload }) => payload.commission === id)?.id);
  const merge = (which = ids, { force = false, shown = [], signal = new AbortController().signal } = {}) =>
    mergeCommissions(session, which, { force, shown }, NO_PROGRESS, signal);
  return {
    ...session,
    ids,
    /** In the order of `ids`. They are numbered in the order in which the work ended. */
    cards,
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
