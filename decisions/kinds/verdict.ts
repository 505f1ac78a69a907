import { z } from 'zod';
import { type Card, itemsOn } from '../../core/records/card.js';
import type { Commission } from '../../core/records/commission.js';
import { listOf } from '../../core/text/words.js';
import { moveItem } from '../../registry/items.js';
import { attemptsOf } from '../../store/attempts.js';
import { getItem } from '../../store/items.js';
import type { Store } from '../../store/store.js';
import { cardKind } from '../card-kind.js';
import { rowFor } from '../cards.js';
import { revisionEvidence } from '../evidence.js';
import { planInstead } from '../plans/order.js';
import { attemptBeforeRevision } from '../standing-attempt.js';
import { type JudgedAttempt, unpassedEvidence } from '../unpassed-work.js';
import { isCapped, MOVES, withRevising, wordingFor } from '../verdict-wording.js';
import { neverStands, resumeWithWords } from '../words-on-work.js';

interface Circumstances {
  /** Nothing in the verdict needs the author's judgement: the work failed, or could not be checked. */
  isRoutine: boolean;
  /** There is a seat on which a model could revise the work. */
  hasModel: boolean;
}

/** Work that did not pass, and has no change that could be merged. */
export const verdictCard = cardKind({
  name: 'verdict',
  topic: 'work',
  payload: z.object({
    attempt: z.string().optional(),
    isRoutine: z.boolean().optional(),
    /** Words run its command again, because no model could revise it. */
    rerunsOnWords: z.boolean().optional(),
  }),
  moves: MOVES,
  ask(
    store: Store,
    commission: Commission,
    attempt: JudgedAttempt,
    { isRoutine, hasModel }: Circumstances = { isRoutine: false, hasModel: true },
  ) {
    const { revision, terms } = attempt.order;
    // Running a revision's command again would start afresh, and set aside the work that it revised.
    const rerunsOnWords = !hasModel && terms.run !== null && !revision;
    const wording = wordingFor(commission, attempt);
    return {
      subject: verdictSubject(commission.id),
      origin: isCapped(attempt.outcome) ? 'budget' : 'gate',
      payload: { attempt: attempt.id, isRoutine, rerunsOnWords },
      evidence: [
        ...revisionEvidence(commission, attempt),
        ...unpassedEvidence(attempt, attemptsOf(store, commission.id).length),
      ],
      ...(rerunsOnWords
        ? {
            ...wording,
            why: `${wording.why} There is no seat for a model to revise it, so a remark only runs it again.`,
          }
        : withRevising(wording, revision && attemptBeforeRevision(store, commission))),
      rows: [rowFor(store, commission, `steward commission show ${commission.id}`)],
      blocks: [commission.id],
    };
  },
  undo: {
    retry: 'restores',
    double: 'restores',
    revise: 'restores',
    undo: 'restores',
    plan: 'restores',
    close: 'restores',
    keep: 'restores',
    drop: 'restores',
  },
  rules: (card, { isRoutine = false, rerunsOnWords = false }) => ({
    // A night of failures must not push finished work off the morning's page.
    rank: isRoutine ? 180 : 220,
    standIn: standInRule(card, isRoutine),
    sendsBack: rerunsOnWords ? null : (card.blocks[0] ?? null),
    showsResultOf: card.blocks,
    holdsUp: [],
    staysWhile: { commissions: card.blocks, states: ['failed', 'unverified'] },
    rulingFor: neverStands,
    enact({ store, ruling, move, work }) {
      const [id] = card.blocks;
      if (move === null) return resumeWithWords(store, card, ruling, work);
      if (move === 'plan' && id) return planInstead(store, id, ruling);
      if (move === 'retry' || move === 'double') return work.resumeWaiting();
      if (move === 'revise' && id) return work.revise(id);
      if (move === 'undo' && id) return work.undoRevision(id);
      const items = itemsOn(card);
      if (move === 'drop' && id) {
        work.cancel(id, `you dropped it, on ${card.id}`);
        for (const item of items) moveItem(store, getItem(store, item), 'dropped', 'ruling');
        return { did: `${id} is cancelled, and ${listOf(items)} is dropped.` };
      }
      if (move !== 'close') return work.endWaiting();
      for (const item of items) moveItem(store, getItem(store, item), 'done', 'ruling');
      return { did: `${listOf(items)} is done, on your word. "steward item reopen ID" undoes that.` };
    },
  }),
});

export function verdictSubject(commission: string): string {
  return `gate/${commission}`;
}

function standInRule({ options }: Card, isRoutine: boolean): { mayChoose: ('keep' | 'retry')[] } | { never: string } {
  // Starting afresh would set aside the work that the author asked to have revised.
  if (options.some(({ name }) => name === 'undo')) return { never: 'it is about work that you sent back' };
  if (isRoutine) return { never: 'another try would end the same way, unless you change something' };
  return { mayChoose: ['keep', 'retry'] };
}
