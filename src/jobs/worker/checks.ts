import { globMatcher } from '../../core/globs.js';
import type { Changes, Order } from '../../core/records/order.js';
import { type CheckTarget, type ReceiptOf, sayEnding, succeeded } from '../../core/records/receipt.js';
import type { Shell } from './shell.js';
import type { Site } from './site.js';

/** The files that the checks rest on, and that the candidate altered or deleted. Adding a test is not among them. */
export function editedTests({ tests }: Order, { files }: Changes): string[] {
  const isTest = globMatcher(tests);
  return files
    .filter(({ path, how }) => how !== 'added' && isTest(path.replace(/^(\.\.\/)+/, '')))
    .map(({ path }) => path);
}

/** Runs every check on the candidate and on the base, each side in a fresh checkout. */
export async function runChecks(
  order: Order,
  changes: Changes,
  site: Site,
  shell: Shell,
): Promise<ReceiptOf<'check'>[]> {
  const edited = editedTests(order, changes);
  const targets: CheckTarget[] = edited.length > 0 ? ['candidate', 'base', 'original-tests'] : ['candidate', 'base'];
  const receipts: ReceiptOf<'check'>[] = [];

  for (const on of order.terms.checks.length > 0 ? targets : []) {
    const { cwd, tree } = await site.fresh(on, on === 'original-tests' ? edited : []);
    const setup = await shell.setUp(cwd);
    for (const { name, run } of order.terms.checks) {
      if (setup && !succeeded(setup.ending)) {
        const ending = { kind: 'not-started', cause: `checkout.setup ${sayEnding(setup.ending)}` } as const;
        receipts.push({ type: 'check', name, on, tree, ...setup, run, ending });
      } else receipts.push({ type: 'check', name, on, tree, ...(await shell.run(run, cwd)) });
    }
  }
  return receipts;
}
