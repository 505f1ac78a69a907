import { z } from 'zod';
import type { Symptom } from '../../core/records/lesson.js';
import { asSentence, countInWords, someOf } from '../../core/text/words.js';
import { cardKind } from '../card-kind.js';

export function lessonSubject(signature: string): string {
  return `lesson/${signature}`;
}

/** A failure that recurs, and the ruling that is proposed against it. */
export const lessonCard = cardKind({
  name: 'lesson',
  topic: 'lesson',
  payload: z.object({ signature: z.string(), text: z.string() }),
  moves: ['accept', 'dismiss'],
  ask({ signature, description, advice }: Symptom, commissions: string[]) {
    const text = `Work here has often failed in one way: ${description}. ${advice}`;
    return {
      subject: lessonSubject(signature),
      origin: 'gate',
      payload: { signature, text },
      question: `The same failure has come up in ${countInWords(commissions.length, 'commission')}. Make it a ruling?`,
      why: asSentence(`Each time, ${description}`),
      evidence: [
        ['Proposed ruling', text],
        ['Seen in', someOf(commissions, 8)],
      ],
      options: [
        { name: 'accept', does: 'tell every model this, or your own words, and check back whether it recurs' },
        { name: 'dismiss', does: 'make no ruling, and never ask about this failure again' },
      ],
      recommendation: 'accept',
      rows: [],
      blocks: [],
    };
  },
  undo: { accept: 'restores', dismiss: 'restores' },
  rules: (_, { signature, text }) => ({
    rank: 120,
    standIn: { never: 'only you can make a lesson a ruling' },
    rulingFor: (move, choice) =>
      move === 'dismiss' ? {} : { text: move === 'accept' ? text : choice, stands: true, lesson: signature },
    enact: ({ ruling }) => ({
      did: ruling.stands
        ? 'It goes into briefs from now on, and its check-backs will say whether the failure recurs.'
        : 'No ruling was made of it, and it is not asked again.',
    }),
  }),
});
