import { expect, test } from 'vitest';
import { HOUR } from '../../core/time/duration.js';
import { folder, read, repository } from '../support/files.js';
import { healthSettings } from '../support/health.js';
import { countRuns, STAMP } from '../support/reuse.js';
import { commission, open, outcomeOf, runNight } from '../support/session.js';

const TAP = 'echo TAP version 13; echo ok - one; echo "ok - two # SKIP"; echo 1..2';

/** Runs a night of ten commissions and the health check. `prefix` starts the set-up and the check. */
async function night(sandbox, prefix) {
  const tally = folder({ checks: '', setups: '' });
  const note = (name) => (sandbox === 'off' ? `${prefix}echo >> ${tally}/${name}; ` : prefix);
  const session = open(repository({ 'deps.txt': 'one', '.gitignore': 'out' }), {
    sandbox,
    concurrency: 3,
    health: healthSettings(),
    checks: { test: { run: `${note('checks')}cat out; ${TAP}; ${STAMP}` } },
    checkout: { setup: `${note('setups')}${STAMP} | tee out`, setupInputs: ['deps.txt'] },
  });
  const terms = { checks: ['test'], timeoutMs: HOUR / 2 };
  const ids = Array.from({ length: 10 }, (_, n) => commission(session, `echo > file-${n}`, terms));
  await runNight(session);
  const done = ids.map((id) => outcomeOf(session, id));
  expect(done.filter(({ state }) => state === 'passed')).toHaveLength(10);
  // In the sandbox a command can write no tally, so the runs are told apart by what they print.
  if (sandbox !== 'off') return countRuns(done.flatMap(({ attempt }) => attempt.outcome.receipts));
  return { checks: read(tally, 'checks').length, setups: read(tally, 'setups').length };
}

test('check runs and set-ups for ten commissions on one base', async () => {
  // A command that names its commission is never shared.
  const baseline = await night('off', ': $STEWARD_COMMISSION; ');
  console.log(`With nothing reused: ${baseline.checks} check runs and ${baseline.setups} set-ups`);
  for (const sandbox of ['off', 'required']) {
    const { checks, setups } = await night(sandbox, '');
    console.log(`With sandbox: ${sandbox}: ${checks} check runs and ${setups} set-up`);
    expect.soft({ checks, setups }).toEqual({ checks: 11, setups: 1 });
  }
});
