import { existsSync } from 'node:fs';
import { join } from 'node:path';
import type { JobConfig } from '../../core/config/jobs.js';
import { runProcess } from '../../core/process/run.js';
import { type Check, termsForCheck } from '../../core/records/commission.js';
import { sayTests } from '../../core/records/proof.js';
import { checkResult, type ProcessRun, sayEnding, succeeded } from '../../core/records/receipt.js';
import { failingIn } from '../../core/records/test-results.js';
import { errorLine } from '../../core/text/error-line.js';
import { clip, oneLine } from '../../core/text/text.js';
import { count, listOf, pluralize } from '../../core/text/words.js';
import { MINUTE, SECOND, sayDuration } from '../../core/time/duration.js';
import { checkBase } from '../../jobs/worker/checks/recheck.js';
import { localFolders } from '../../jobs/worker/folders.js';
import { scriptsRunBy } from '../../jobs/worker/scripts.js';
import { currentBase } from '../../orchestrator/dispatch/base.js';
import { orderFor } from '../../orchestrator/dispatch/commissions.js';
import type { OpenWorkspace } from '../../orchestrator/runtime/context.js';
import { type DiagnosticResult, fail, pass } from './diagnostic.js';

const FRESH_CHECKOUT_HINT =
  'If it passes for you: a checkout has only what is committed. Give it the rest with checkout.link, or build that with checkout.setup';

/** Runs a check as the gate would: in a fresh checkout of the base, after the set-up, in the sandbox. */
export async function tryCheck(
  { workspace, config, store }: OpenWorkspace,
  check: Check,
  folder: string,
  signal: AbortSignal,
): Promise<DiagnosticResult> {
  const terms = termsForCheck(check, 30 * MINUTE);
  const order = orderFor(
    { id: 'doctor', item: '', title: 'Try a check', terms },
    1,
    await currentBase(workspace.root, config.base),
    config,
    store.clock.now(),
  );
  // The set-up's cache is used if there is one.
  const folders = {
    ...localFolders(workspace),
    scratchList: folder,
    ...(!existsSync(workspace.worker) && { home: folder }),
  };
  const [run] = await checkBase(order, folders, store.clock, signal);
  if (!run) throw new Error('it did not run');
  const result = checkResult(run.ending);
  const failing = failingIn(run).map(({ title }) => title);
  if (failing.length > 0) {
    const somePass = run.tests?.kind === 'listed' && run.tests.passed > 0;
    const meaning = somePass
      ? 'It gives results by test, so work is not blamed for that'
      : 'No test passes, so all work that leaves it red fails';
    const detail = `in a fresh checkout it fails in ${sayTests(failing)}. ${meaning}`;
    return { result: 'fail', detail, fix: run.hint ?? FRESH_CHECKOUT_HINT };
  }
  if (run.ending.kind === 'not-started' && run.ending.cause.startsWith('checkout.setup'))
    return fail(`${run.ending.cause}${sayError(run)}`, run.hint ?? 'Correct checkout.setup');
  if (result !== 'pass') {
    const noResults = result === 'fail' && run.tests?.kind !== 'listed' ? '. It gave no results by test' : '';
    return {
      result,
      detail: `in a fresh checkout it ${sayEnding(run.ending)}${sayError(run)}${noResults}`,
      fix: run.hint ?? FRESH_CHECKOUT_HINT,
    };
  }

  const passes = `it passes in a fresh checkout, in ${sayDuration(run.ms)}`;
  if (run.tests?.kind === 'listed') return pass(`${passes}, with results for ${count(run.tests.total, 'test')}`);
  if (run.tests)
    return fail(
      `${passes}, but ${run.tests.cause}`,
      `No work can pass until it can be read. ${howToGetResults(check)}`,
    );
  return {
    ...pass(`${passes}. It gives no results by test, so only its exit status is known`),
    fix: `If it runs tests: ${howToGetResults(check)}`,
  };
}

function howToGetResults({ run }: Check): string {
  if (/\bNODE_OPTIONS=/.test(run))
    return 'Keep what Steward puts in NODE_OPTIONS, as in NODE_OPTIONS="$NODE_OPTIONS …"';
  if (/-m unittest\b/.test(run)) return 'Add -v after "unittest"';
  if (/\bgo test\b/.test(run)) return 'Add -json after "go test"';
  return 'Have it print TAP, or write JUnit XML and name that file, as in { run: COMMAND, junit: report.xml }';
}

function sayError(run: ProcessRun): string {
  const line = errorLine(run, 160);
  return line ? `: ${line}` : '';
}

/** Checks only that the job could start, because running it would have real effects. */
export async function tryJob({ env, run, gates, wrapped }: JobConfig, root: string): Promise<DiagnosticResult> {
  const commands = [run ?? '', ...gates];
  // Paths cannot be checked in a command that changes folder, expands something or uses an absolute path.
  const scripts = commands.flatMap((command) => (/\bcd |[$~*]|(^|\s)\//.test(command) ? [] : scriptsRunBy(command)));
  const missing = scripts.filter((script) => /\.\w+$|\//.test(script) && !existsSync(join(root, script)));
  if (missing.length > 0)
    return fail(`there is no ${listOf(missing, 'disjunction')} in the workspace`, 'Correct it in steward.yaml');
  const unset = wrapped ? [] : env.filter((name) => process.env[name] === undefined);
  if (unset.length > 0)
    return fail(
      `${listOf(unset)} ${pluralize(unset.length, 'is', 'are')} not set`,
      'Set it in .steward/env, or where Steward is started',
    );
  for (const command of commands) {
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
