import { z } from 'zod';
import type { CommissionAttempt } from '../../core/records/attempt.js';
import type { CardOption } from '../../core/records/card.js';
import { sayStepNumbers } from '../../core/records/plan.js';
import { accountIn } from '../../core/records/receipt.js';
import { REVISE } from '../../core/records/revise-option.js';
import { clip } from '../../core/text/text.js';
import { count, countInWords, listOf, pluralize } from '../../core/text/words.js';
import { lastCardOn } from '../../store/cards.js';
import { getItem } from '../../store/items.js';
import { rulingOn } from '../../store/rulings.js';
import type { Store } from '../../store/store.js';
import { mergeSubject } from '../awaiting-merge.js';
import { cardKind } from '../card-kind.js';
import { reopenCard, rowFor } from '../cards.js';
import { acceptPlan } from '../plans/accept.js';
import { proposalEvidence } from '../plans/card-evidence.js';
import { proposalSubject } from '../plans/progress.js';
import { loweredSteps, type Proposal, proposalOf } from '../plans/proposal.js';
import { standingAttemptOf } from '../standing-attempt.js';

/** Digests of the item's text: as it was planned, and as it was when the card was written. */
const ItemTexts = z.object({ planned: z.string(), current: z.string() });

const STRICT: CardOption<'strict'> = { name: 'strict', does: 'commission the steps, with no lower proof for any' };

const RETRY: CardOption<'retry'> = { name: 'retry', does: 'plan it again, for the item as it now is' };

const ACCEPTED = { until: 'you merge, publish or send back one of its steps' };

/** The steps that a model proposes for an item. */
export const planCard = cardKind({
  name: 'plan',
  topic: 'work',
  payload: z.object({ commission: z.string(), attempt: z.string(), itemTexts: ItemTexts }),
  moves: ['accept', 'strict', 'retry', 'revise', 'no'],
  ask(store: Store, attempt: CommissionAttempt, itemTexts: z.infer<typeof ItemTexts>) {
    const proposal = proposalOf(store, attempt.order.commission, attempt.id);
    const { id, title } = getItem(store, proposal.planner.item);
    const lowered = loweredSteps(proposal);
    const isPartial = accountIn(attempt.outcome?.receipts ?? []).outcome === 'partial';
    const isEdited = itemTexts.planned !== itemTexts.current;
    const why = [
      isEdited && `${id} has been edited since this plan was made.`,
      'Steward has checked the plan’s form. Whether these are the right steps is for you to judge.',
      lowered.length > 0 && `The model says that no test can show ${sayStepNumbers(lowered)}.`,
      isPartial ? `It says that they do not cover all of ${id}.` : `${id} closes once every step has landed.`,
    ];
    const lowering = lowered.length > 0 ? `, and let ${sayStepNumbers(lowered)} pass if nothing breaks` : '';
    return {
      subject: proposalSubject(attempt.id),
      origin: 'worker',
      payload: { commission: proposal.planner.id, attempt: attempt.id, itemTexts },
      question: `Do ${isPartial ? 'part of ' : ''}“${clip(title, 100)}” in ${countInWords(proposal.steps.length, 'step')}?`,
      why: why.filter(Boolean).join(' '),
      evidence: proposalEvidence(store, proposal, attempt),
      options: [
        { name: 'accept', does: `commission the steps${lowering}` },
        ...(lowered.length > 0 ? [STRICT] : []),
        ...(isEdited ? [RETRY] : []),
        REVISE,
        { name: 'no', does: 'decline the plan, and leave the item open' },
      ],
      recommendation: isEdited ? 'retry' : null,
      rows: [rowFor(store, { item: id, title }, `steward commission show ${proposal.planner.id}`)],
      blocks: [],
    };
  },
  undo: { accept: ACCEPTED, strict: ACCEPTED, retry: 'restores', revise: 'restores', no: 'restores' },
  rules: (card, { commission, attempt }) => ({
    rank: 180,
    standIn: { never: 'only you can accept a plan' },
    grantsAuthority: true,
    sendsBack: commission,
    showsResultOf: [commission],
    staysWhile: { commissions: [commission], states: ['passed'] },
    refreshBeforeAnswer: 'sources',
    enact({ store, ruling, move, work }) {
      const proposal = proposalOf(store, commission, attempt);
      const { item } = proposal.planner;
      if (move === 'revise') return work.revise(commission);
      if (move === 'retry') {
        work.resume(commission);
        return { did: `${commission} is back in line, to plan ${item} again.` };
      }
      if (move !== 'accept' && move !== 'strict') {
        work.cancel(commission, `you declined its plan, on ${card.id}`);
        const reopened = reopenReplacedCard(store, proposal);
        return { did: `The plan is declined, and ${item} stays open.${reopened ? ` ${reopened} is open again.` : ''}` };
      }
      const lowered = move === 'accept' ? loweredSteps(proposal) : [];
      const ids = acceptPlan(store, work, proposal, { lowered, note: ruling.note });
      return {
        did: `${count(ids.length, 'step')} ${pluralize(ids.length, 'is', 'are')} in line, as ${listOf(ids)}. Follow the plan with "steward item show ${item}".`,
      };
    },
  }),
});

/** The card that was answered with `plan` still has its other choices to offer. Returns its id. */
function reopenReplacedCard(store: Store, { replaces }: Proposal): string | null {
  const attempt = replaces && standingAttemptOf(store, replaces.id);
  if (!attempt || attempt.verdict?.result !== replaces.state) return null;
  const card = [mergeSubject(attempt.id), `gate/${replaces.id}`]
    .map((subject) => lastCardOn(store, subject))
    .find((last) => last?.state === 'answered' && rulingOn(store, last.id)?.move === 'plan');
  if (card) reopenCard(store, card, 'Planned', 'you declined the plan');
  return card?.id ?? null;
}
