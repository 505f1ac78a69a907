import type { Entry, Paper, Recalled } from '../../core/records/entry.js';
import type { Reply, Request } from '../queue/protocol.js';

/** The record, as a worker can reach it: through the holder. Each call rejects if there is no answer. */
export interface Library {
  shelve(paper: Paper): Promise<void>;
  recall(query: string): Promise<Recalled>;
  open(id: string): Promise<Entry | null>;
}

export function libraryThrough(
  ask: (request: Request) => Promise<Reply | null>,
  about: { attempt: string; claim: string },
): Library {
  const unanswered = (): never => {
    throw new Error('the holder did not answer');
  };
  return {
    async shelve(paper) {
      if ((await ask({ type: 'shelve', ...about, paper })) !== 'accepted') unanswered();
    },
    async recall(query) {
      const reply = await ask({ type: 'recall', ...about, query });
      return reply && typeof reply === 'object' && 'recalled' in reply ? reply.recalled : unanswered();
    },
    async open(id) {
      const reply = await ask({ type: 'open', ...about, id });
      return reply && typeof reply === 'object' && 'entry' in reply ? reply.entry : unanswered();
    },
  };
}

export const NO_LIBRARY: Library = libraryThrough(async () => null, { attempt: '', claim: '' });
