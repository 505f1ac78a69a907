import { globMatcher } from '../../core/globs.js';
import type { Check } from '../../core/records/commission.js';
import type { Changes, CommissionOrder } from '../../core/records/order.js';
import { type CheckTarget, type ReceiptOf, sayEnding, succeeded } from '../../core/records/receipt.js';
import type { Bench } from './bench.js';
import { scriptsRunBy } from './scripts.js';
import type { Checkout, Site } from './site.js';

const UNCONFINED = {
  ending: {
    kind: 'not-started',
    cause: 'there is no sandbox to run a model’s work in. Install bubblewrap, or set "sandbox: off"',
  },
  stdout: '',
  stderr: '',
  ms: 0,
  hint: null,
} as const;

/** The files that the checks rest on, and that the candidate altered or deleted. Adding a test is not among them. */
export function editedTests({ tests, terms }: CommissionOrder, { files }: Changes): string[] {
  const isTest = globMatcher(tests);
  const scripts = terms.checks.flatMap(({ run }) => scriptsRunBy(run));
  return files
    .filter(({ path, how }) => how !== 'added' && (scripts.includes(path) || isTest(path.replace(/^(\.\.\/)+/, ''))))
    .map(({ path }) => path);
}

/** Runs every check on the candidate and on the base, each side in a fresh checkout. */
export async function runChecks(
  order: CommissionOrder,
  changes: Changes,
  site: Site,
  benchFor: (checkout: Checkout) => Bench,
): Promise<ReceiptOf<'check'>[]> {
  const edited = editedTests(order, changes);
  const targets: CheckTarget[] = edited.length > 0 ? ['candidate', 'base', 'original-tests'] : ['candidate', 'base'];
  const receipts: ReceiptOf<'check'>[] = [];

  for (const on of order.terms.checks.length > 0 ? targets : []) {
    const bench = benchFor(await site.fresh(on, on === 'original-tests' ? edited : []));
    receipts.push(...(await checkIn(bench, order.terms.checks, on, on !== 'base' && changes.files.length > 0)));
  }
  return receipts;
}

/** Runs the set-up, and then each check. `holdsWork` says that the checkout has files that the work wrote. */
export async function checkIn(
  bench: Bench,
  checks: readonly Check[],
  on: CheckTarget,
  holdsWork: boolean,
): Promise<ReceiptOf<'check'>[]> {
  const barred = holdsWork && !bench.mayRunWork;
  const setup = barred ? null : await bench.setUp();
  const receipts: ReceiptOf<'check'>[] = [];
  for (const { name, run } of checks) {
    const about = { type: 'check', name, on, tree: bench.checkout.tree } as const;
    if (barred) receipts.push({ ...about, run, ...UNCONFINED });
    else if (setup && !succeeded(setup.ending)) {
      const failure = { kind: 'not-started', cause: `checkout.setup ${sayEnding(setup.ending)}` } as const;
      receipts.push({ ...about, ...setup, run, ending: setup.ending.kind === 'stopped' ? setup.ending : failure });
    } else receipts.push({ ...about, ...(await bench.run(run)) });
  }
  return receipts;
}
