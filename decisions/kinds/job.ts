import { z } from 'zod';
import { sayDuration } from '../../core/time/duration.js';
import { setPaused } from '../../store/jobs.js';
import { cardKind } from '../card-kind.js';
import { SNOOZE_DURATION } from '../cards.js';

export function refusedJobSubject(job: string): string {
  return `refused/${job}`;
}

/** A job that the constitution refuses each time that it is due. */
export const jobCard = cardKind({
  name: 'job',
  topic: 'job',
  payload: z.object({ job: z.string() }),
  moves: ['pause', 'keep'],
  ask: (job: string, why: string) => ({
    subject: refusedJobSubject(job),
    origin: 'dispatch',
    payload: { job },
    question: `The job ${job} is refused each time. Pause it?`,
    why,
    options: [
      { name: 'pause', does: 'take it off its schedule' },
      { name: 'keep', does: 'leave it, and do not ask again for two weeks' },
    ],
    recommendation: 'pause',
    rows: [],
    blocks: [],
  }),
  undo: { pause: 'restores', keep: 'restores' },
  rules: (_, { job }) => ({
    rank: 250,
    standIn: { never: 'only you can fix it' },
    enact({ store, move }) {
      if (move !== 'pause')
        return { did: `It goes on being refused, and is not asked about again for ${sayDuration(SNOOZE_DURATION)}.` };
      setPaused(store, job, true);
      return { did: `${job} is paused.` };
    },
  }),
});
