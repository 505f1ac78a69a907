import { existsSync } from 'node:fs';
import { join } from 'node:path';
import type { JobConfig } from '../../core/config/jobs.js';
import { environment } from '../../core/environment.js';
import { runProcess } from '../../core/process/run.js';
import type { Check } from '../../core/records/commission.js';
import { sayTests } from '../../core/records/proof.js';
import { type CheckReceipt, checkResult, sayEnding, succeeded } from '../../core/records/receipt.js';
import { failingIn } from '../../core/records/test-results.js';
import { sandboxFor } from '../../core/sandbox/find.js';
import { clip, oneLine } from '../../core/text/text.js';
import { count, listOf, pluralize } from '../../core/text/words.js';
import { MINUTE, SECOND, sayDuration } from '../../core/time/duration.js';
import type { CheckSettings } from '../../jobs/worker/checks/causes/cause.js';
import { redactorForOrder } from '../../jobs/worker/redact.js';
import { scriptsRunBy } from '../../jobs/worker/scripts.js';
import type { OpenWorkspace } from '../../orchestrator/runtime/context.js';
import { checkOnBase } from './check-on-base.js';
import { type DiagnosticResult, fail, pass } from './diagnostic.js';
import { sayDiagnosis, sayError } from './doctor-advice.js';
import { CauseSearch, isGreen } from './doctor-causes.js';
import { installGuesses } from './doctor-installs.js';
import { limitedTrial } from './doctor-trial.js';

const TIME_LIMIT = 30 * MINUTE;
const NO_CAUSE_FOUND =
  'No difference between your folder and a checkout was found to explain it. If it passes for you, see docs/checkouts.md';

/**
 * Runs a check as the gate would: in a fresh checkout of the base, after the set-up, in the sandbox. If it fails, the
 * likely fixes are tried in the same way.
 */
export async function tryCheck(
  opened: OpenWorkspace,
  check: Check,
  folder: string,
  signal: AbortSignal,
): Promise<DiagnosticResult> {
  const { workspace, config, store } = opened;
  const { root } = workspace;
  const { clock } = store;
  const base = await checkOnBase(opened, folder, signal);
  const runWith = (settings: CheckSettings, timeoutMs: number): Promise<CheckReceipt> =>
    base.run(base.orderFor(check, settings, timeoutMs));

  const settings = { run: check.run, checkout: config.checkout, sandbox: config.sandbox };
  const run = await runWith(settings, TIME_LIMIT);
  if (isGreen(run)) return passing(run, check);
  const platform = (await sandboxFor(config.sandbox)) && process.platform;
  const place = { order: base.orderFor(check, settings, TIME_LIMIT), root, platform };
  const trial = limitedTrial(runWith, { root, folder, clock, signal });
  const diagnosis = await new CauseSearch(place, settings, run, trial).diagnose(installGuesses(root, check.run));
  const fix = sayDiagnosis(diagnosis, check, settings, config.checkout) ?? run.hint;
  return failing(run, fix && redactorForOrder(place.order, root).redact(fix));
}

function failing(run: CheckReceipt, fix: string | null): DiagnosticResult {
  const titles = failingIn(run).map(({ title }) => title);
  if (titles.length > 0) {
    const somePass = run.tests?.kind === 'listed' && run.tests.passed > 0;
    const meaning = somePass
      ? 'It gives results by test, so work is not blamed for that'
      : 'No test passes, so all work that leaves it red fails';
    return fail(`in a fresh checkout it fails in ${sayTests(titles)}. ${meaning}`, fix ?? NO_CAUSE_FOUND);
  }
  if (run.ending.kind === 'not-started' && run.ending.cause.startsWith('checkout.setup'))
    return fail(`${run.ending.cause}${sayError(run)}`, fix ?? 'Correct checkout.setup');
  const result = checkResult(run.ending);
  const noResults = result === 'fail' && run.tests?.kind !== 'listed' ? '. It gave no results by test' : '';
  const detail = `in a fresh checkout it ${sayEnding(run.ending)}${sayError(run)}${noResults}`;
  return { result, detail, fix: fix ?? NO_CAUSE_FOUND };
}

function passing(run: CheckReceipt, check: Check): DiagnosticResult {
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
  return 'Have it print TAP (as "mocha --reporter tap" does), or write JUnit XML and name that file, as in { run: COMMAND, junit: report.xml }';
}

/** Checks only that the job could start, because running it would have real effects. */
export async function tryJob({ env, run, gates, wrapped }: JobConfig, root: string): Promise<DiagnosticResult> {
  const commands = [run ?? '', ...gates];
  // Paths cannot be checked in a command that changes folder, expands something or uses an absolute path.
  const scripts = commands.flatMap((command) => (/\bcd |[$~*]|(^|\s)\//.test(command) ? [] : scriptsRunBy(command)));
  const missing = scripts.filter((script) => /\.\w+$|\//.test(script) && !existsSync(join(root, script)));
  if (missing.length > 0)
    return fail(`there is no ${listOf(missing, 'disjunction')} in the workspace`, 'Correct it in steward.yaml');
  const unset = wrapped ? [] : env.filter((name) => environment()[name] === undefined);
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
