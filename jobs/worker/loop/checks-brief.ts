import { requiredProof, type Terms } from '../../../core/records/commission.js';
import { sayFailingTests } from '../../../core/records/failure.js';
import { type CheckReceipt, checkResult, sayEnding } from '../../../core/records/receipt.js';
import { failingIn } from '../../../core/records/test-results.js';
import { untrusted } from '../../../models/prompt.js';

const PROOF = {
  demonstrated:
    '- The proof: a test or a check must fail without your change and pass with it. Steward runs your new tests on the old code to see that. So unless one is red already for this very fault, add a test of the behaviour that was asked for, where the checks will run it. Green checks alone leave the work unverified.',
  'no-regression': '- The proof: it is enough that nothing breaks. No new test is needed for that.',
};

/**
 * The lines of a brief that say what counts as proof, and what fails before the work begins. `bytes` limits the size of
 * the failure lists.
 */
export function checkLinesFor(terms: Terms, onBase: readonly CheckReceipt[], bytes: number): string[] {
  const proof = requiredProof(terms);
  const lines = terms.checks.map(({ name, run }) => {
    const base = onBase.find((receipt) => receipt.name === name);
    return `- This check is run in a fresh checkout of your work: ${run}\n  ${sayRequirement(base, bytes / terms.checks.length)}`;
  });
  return proof && lines.length > 0 ? [...lines, PROOF[proof]] : lines;
}

function sayRequirement(base: CheckReceipt | undefined, bytes: number): string {
  if (!base) return 'It must exit 0.';
  const result = checkResult(base.ending);
  if (result === 'pass') return 'It passes before your change, and must still exit 0.';
  const failing = failingIn(base);
  if (failing.length === 0) return `Before your change it ${sayEnding(base.ending)}. It must exit 0 afterwards.`;
  return `These tests fail before your change. They are not held against you if they fail in the same way afterwards, and no other may fail.\n${untrusted('tests', sayFailingTests(failing, bytes))}`;
}
