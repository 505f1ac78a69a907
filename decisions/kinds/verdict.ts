import { z } from 'zod';
import type { CommissionAttempt } from '../../core/records/attempt.js';
import { workerSummaryParts } from '../../core/records/attempt.js';
import type { Card, CardOption } from '../../core/records/card.js';
import { EVIDENCE_LABELS, itemsOn } from '../../core/records/card.js';
import { sayRefutations } from '../../core/records/claim-results.js';
import type { Commission } from '../../core/records/commission.js';
import type { Outcome } from '../../core/records/order.js';
import { receiptsOf, sayCitations } from '../../core/records/receipt.js';
import { REVISE } from '../../core/records/revise-option.js';
import type { Verdict } from '../../core/records/verdict.js';
import { continuesWhenRetried, hasReason } from '../../core/records/verdict.js';
import { clip } from '../../core/text/text.js';
import { asSentence, countInWords, listOf } from '../../core/text/words.js';
import { moveItem } from '../../registry/items.js';
import { attemptsOf } from '../../store/attempts.js';
import { getItem } from '../../store/items.js';
import type { Store } from '../../store/store.js';
import type { Wording } from '../card-kind.js';
import { cardKind } from '../card-kind.js';
import { doubleCapOption, rowFor } from '../cards.js';
import { failureEvidence, revisionEvidence } from '../evidence.js';
import { planInstead, planOption } from '../plans/order.js';
import { attemptBeforeRevision } from '../standing-attempt.js';

const MOVES = ['retry', 'double', 'revise', 'undo', 'plan', 'close', 'keep'] as const;

type JudgedAttempt = CommissionAttempt & { outcome: Outcome; verdict: Verdict };
type VerdictWording = Wording<(typeof MOVES)[number]>;

/** Work that did not pass, and has no change that could be merged. */
export const verdictCard = cardKind({
  name: 'verdict',
  topic: 'work',
  payload: z.object({}),
  moves: MOVES,
  ask: (store: Store, commission: Commission, attempt: JudgedAttempt) => ({
    subject: `gate/${commission.id}`,
    origin: isCapped(attempt.outcome) ? 'budget' : 'gate',
    payload: {},
    evidence: [
      ...revisionEvidence(commission, attempt),
      ...evidenceFor(attempt, attemptsOf(store, commission.id).length),
    ],
    ...withRevising(
      wordingFor(commission, attempt),
      attempt.order.revision && attemptBeforeRevision(store, commission),
    ),
    rows: [rowFor(store, commission, `steward commission show ${commission.id}`)],
    blocks: [commission.id],
  }),
  undo: {
    retry: 'restores',
    double: 'restores',
    revise: 'restores',
    undo: 'restores',
    plan: 'restores',
    close: 'restores',
    keep: 'restores',
  },
  rules: (card) => ({
    rank: 220,
    // Starting afresh would set aside the work that the author asked to have revised.
    standIn: card.options.some(({ name }) => name === 'undo')
      ? { never: 'it is about work that you sent back' }
      : { mayChoose: ['keep', 'retry'] },
    sendsBack: card.blocks[0] ?? null,
    showsResultOf: card.blocks,
    holdsUp: [],
    staysWhile: { commissions: card.blocks, states: ['failed', 'unverified'] },
    enact({ store, ruling, move, work }) {
      if (move === 'plan' && card.blocks[0]) return planInstead(store, card.blocks[0], ruling);
      if (move === 'retry' || move === 'double') return work.resumeWaiting();
      const [id] = card.blocks;
      if (move === 'revise' && id) return work.revise(id);
      if (move === 'undo' && id) return work.undoRevision(id);
      if (move !== 'close') return work.endWaiting();
      const items = itemsOn(card);
      for (const item of items) moveItem(store, getItem(store, item), 'done', 'ruling');
      return { did: `${listOf(items)} is done, on your word. "steward item reopen ID" undoes that.` };
    },
  }),
});

/** `earlier` is the work that a failed revision started from. */
function withRevising(wording: VerdictWording, earlier: CommissionAttempt | undefined): VerdictWording {
  const options = [...wording.options, REVISE];
  const result = earlier?.verdict?.result;
  if (!earlier || result === 'failed') return { ...wording, options };
  const undo: CardOption<'undo'> = {
    name: 'undo',
    does: `go back to the work of ${earlier.id}, which ${result === 'passed' ? 'passed' : 'was unverified'}`,
  };
  return {
    ...wording,
    why: `${wording.why} The work from before the revision is kept.`,
    options: [...options, undo],
    recommendation: wording.recommendation === 'keep' ? 'undo' : wording.recommendation,
  };
}

function evidenceFor(attempt: JudgedAttempt, attempts: number): Card['evidence'] {
  const { outcome, verdict } = attempt;
  const refusals = receiptsOf(outcome.receipts, 'tool').filter((use) => use.result === 'refused');
  const refused = `${countInWords(refusals.length, 'time')}: ${refusals.at(-1)?.note}`;
  const evidence: Card['evidence'] = [
    ...workerSummaryParts(attempt),
    [EVIDENCE_LABELS.cites, sayCitations(outcome.receipts)],
    [EVIDENCE_LABELS.objection, sayRefutations(outcome.receipts)],
    ...failureEvidence(outcome),
    ['Refused', hasReason(verdict, 'refused-twice') ? refused : ''],
    ['Attempts', countInWords(attempts, 'attempt')],
    ['Branch', attempt.branch ?? ''],
  ];
  return evidence.filter(([, text]) => text !== '');
}

function isCapped({ receipts }: Outcome): boolean {
  return receiptsOf(receipts, 'loop').some(({ ending }) => ending.kind === 'limit' && ending.of === 'tokens');
}

function wordingFor({ id, title, terms, carryOver }: Commission, attempt: JudgedAttempt): VerdictWording {
  const { outcome, verdict } = attempt;
  const quoted = `“${clip(title, 100)}”`;
  const reasons = verdict.reasons.map(({ message }) => message).join('; ');
  const isMismatch = hasReason(verdict, 'model-mismatch');
  const keep: CardOption<'keep'> = { name: 'keep', does: `leave it ${verdict.result}, with its item open` };
  const startPoint = continuesWhenRetried(verdict) ? 'go on from where it stopped' : 'start it afresh';
  const withNote = terms.brief ? ', with your --note if you give one' : '';
  const retry: CardOption<'retry'> = {
    name: 'retry',
    does:
      carryOver.submission && isMismatch
        ? `have ${terms.model} do the item, on a seat of yours`
        : `${startPoint}${withNote}`,
  };

  const hasEvidence = receiptsOf(outcome.receipts, 'citation').length > 0;
  if (hasReason(verdict, 'already-done') && hasEvidence && verdict.result === 'unverified') {
    return {
      question: `Close “${clip(title, 100)}” as done already?`,
      why: `${asSentence(reasons)} What it cites exists. Nothing has checked that it shows the item to be done.`,
      options: [{ name: 'close', does: 'mark its item as done' }, retry, keep],
      recommendation: null,
    };
  }
  if (verdict.reasons.every(({ code }) => code === 'claim-refuted'))
    return {
      question: `Accept ${quoted}, with what was refuted in it?`,
      why: `${asSentence(reasons)} Its report marks each claim. The reviewer may be the one that is wrong.`,
      options: [{ name: 'close', does: 'mark its item as done' }, retry, keep],
      recommendation: null,
    };
  if (hasReason(verdict, 'blocked') && !isMismatch)
    return {
      question: `${quoted} is blocked. Try it again?`,
      why: asSentence(reasons),
      options: [keep, retry],
      recommendation: 'keep',
    };

  let lead = verdict.result === 'failed' ? 'It failed its gate' : 'It could not be verified';
  if (carryOver.repairs > 0) lead = `${lead}, even after a repair`;
  if (isMismatch)
    lead = carryOver.submission
      ? 'It was submitted under another model’s name'
      : 'Another model did the work, and did so again when it was rerun';
  const fixIt = ` To keep what is on its branch, commit a fix there and run "steward commission recheck ${id}".`;
  const options = hasReason(verdict, 'limit-reached')
    ? [retry, ...(isCapped(outcome) ? [doubleCapOption(terms)] : []), ...planOption(attempt), keep]
    : [keep, retry, ...planOption(attempt)];
  return {
    question: `Try ${quoted} again?`,
    why: `${asSentence(`${lead}: ${reasons}`)}${attempt.order.recheck ? fixIt : ''}`,
    options,
    recommendation: options[0]?.name ?? null,
  };
}
