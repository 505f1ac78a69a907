import { isDeepStrictEqual } from 'node:util';
import type { Config } from '../../core/config/schema.js';
import { type CommissionAttempt, candidateOf, spendOfAttempt } from '../../core/records/attempt.js';
import type { Card, Question } from '../../core/records/card.js';
import type { Commission } from '../../core/records/commission.js';
import { bylineWanted } from '../../core/records/order.js';
import { provenanceOf, servedModels } from '../../core/records/provenance.js';
import { saySpend, totalOf } from '../../core/records/spend.js';
import type { CheckComparison } from '../../core/records/verdict.js';
import { clip, oneLine } from '../../core/text.js';
import { count, listOf, someOf } from '../../core/words.js';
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

export function mergeSubject(attempt: string): string {
  return `merge/${attempt}`;
}

/** Keeps one card open for each change that has passed, until the author has decided about it. */
export function offerMerges(store: Store, config: Pick<Config, 'actions'>): void {
  for (const commission of unmergedChanges(store).filter(({ state }) => state === 'passed')) {
    const attempts = attemptsOf(store, commission.id);
    const last = lastCardOn(store, mergeSubject(attempts.at(-1)?.id ?? ''));
    if (last?.state === 'answered' || last?.state === 'retracted') continue;
    const isWanted = getItem(store, commission.item).state === 'open' && !isBeingMerged(store, commission.id);
    const question = isWanted ? mergeQuestion(store, config, commission, attempts) : null;
    // A card is replaced and not reworded, so that no tap runs another command than the one that was read.
    if (last?.state === 'open' && isDeepStrictEqual(last.matter, question?.matter)) continue;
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
  if (!attempt?.branch || !candidate || base?.kind !== 'git') return null;
  const { id, title } = commission;
  const { branch, order, outcome, verdict } = attempt;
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
  ];
  const files = outcome?.changes?.files.map(({ path }) => path) ?? [];
  const brought = dependenciesOf(store, commission).filter(({ state }) => state !== 'merged');
  const served = listOf(servedModels(outcome?.receipts ?? []));
  const wanted = bylineWanted(order);
  const isProven = wanted && provenanceOf(wanted.model, outcome?.receipts ?? []) === 'verified';

  const evidence: Card['evidence'] = [
    ...cautions.map((caution): [string, string] => ['Caution', caution]),
    ['Change', `${count(files.length, 'file')}, +${candidate.insertions} −${candidate.deletions}: ${someOf(files, 5)}`],
    ['Checks', verdict?.checks.map(sayComparison).join('; ') ?? ''],
    [
      'Model',
      wanted
        ? `${isProven ? served : `unproven (${wanted.model} was asked for)`}, ${order.assignment ? `on the seat ${order.assignment.seat}` : 'by the transcript that was submitted'}`
        : 'none: a command did it',
    ],
    ['Cost', order.assignment ? saySpend(totalOf(attempts.flatMap((each) => spendOfAttempt(each) ?? []))) : 'nothing'],
    ['Branch', branch],
  ];
  if (brought.length > 0)
    evidence.push(['Brings', `the work of ${listOf(brought.map((dependency) => dependency.id))}`]);
  return {
    subject: mergeSubject(attempt.id),
    origin: 'merge',
    matter: { kind: 'merge', commission: id, attempt: attempt.id, publish, cautions },
    question: `Merge “${clip(title, 100)}”?`,
    why: `It passed its gate. If ${base.branch} has moved since, the checks are run again first.`,
    evidence: [...evidence, ...(publish ? offerEvidence(publish, publish.target) : [])],
    options: [
      { name: 'merge', does: `bring it into ${base.branch}, and close its item` },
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
    recommendation: cautions.length > 0 ? 'keep' : 'merge',
    rows: [rowFor(store, commission, `steward commission diff ${id}`)],
    blocks: [],
  };
}

function sayComparison({ name, base, candidate }: CheckComparison): string {
  return `${clip(oneLine(name), 60)}: ${base ?? 'not run'} before, ${candidate ?? 'not run'} after`;
}
