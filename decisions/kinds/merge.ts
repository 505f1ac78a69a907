import { z } from 'zod';
import { Offer } from '../../core/records/action.js';
import type { CommissionAttempt } from '../../core/records/attempt.js';
import type { Card } from '../../core/records/card.js';
import { type Commission, isChore } from '../../core/records/commission.js';
import { sayIgnored } from '../../core/records/order.js';
import { sayStepPlace } from '../../core/records/plan.js';
import { sayAlreadyRed, sayProof } from '../../core/records/proof.js';
import { accountIn } from '../../core/records/receipt.js';
import { sayReview } from '../../core/records/review.js';
import { REVISE } from '../../core/records/revise-option.js';
import type { Ruling } from '../../core/records/ruling.js';
import type { Verdict } from '../../core/records/verdict.js';
import { clip } from '../../core/text/text.js';
import { asSentence, listOf } from '../../core/text/words.js';
import { getAttempt } from '../../store/attempts.js';
import { getCommission } from '../../store/commissions.js';
import { insertMerge } from '../../store/merges.js';
import type { Store } from '../../store/store.js';
import { mergeSubject } from '../awaiting-merge.js';
import { cardKind } from '../card-kind.js';
import { ONLY_THE_AUTHOR_GRANTS, rowFor } from '../cards.js';
import { dropChoreItem } from '../chores.js';
import { changeEvidence, revisionEvidence } from '../evidence.js';
import { orderPush } from '../order-push.js';
import { planInstead, planOption } from '../plans/order.js';
import { NOT_PUBLISHED, PushOffer, pushEvidence, pushOptions } from '../publish-offer.js';
import type { EnactResult } from '../rulings.js';
import { offerEvidence, orderActions } from './action.js';

interface OfferedChange {
  commission: Commission;
  /** The one of `attempts` that made the change. */
  attempt: CommissionAttempt & { verdict: Verdict };
  attempts: readonly CommissionAttempt[];
  /** The author's branch. */
  into: string;
  /** The author's own `publish` action. It takes the place of `push`. */
  publish: Offer | null;
  push: PushOffer | null;
  cautions: string[];
  /** The unmerged commissions that it is built on. */
  brings: string[];
  /** The commissions that cannot start until it is merged or passes. */
  waiting: string[];
}

export const MergePayload = z.object({
  commission: z.string(),
  attempt: z.string(),
  publish: Offer.nullable(),
  push: PushOffer.optional(),
  cautions: z.array(z.string()),
  waiting: z.array(z.string()).optional(),
});

const PUBLISHED = { never: 'what is published has left this machine' };

/** A change on a branch that passed, or that has no evidence against it. */
export const mergeCard = cardKind({
  name: 'merge',
  topic: 'merge',
  payload: MergePayload,
  moves: ['merge', 'publish', 'unsigned', 'revise', 'retry', 'plan', 'keep', 'no'],
  ask(store: Store, offered: OfferedChange) {
    const { commission, attempt, into, publish, push, cautions, waiting } = offered;
    const { order, outcome, verdict } = attempt;
    const isPassed = verdict.result === 'passed';
    const reportedOutcome = accountIn(outcome?.receipts ?? []).outcome;
    const isPartial = reportedOutcome === 'partial';
    const withNote = commission.terms.brief ? ', with your note if you give one' : '';
    const isUnreported = order.assignment && reportedOutcome === null;
    const unreportedNote = isUnreported ? ' The model did not say whether it had finished, so read its words.' : '';
    const waitingNote = waiting.length > 0 ? ' The work that builds on it waits until you merge it, or it passes.' : '';
    const title = `“${clip(commission.title, 100)}”${isPassed ? '' : ', unverified'}`;
    const merge = {
      name: 'merge',
      does: `bring it into ${into}${isPassed ? '' : ' on your own word'}, and ${isPartial ? 'leave its item open' : 'close its item'}`,
    } as const;
    const publishing = push ? pushOptions(push) : [];
    return {
      subject: mergeSubject(attempt.id),
      origin: 'merge',
      payload: {
        commission: commission.id,
        attempt: attempt.id,
        publish,
        ...(push && { push }),
        cautions,
        ...(waiting.length > 0 && { waiting }),
      },
      question: push?.updates
        ? `Update pull request ${push.updates.number} with the new work on ${title}?`
        : `Merge ${isPartial ? 'part of ' : ''}${title}?`,
      why: `${sayVerdict(attempt, into)}${unreportedNote}${waitingNote}`,
      evidence: evidenceFor(offered),
      options: [
        ...(push?.updates ? [...publishing, merge] : [merge, ...publishing]),
        ...(publish ? [{ name: 'publish', does: 'run your publish action, and merge nothing here' } as const] : []),
        REVISE,
        { name: 'retry', does: commission.carryOver.submission ? 'judge it again' : `have it done afresh${withNote}` },
        ...planOption(attempt),
        { name: 'keep', does: 'leave it on its branch, and do not ask again' },
        {
          name: 'no',
          does: `decline it, and ${isChore(commission) ? 'do not offer the same change again' : 'leave the item open'}`,
        },
      ],
      recommendation: isPassed ? adviceFor(offered) : null,
      rows: [rowFor(store, commission, `steward commission diff ${commission.id}`)],
      blocks: [],
    };
  },
  undo: {
    merge: { until: 'it is pushed or built on. After that, a revert is offered' },
    publish: PUBLISHED,
    unsigned: PUBLISHED,
    revise: 'restores',
    retry: 'restores',
    plan: 'restores',
    keep: 'restores',
    no: 'restores',
  },
  rules: (card, { commission: id, attempt, publish, push, waiting = [] }) => ({
    // Verified work must not rank behind work that only claims to be done.
    rank: card.recommendation === null ? 190 : 200,
    standIn: { never: ONLY_THE_AUTHOR_GRANTS },
    grantsAuthority: true,
    change: id,
    sendsBack: id,
    showsResultOf: [id],
    holdsUp: waiting,
    staysWhile: { commissions: [id], states: ['passed', 'unverified'] },
    refreshBeforeAnswer: 'branches',
    enact({ store, ruling, move, work }) {
      const isUnverified = getCommission(store, id).state === 'unverified';
      if (move === 'merge') return orderMerge(store, ruling, id, attempt, isUnverified);
      if (move === 'publish' && publish) return orderActions(store, [publish], ruling);
      if ((move === 'publish' || move === 'unsigned') && push) {
        const terms = { forced: isUnverified, unsigned: move === 'unsigned', destination: push.destination };
        return orderPush(store, { commission: id, attempt, ruling: ruling.id, clause: null, ...terms });
      }
      if (move === 'revise') return work.revise(id);
      if (move === 'retry') {
        work.resume(id);
        return { did: `${id} is back in line, to be done afresh.` };
      }
      if (move === 'plan') return planInstead(store, id, ruling);
      if (move === 'no') {
        work.cancel(id, declinedOn(card.id));
        const commission = getCommission(store, id);
        if (isChore(commission)) {
          dropChoreItem(store, commission, 'ruling');
          return {
            did: `Nothing was merged, and ${id} is cancelled. Its branch is kept until the job next runs, and the same change is not offered again.`,
          };
        }
        return { did: `Nothing was merged, and ${id} is cancelled. Its branch is kept, and its item stays open.` };
      }
      return {
        did: `Nothing was merged. It stays on its branch until you run "steward commission merge ${id}${isUnverified ? ' --force' : ''}".`,
      };
    },
  }),
});

/** Only records the merge. The lease holder carries it out, in `orchestrator/merge/merge.ts`. */
export function orderMerge(
  store: Store,
  ruling: Ruling,
  commission: string,
  attempt: string,
  forced: boolean,
): EnactResult {
  const { order } = getAttempt(store, attempt);
  const branch = order.for === 'commission' && order.base.kind === 'git' ? order.base.branch : '';
  return {
    did: `${insertMerge(store, { commission, attempt, ruling: ruling.id, forced, branch }).id} was queued.`,
  };
}

function adviceFor({ cautions, push }: OfferedChange): 'merge' | 'publish' | 'retry' | 'keep' {
  if (cautions.length > 0 || push?.fault?.kind === 'refused') return 'keep';
  if (push?.fault?.kind === 'failed') return 'retry';
  return push?.updates || push?.fault ? 'publish' : 'merge';
}

function evidenceFor(offered: OfferedChange): Card['evidence'] {
  const { commission, attempt, attempts, publish, push, cautions, brings } = offered;
  const evidence: Card['evidence'] = cautions.map((caution) => ['Caution', caution]);
  if (push?.fault) evidence.unshift([NOT_PUBLISHED, push.fault.cause]);
  evidence.push(...revisionEvidence(commission, attempt), ...changeEvidence(attempt, attempts));
  const ignored = attempt.outcome?.changes && sayIgnored(attempt.outcome.changes);
  if (ignored) evidence.push(['Left out', ignored]);
  const step = sayStepPlace(commission);
  if (step) evidence.push(['Part of a plan', step]);
  if (brings.length > 0) evidence.push(['Brings', `the work of ${listOf(brings)}`]);
  if (publish) evidence.push(...offerEvidence(publish, publish.target));
  if (push) evidence.push(...pushEvidence(push, brings));
  return evidence;
}

function sayVerdict(attempt: OfferedChange['attempt'], branch: string): string {
  const { verdict } = attempt;
  const parts =
    verdict.result === 'passed'
      ? [
          sayProof(verdict) || 'It passed its gate.',
          sayReview(attempt),
          `If ${branch} has moved since, the checks must pass on the merged tree too.`,
        ]
      : [
          ...verdict.reasons.map(({ message }) => asSentence(message)),
          sayAlreadyRed(verdict),
          sayReview(attempt),
          'Read the change before you merge it.',
        ];
  return parts.filter(Boolean).join(' ');
}

/** The cause that is recorded when the author declines a change. */
export function declinedOn(card: string): string {
  return `you declined it, on ${card}`;
}
