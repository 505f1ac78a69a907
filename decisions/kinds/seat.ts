import { z } from 'zod';
import { sayDuration } from '../../core/time/duration.js';
import { endCooldown } from '../../store/cooldowns.js';
import { cardKind } from '../card-kind.js';
import { SNOOZE_DURATION } from '../cards.js';

export function seatSubject(seat: string): string {
  return `seat/${seat}`;
}

/** A seat that cannot be used, and that time alone will not fix. */
export const seatCard = cardKind({
  name: 'seat',
  topic: 'seat',
  payload: z.object({ seat: z.string() }),
  moves: ['retry', 'keep'],
  ask: (seat: string, why: string) => ({
    subject: seatSubject(seat),
    origin: 'budget',
    payload: { seat },
    question: `The seat ${seat} cannot be used. Try it again?`,
    why,
    options: [
      { name: 'retry', does: 'try it at once, now that you have fixed that' },
      { name: 'keep', does: 'go on trying it every hour that there is work, and do not ask again for two weeks' },
    ],
    recommendation: 'retry',
    rows: [],
    blocks: [],
  }),
  undo: { retry: 'restores', keep: 'restores' },
  rules: (_, { seat }) => ({
    rank: 400,
    standIn: { never: 'only you can fix it' },
    enact({ store, move }) {
      if (move !== 'retry') return { did: `It is not asked about again for ${sayDuration(SNOOZE_DURATION)}.` };
      endCooldown(store, seat);
      return { did: 'The seat is tried as soon as there is work for it.' };
    },
  }),
});
