import { z } from 'zod';
import type { CardRow, Question } from '../../core/records/card.js';
import { oneLine } from '../../core/text/text.js';
import { cardKind } from '../card-kind.js';
import { CANCEL } from '../cards.js';
import type { AskedQuestion } from '../subject.js';
import { keysOf, keysSettledBy } from '../subject.js';

/** A question in the asker's own words. */
export interface OpenQuestion extends AskedQuestion {
  origin: 'worker' | 'cli';
  why: string;
  /** The first is the asker's recommendation. */
  options: string[];
  rows: CardRow[];
  blocks: string[];
  evidence?: Question['evidence'];
  /** The ruling that the asker knows of, and what has changed since. */
  reopens: { ruling: string; because: string } | null;
}

/** The asker names the other options. Choosing one of those counts as a free-text answer. */
const MOVES: readonly string[] = [CANCEL.name];

/** A question from a worker, an agent or the command line. Its ruling settles every one of its `keys`. */
export const questionCard = cardKind({
  name: 'question',
  topic: 'question',
  payload: z.object({ topic: z.string().nullable(), keys: z.array(z.string()), reopens: z.string().nullable() }),
  moves: MOVES,
  /** `reopened` is the ruling in force that the asker has named, if any. */
  ask(inquiry: OpenQuestion, reopened: { ruling: string; answersIt: boolean } | null) {
    const { origin, topic, why, rows, blocks, reopens } = inquiry;
    const keys = keysOf(inquiry);
    const holdsUpWork = blocks.length > 0;
    const distinct = new Map(inquiry.options.map(oneLine).map((name) => [name.toLowerCase(), name]));
    const names = [...distinct.values()].filter((name) => name !== '' && !(holdsUpWork && /^cancel[.!]?$/i.test(name)));
    const does = holdsUpWork ? 'go on with this answer' : '';
    const evidence = [...(inquiry.evidence ?? [])];
    if (reopened && reopens)
      evidence.unshift([`${reopened.answersIt ? 'Would replace' : 'Questions'} ${reopened.ruling}`, reopens.because]);
    return {
      subject: keys[0],
      origin,
      payload: { topic, keys, reopens: reopened?.ruling ?? null },
      question: oneLine(inquiry.question),
      why,
      evidence,
      options: [...names.map((name) => ({ name, does })), ...(holdsUpWork ? [CANCEL] : [])],
      recommendation: origin === 'worker' ? (names[0] ?? null) : null,
      rows,
      blocks,
    };
  },
  undo: { cancel: 'restores' },
  rules({ origin, question, options, blocks }, { topic, keys, reopens }) {
    const offered = options.map(({ name }) => name).filter((name) => name !== CANCEL.name);
    return {
      rank: blocks.length > 0 ? 300 : 150,
      standIn: { mayChoose: offered },
      isOpenQuestion: true,
      topic: topic ?? 'question',
      recommendedBy: origin === 'worker' ? 'The model' : 'Steward',
      // A question from the command line stays open, even when a worker that also asked it no longer waits.
      staysWhile: { commissions: origin === 'cli' ? [] : blocks, states: ['waiting'] },
      relatedBy: { words: [question, topic, ...offered].join(' '), ruling: reopens },
      rulingFor: (move, choice) => (move === null ? { settles: keysSettledBy(choice, keys) } : {}),
      enact({ move, work }) {
        if (blocks.length === 0) return { did: 'It goes into briefs from now on, and is not asked again.' };
        return move === CANCEL.name ? work.endWaiting() : work.resumeWaiting();
      },
    };
  },
});
