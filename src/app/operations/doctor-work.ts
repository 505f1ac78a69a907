import { existsSync } from 'node:fs';
import { join } from 'node:path';
import type { JobConfig } from '../../core/config/jobs.js';
import { MINUTE, SECOND, sayDuration } from '../../core/duration.js';
import { runProcess } from '../../core/process.js';
import type { Terms } from '../../core/records/commission.js';
import { BY_COMMAND } from '../../core/records/commission.js';
import { checkResult, type Ran, receiptsOf, sayEnding, succeeded } from '../../core/records/receipt.js';
import { clip, oneLine, splitLines } from '../../core/text.js';
import { agree, listOf } from '../../core/words.js';
import { commandExecutor } from '../../jobs/worker/execute.js';
import { localFolders } from '../../jobs/worker/folders.js';
import { scriptsRunBy } from '../../jobs/worker/scripts.js';
import { currentBase } from '../../orchestrator/base.js';
import { orderFor } from '../../orchestrator/dispatch.js';
import type { Session } from '../session.js';
import { fail, pass, type Seen } from './examination.js';

const BARE_CHECKOUT =
  'If it passes for you: a checkout has only what is committed. Lend it the rest with checkout.link, or build that with checkout.setup';

/** Runs a check as the gate would: in a fresh checkout of the base, after the set-up, in the sandbox. */
export async function tryCheck(
  { workspace, config, store }: Session,
  run: string,
  folder: string,
  signal: AbortSignal,
): Promise<Seen> {
  const terms: Terms = {
    ...BY_COMMAND,
    kind: 'document',
    run,
    checks: [],
    evidence: [],
    requires: [],
    effects: [],
    timeoutMs: 30 * MINUTE,
  };
  const order = orderFor(
    { id: 'doctor', item: '', title: 'Try a check', terms },
    1,
    await currentBase(workspace.root),
    config,
    store.clock.now(),
  );
  // The set-up's cache is used if there is one.
  const folders = {
    ...localFolders(workspace),
    ledger: folder,
    ...(!existsSync(workspace.worker) && { home: folder }),
  };
  const { outcome } = await commandExecutor(folders, store.clock)(order, signal);
  const [[setup], [check]] = [receiptsOf(outcome.receipts, 'setup'), receiptsOf(outcome.receipts, 'command')];

  if (setup && !succeeded(setup.ending))
    return fail(`checkout.setup ${ended(setup)}`, setup.hint ?? 'Correct checkout.setup');
  if (!check) throw new Error(outcome.fault ?? 'it did not run');
  const result = checkResult(check.ending);
  if (result === 'pass') return pass(`it passes in a fresh checkout, in ${sayDuration(check.ms)}`);
  return { result, detail: `in a fresh checkout it ${ended(check)}`, fix: check.hint ?? BARE_CHECKOUT };
}

function ended({ ending, stdout, stderr }: Ran): string {
  const last = splitLines(stderr.trim() || stdout.trim()).at(-1);
  return `${sayEnding(ending)}${last ? `: ${clip(oneLine(last), 160)}` : ''}`;
}

/** Running a job would have its effects, so this only asks whether it could start. */
export async function tryJob({ env, run, gates, wrapped }: JobConfig, root: string): Promise<Seen> {
  const scripts = [run ?? '', ...gates].flatMap((command) =>
    /\bcd |[$~*]|(^|\s)\//.test(command) ? [] : scriptsRunBy(command),
  );
  const absent = scripts.filter((script) => /\.\w+$|\//.test(script) && !existsSync(join(root, script)));
  if (absent.length > 0)
    return fail(`there is no ${listOf(absent, 'disjunction')} in the workspace`, 'Correct it in steward.yaml');
  const unset = wrapped ? [] : env.filter((name) => process.env[name] === undefined);
  if (unset.length > 0)
    return fail(
      `${listOf(unset)} ${agree(unset.length, 'is', 'are')} not set`,
      'Set it in .steward/env, or where Steward is started',
    );
  for (const command of [run ?? '', ...gates]) {
    const { ending, stderr } = await runProcess({
      argv: ['/bin/sh', '-n', '-c', command],
      cwd: '/',
      env: {},
      timeoutMs: 10 * SECOND,
    });
    if (!succeeded(ending))
      return fail(
        `the shell cannot read “${clip(oneLine(command), 60)}”: ${oneLine(stderr)}`,
        'Correct it in steward.yaml',
      );
  }
  return pass('its variables are set and its commands parse. It was not run');
}
