import type { CommissionAttempt } from '../../core/records/attempt.js';
import type { Outcome } from '../../core/records/order.js';
import { deliverableIn } from '../../core/records/receipt.js';
import type { Verdict } from '../../core/records/verdict.js';
import { someOf } from '../../core/text/words.js';

type AttemptResult = { outcome: Outcome | null; verdict: Verdict | null };

/** Compares a substitute model's work with the commissioned model's rerun. Only the rerun can ever be accepted. */
export function compareWithSubstitute(
  { order }: CommissionAttempt,
  substituted: AttemptResult,
  rerun: AttemptResult,
): { agree: boolean; comparison: string } {
  const productOf = ({ outcome }: AttemptResult): string | null =>
    order.terms.kind === 'change'
      ? (outcome?.changes?.candidate?.tree ?? null)
      : (deliverableIn(outcome?.receipts ?? [])?.trim() ?? null);
  const filesOf = ({ outcome }: AttemptResult): string[] => outcome?.changes?.files.map(({ path }) => path) ?? [];
  const passesOtherwise = ({ verdict }: AttemptResult): boolean =>
    verdict?.reasons.every(({ code }) => code === 'model-mismatch') ?? false;

  const noun = order.terms.kind === 'change' ? 'changes' : 'texts';
  const agree = productOf(substituted) === productOf(rerun);
  const sayExtraFiles = (result: AttemptResult, other: AttemptResult, name: string): string[] => {
    const files = filesOf(result).filter((path) => !filesOf(other).includes(path));
    return files.length > 0 ? [`only ${name} touched ${someOf(files, 3)}`] : [];
  };
  const points = [
    `the two ${noun} ${agree ? 'are the same' : 'differ'}`,
    ...sayExtraFiles(substituted, rerun, 'the substitute'),
    ...sayExtraFiles(rerun, substituted, 'the rerun'),
    `the substitute’s would ${passesOtherwise(substituted) ? '' : 'not '}have passed the rest of the gate`,
  ];
  return { agree, comparison: points.join('; ') };
}
