import type { CommissionAttempt } from '../../core/records/attempt.js';
import type { Outcome } from '../../core/records/order.js';
import { deliverableIn } from '../../core/records/receipt.js';
import type { Verdict } from '../../core/records/verdict.js';
import { someOf } from '../../core/text/words.js';

type Arm = { outcome: Outcome | null; verdict: Verdict | null };

/** Compares what another model did with what the commissioned one then did. Only the second can ever be accepted. */
export function reconcile(
  { order }: CommissionAttempt,
  substituted: Arm,
  real: Arm,
): { agree: boolean; comparison: string } {
  const productOf = ({ outcome }: Arm): string | null =>
    order.terms.kind === 'change'
      ? (outcome?.changes?.candidate?.tree ?? null)
      : (deliverableIn(outcome?.receipts ?? [])?.trim() ?? null);
  const filesOf = ({ outcome }: Arm): string[] => outcome?.changes?.files.map(({ path }) => path) ?? [];
  const isSound = ({ verdict }: Arm): boolean =>
    verdict?.reasons.every(({ code }) => code === 'model-mismatch') ?? false;

  const noun = order.terms.kind === 'change' ? 'changes' : 'texts';
  const agree = productOf(substituted) === productOf(real);
  const only = (arm: Arm, other: Arm, name: string): string[] => {
    const files = filesOf(arm).filter((path) => !filesOf(other).includes(path));
    return files.length > 0 ? [`only ${name} touched ${someOf(files, 3)}`] : [];
  };
  const points = [
    `the two ${noun} ${agree ? 'are the same' : 'differ'}`,
    ...only(substituted, real, 'the substitute'),
    ...only(real, substituted, 'the rerun'),
    `the substitute’s would ${isSound(substituted) ? '' : 'not '}have passed the rest of the gate`,
  ];
  return { agree, comparison: points.join('; ') };
}
