import { globMatcher } from '../../core/globs.js';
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
  ...{ stdout: '', stderr: '', ms: 0, hint: null },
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
    const checkout = await site.fresh(on, on === 'original-tests' ? edited : []);
    const [bench, { tree }] = [benchFor(checkout), checkout];
    const barred = on !== 'base' && changes.files.length > 0 && !bench.mayRunWork;
    const setup = barred ? null : await bench.setUp();
    for (const { name, run } of order.terms.checks) {
      if (barred) receipts.push({ type: 'check', name, on, tree, run, ...UNCONFINED });
      else if (setup && !succeeded(setup.ending)) {
        const failure = { kind: 'not-started', cause: `checkout.setup ${sayEnding(setup.ending)}` } as const;
        const ending = setup.ending.kind === 'stopped' ? setup.ending : failure;
        receipts.push({ type: 'check', name, on, tree, ...setup, run, ending });
      } else receipts.push({ type: 'check', name, on, tree, ...(await bench.run(run)) });
    }
  }
  return receipts;
}
