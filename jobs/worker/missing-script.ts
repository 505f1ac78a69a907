import { existsSync } from 'node:fs';
import { join, posix } from 'node:path';
import { checkResult, type ProcessRun } from '../../core/records/receipt.js';
import type { Checkout, CheckoutFactory } from './checkout-factory.js';
import { scriptsRunBy } from './scripts.js';

const NOT_FOUND = /no such file|can(no|')t open|could not open|cannot find module|not found/i;

/**
 * `sh check.sh` and `node check.js` exit with an ordinary failure when the file is missing. If the base lacks it too,
 * the check never ran, and is no evidence against the work. If the work deleted it, the failure stands.
 */
export async function withMissingScriptNoted(
  ran: ProcessRun,
  { cwd }: Checkout,
  checkouts: CheckoutFactory,
): Promise<ProcessRun> {
  if (checkResult(ran.ending) !== 'fail') return ran;
  const complaints = `${ran.stdout}\n${ran.stderr}`.split('\n').filter((line) => NOT_FOUND.test(line));
  for (const script of scriptsRunBy(ran.run)) {
    const isNamed = complaints.some((line) => line.includes(posix.basename(script)));
    if (isNamed && !existsSync(join(cwd, script)) && (await checkouts.read('base', script)) === null)
      return { ...ran, ending: { kind: 'not-started', cause: `its script, ${script}, is not in the checkout` } };
  }
  return ran;
}
