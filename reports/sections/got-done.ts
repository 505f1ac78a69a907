import { deliverableOf } from '../../core/records/attempt.js';
import { sayClaimCounts, testedClaimsIn } from '../../core/records/claim-results.js';
import { sayProof } from '../../core/records/proof.js';
import { accountIn } from '../../core/records/receipt.js';
import { sayReview } from '../../core/records/review.js';
import { type CheckComparison, sayCheck } from '../../core/records/verdict.js';
import { clip } from '../../core/text/text.js';
import { capitalize, countInWords, listOf, someOf } from '../../core/text/words.js';
import type { Facts } from '../facts/facts.js';
import type { Work } from '../facts/work.js';
import { workWithResult } from '../facts/work.js';
import { toCommission, toPage, toReport } from '../render/links.js';
import { blocks, codeBlock, plain, prose, quoted } from '../render/markdown.js';
import { sayAgreement } from './blind-audit.js';
import { capped, type Entry, type Section } from './section.js';
import { excerpt, quoteWorker, sayBranch, sayByline, sayCrossesMidnight, sayLaterState } from './work.js';

export function gotDone(facts: Facts): Section {
  return {
    heading: 'What got done',
    seconds: 35,
    entries: capped(
      workWithResult(facts, 'passed').map((work) => passedEntry(work, facts)),
      'steward commission list --state passed',
      toPage('work'),
    ),
  };
}

/** Says what the gate verified, and which model did the work. */
export function sayEvidence(work: Work): string {
  return prose(sayVerified(work), sayByline(work));
}

function sayVerified(work: Work): string {
  const { kind, evidence, requires } = work.commission.terms;
  const { text: deliverable = '', unsourced = null } = deliverableOf(work.attempt) ?? {};
  const requiredPhrases = requires.map((phrase) => quoted(phrase, 60));
  return prose(
    kind === 'plan' && 'This is only a plan. Its form is valid, and it changes nothing until you accept it.',
    kind === 'document' && `It produced a document of ${countInWords(deliverable.trim().split(/\s+/).length, 'word')}.`,
    kind === 'audit' && 'It read every file that its report names.',
    kind === 'diagnosis' && 'Every command and event that it cites exists.',
    unsourced !== null &&
      `It retrieved every source that it cites, and ${unsourced > 0 ? `${countInWords(unsourced, 'paragraph is', 'paragraphs are')} marked as unsourced` : 'every paragraph has one'}.`,
    requires.length > 0 && `Its text holds ${someOf(requiredPhrases, 3)}, as you required.`,
    ...(work.verdict.proof ? [plain(sayProof(work.verdict))] : work.verdict.checks.map(sayCheckResult)),
    plain(sayReview(work.attempt)),
    accountIn(work.attempt.outcome?.receipts ?? []).outcome === 'partial' &&
      'By its own account, it is only part of what was asked.',
    evidence.length > 0 && `It wrote ${plain(someOf(evidence, 3))}, as it had to.`,
  );
}

function passedEntry(work: Work, { zone, cards }: Facts): Entry {
  const { commission, attempt, report } = work;
  const { kind } = commission.terms;
  const deliverable = deliverableOf(attempt)?.text ?? '';
  const claims = testedClaimsIn(attempt.outcome?.receipts ?? []);
  const proof = prose(
    work.blindAudit && sayAgreement(work.blindAudit),
    sayVerified(work),
    claims && plain(sayClaimCounts(claims)),
  );
  return {
    page: blocks(
      `### ${plain(clip(commission.title, 140))}`,
      prose(proof, sayByline(work), sayCrossesMidnight(work, zone), sayLaterState(work)),
      kind !== 'change' && excerpt(deliverable),
      quoteWorker(work, cards),
      commission.after.length > 0 && attempt.branch && `Its branch also holds the work of ${listOf(commission.after)}.`,
      prose(sayBranch(work), commission.state === 'merged' && 'You have since merged it.'),
      kind === 'change' &&
        commission.state === 'passed' &&
        codeBlock(`steward commission diff ${commission.id}\nsteward commission merge ${commission.id}`),
    ),
    aloud: `${quoted(commission.title, 70)}. ${proof}`,
    links: [toCommission(commission.id), ...(report ? [toReport(report)] : [])],
  };
}

/**
 * A check that already passed proves less than a check that the work made pass. The report must show the difference.
 */
function sayCheckResult({ name, base, candidate }: CheckComparison): string {
  const check = plain(capitalize(sayCheck(name)));
  if (candidate === 'fail') return `${check} is red, in the same tests as before.`;
  if (base === 'fail') return `${check} was red, and is now green.`;
  if (base === 'pass')
    return `${check} was green before and still is, so it shows no regression, and no more than that.`;
  return `${check} passes. It could not run on the base, so there is nothing to compare with.`;
}
