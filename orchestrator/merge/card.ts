import { isDeepStrictEqual } from 'node:util';
import type { Config } from '../../core/config/schema.js';
import { handsInNothing } from '../../core/records/account.js';
import { type CommissionAttempt, candidateOf } from '../../core/records/attempt.js';
import type { Card, Question } from '../../core/records/card.js';
import type { Commission } from '../../core/records/commission.js';
import { sayAlreadyRed, sayProof } from '../../core/records/proof.js';
import { accountIn, receiptsOf } from '../../core/records/receipt.js';
import { hasReason, type Verdict } from '../../core/records/verdict.js';
import { clip } from '../../core/text/text.js';
import { listOf, sentence } from '../../core/text/words.js';
import { mergeSubject } from '../../decisions/awaiting.js';
import { openCard, rowFor, withdrawCard } from '../../decisions/cards.js';
import { attemptsOf } from '../../store/attempts.js';
import { lastCardOn } from '../../store/cards.js';
import { unmergedChanges } from '../../store/commissions.js';
import { getItem } from '../../store/items.js';
import { isBeingMerged } from '../../store/merges.js';
import { getRuling } from '../../store/rulings.js';
import type { Store } from '../../store/store.js';
import { offerEvidence, offerOf } from '../actions/offer.js';
import { dependenciesOf, whyUnsound } from './build.js';
import { changeEvidence } from './evidence.js';

/** Whether an attempt ended with a finished change on a branch, and no evidence against it. */
export function canBeOffered({ order, outcome, verdict, branch }: CommissionAttempt): boolean {
  if (order.terms.kind !== 'change' || !branch || !outcome || !verdict || verdict.result === 'failed') return false;
  const isUnfinished = hasReason(verdict, 'not-run') || hasReason(verdict, 'not-saved');
  return !isUnfinished && !handsInNothing(accountIn(outcome.receipts).outcome);
}

/** Keeps one card open for each change that could be merged, until the author has decided about it. */
export function offerMerges(store: Store, config: Pick<Config, 'actions'>): void {
  for (const commission of unmergedChanges(store)) {
    const attempts = attemptsOf(store, commission.id);
    const last = lastCardOn(store, mergeSubject(attempts.at(-1)?.id ?? ''));
    if (last?.state === 'answered' || last?.state === 'retracted') continue;
    const isWanted = getItem(store, commission.item).state === 'open' && !isBeingMerged(store, commission.id);
    const question = isWanted ? mergeQuestion(store, config, commission, attempts) : null;
    // A card is replaced and not reworded, so that no tap runs another command than the one that was read.
    if (last?.state === 'open' && isDeepStrictEqual(last.payload, question?.payload)) continue;
    if (last?.state === 'open')
      withdrawCard(
        store,
        last.id,
        question ? 'what it offers has changed' : 'its item was closed, or its branch deleted',
      );
    if (question) openCard(store, question);
  }
}

function mergeQuestion(
  store: Store,
  config: Pick<Config, 'actions'>,
  commission: Commission,
  attempts: CommissionAttempt[],
): Question | null {
  const attempt = attempts.at(-1);
  const [candidate, base] = [candidateOf(attempt), attempt?.order.base];
  if (!attempt?.branch || !attempt.verdict || !canBeOffered(attempt) || !candidate || base?.kind !== 'git') return null;
  const { id, title } = commission;
  const { branch, order, outcome, verdict } = attempt;
  const receipts = outcome?.receipts ?? [];
  const values = {
    STEWARD_BRANCH: branch,
    STEWARD_BASE: base.branch,
    STEWARD_COMMIT: candidate.commit,
    STEWARD_COMMISSION: id,
    STEWARD_TITLE: title,
  };
  const unsound = whyUnsound(store, commission);
  const publish = unsound ? null : offerOf(store, config, 'publish', getItem(store, commission.item), branch, values);
  const vetoed = (order.assignment?.rulings ?? []).filter((given) => getRuling(store, given.id).end?.how === 'vetoed');
  const cautions = [
    ...(unsound ? [unsound] : []),
    ...vetoed.map((given) => `its brief held ${given.id}, which you have vetoed`),
    ...receiptsOf(receipts, 'check-plan').flatMap(({ staleLockfiles }) =>
      staleLockfiles.map((path) => `it changes dependencies, and leaves ${path} as it was`),
    ),
  ];
  const brought = dependenciesOf(store, commission).filter(({ state }) => state !== 'merged');
  const isPassed = verdict.result === 'passed';
  const said = accountIn(receipts).outcome;
  const isPartial = said === 'partial';

  const evidence: Card['evidence'] = [
    ...cautions.map((caution): [string, string] => ['Caution', caution]),
    ...changeEvidence(attempt, attempts),
  ];
  if (brought.length > 0)
    evidence.push(['Brings', `the work of ${listOf(brought.map((dependency) => dependency.id))}`]);
  return {
    subject: mergeSubject(attempt.id),
    origin: 'merge',
    payload: { kind: 'merge', commission: id, attempt: attempt.id, publish, cautions },
    question: `Merge ${isPartial ? 'part of ' : ''}“${clip(title, 100)}”${isPassed ? '' : ', unverified'}?`,
    why: `${sayStanding(verdict, base.branch)}${order.assignment && said === null ? ' The model did not say whether it had finished, so read its words.' : ''}`,
    evidence: [...evidence, ...(publish ? offerEvidence(publish, publish.target) : [])],
    options: [
      {
        name: 'merge',
        does: `bring it into ${base.branch}${isPassed ? '' : ' on your own word'}, and ${isPartial ? 'leave its item open' : 'close its item'}`,
      },
      ...(publish ? [{ name: 'publish', does: 'run your publish action, and merge nothing here' }] : []),
      {
        name: 'retry',
        does: order.submission
          ? 'judge it again'
          : `have it done afresh${order.assignment ? ', with your note if you give one' : ''}`,
      },
      { name: 'keep', does: 'leave it on its branch, and do not ask again' },
      { name: 'no', does: 'decline it, and leave the item open' },
    ],
    recommendation: isPassed ? (cautions.length > 0 ? 'keep' : 'merge') : null,
    rows: [rowFor(store, commission, `steward commission diff ${id}`)],
    blocks: [],
  };
}

function sayStanding(verdict: Verdict, branch: string): string {
  const parts =
    verdict.result === 'passed'
      ? [sayProof(verdict) || 'It passed its gate.', `If ${branch} has moved since, the checks are run again first.`]
      : [
          ...verdict.reasons.map(({ message }) => sentence(message)),
          sayAlreadyRed(verdict),
          'Read the change before you merge it.',
        ];
  return parts.filter(Boolean).join(' ');
}
