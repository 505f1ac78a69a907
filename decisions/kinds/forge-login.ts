import { z } from 'zod';
import { asSentence } from '../../core/text/words.js';
import { sayDuration } from '../../core/time/duration.js';
import { cardKind } from '../card-kind.js';
import { SNOOZE_DURATION } from '../cards.js';

export const FORGE_LOGIN_SUBJECT = 'forge/login';

/** The forge refuses the author's token, so no pull request can be read. */
export const forgeLoginCard = cardKind({
  name: 'forge-login',
  topic: 'pull-request',
  payload: z.object({}),
  moves: ['retry', 'keep'],
  ask: (cause: string) => ({
    subject: FORGE_LOGIN_SUBJECT,
    origin: 'merge',
    payload: {},
    question: 'Steward cannot log in to read your pull requests. Try again?',
    why: `${asSentence(cause)} This card goes by itself once the login works.`,
    options: [
      { name: 'retry', does: 'read them again, now that you have fixed that' },
      { name: 'keep', does: 'go on trying, and do not ask again for two weeks' },
    ],
    recommendation: 'retry',
    rows: [],
    blocks: [],
  }),
  undo: { retry: 'restores', keep: 'restores' },
  rules: () => ({
    rank: 350,
    standIn: { never: 'only you can fix it' },
    enact: ({ move }) => ({
      did:
        move === 'retry'
          ? 'Your pull requests are read again.'
          : `It is not asked about again for ${sayDuration(SNOOZE_DURATION)}.`,
    }),
  }),
});
