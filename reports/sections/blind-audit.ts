import { type AuditSide, type BlindAudit, compareClaims, type SharedPlace } from '../../core/records/blind-audit.js';
import { doesNotHold, type TestedClaim, worstFirst } from '../../core/records/claim-results.js';
import { asSentence, count, listOf } from '../../core/text/words.js';
import { blocks, bullets, code, plain, prose } from '../render/markdown.js';
import { claimAloud, claimLine } from './claims.js';

export function seatOf({ commission }: AuditSide): string {
  return commission.terms.seat ?? commission.id;
}

/** Why a side has no claims to compare. */
export function sayMissingSide(side: AuditSide): string {
  const { commission, attempt } = side;
  const reasons = attempt?.verdict?.reasons.map(({ message }) => message).join('; ');
  const stateInWords: Partial<Record<typeof commission.state, string>> = {
    queued: 'is still in line',
    running: 'is still running',
    waiting: 'waits for your answer',
    cancelled: 'was cancelled',
    failed: `failed: ${reasons}`,
  };
  const state = stateInWords[commission.state] ?? `could not be verified: ${reasons}`;
  return plain(asSentence(`the audit on the seat ${seatOf(side)} (${commission.id}) ${state}`));
}

/** A few sentences on where the sides agree and differ, or on why they cannot be compared. */
export function sayAgreement(sides: BlindAudit): string {
  const [first, second] = sides;
  if (!first.tested || !second.tested) {
    const missing = sides.filter(({ tested }) => tested === null);
    const lead = missing.length === 1 ? 'Only one side' : 'Neither side';
    return prose(`${lead} of this blind audit has a result, so nothing is compared.`, ...missing.map(sayMissingSide));
  }
  const { agreed, disputed, only } = compareClaims(first.tested.claims, second.tested.claims);
  const differences = [
    disputed.length > 0 && `${count(disputed.length, 'place')} where both looked and a claim was refuted`,
    only[0].length > 0 && `${count(only[0].length, 'claim')} that only ${seatOf(first)} makes`,
    only[1].length > 0 && `${count(only[1].length, 'claim')} that only ${seatOf(second)} makes`,
  ].filter((difference) => difference !== false);
  const notHolding = [...first.tested.claims, ...second.tested.claims].filter(doesNotHold).length;
  const agreement = agreed.length > 0 ? count(agreed.length, 'place') : 'no place';
  const difference = differences.length > 0 ? `differ on ${listOf(differences)}` : 'differ on none';
  return prose(
    plain(`The seats ${seatOf(first)} and ${seatOf(second)} agree on ${agreement}, and ${difference}.`),
    notHolding > 0 && `${count(notHolding, 'claim is', 'claims are')} refuted or unfounded.`,
  );
}

const WHAT_AGREEING_MEANS =
  'Both quote these same places. Steward matched the quotations, and has not judged whether they say the same of them.';

/** Every claim of both sides, sorted into where they agree and where they differ. */
export function comparisonSections([first, second]: BlindAudit, form: 'page' | 'aloud'): string {
  const say = form === 'page' ? claimLine : claimAloud;
  const linesOf = (claims: readonly TestedClaim[], side: AuditSide): string[] =>
    worstFirst(claims).map((claim) => say(claim, seatOf(side)));
  const places = (shared: readonly SharedPlace[]): string[] =>
    shared.map(([own, others]) =>
      blocks(
        form === 'page' && `At ${code(own[0]?.found?.kind === 'run' ? 'a command’s output' : (own[0]?.place ?? ''))}:`,
        bullets([...linesOf(own, first), ...linesOf(others, second)]),
      ),
    );
  const { agreed, disputed, only } = compareClaims(first.tested?.claims ?? [], second.tested?.claims ?? []);
  const alone = [bullets(linesOf(only[0], first)), bullets(linesOf(only[1], second))];
  if (!first.tested || !second.tested) return alone.some(Boolean) ? blocks('## The claims of one side', ...alone) : '';
  return blocks(
    '## Where they agree',
    agreed.length > 0 ? WHAT_AGREEING_MEANS : 'Nowhere.',
    ...places(agreed),
    '## Where they differ',
    disputed.length === 0 && !alone.some(Boolean) && 'Nowhere.',
    disputed.length > 0 && '### Both looked, and a claim was refuted',
    ...places(disputed),
    alone[0] && `### Only on the seat ${plain(seatOf(first))}`,
    alone[0],
    alone[1] && `### Only on the seat ${plain(seatOf(second))}`,
    alone[1],
  );
}
