import type { ArchivedEntry, Entry, RecallResult } from '../../core/records/entry.js';
import type { Reply, Request } from '../queue/protocol.js';

/** A worker's access to Steward's record, through the lease holder. Each call rejects if there is no reply. */
export interface RecordClient {
  save(entry: ArchivedEntry): Promise<void>;
  recall(query: string): Promise<RecallResult>;
  open(id: string): Promise<Entry | null>;
}

export function recordClientFor(
  ask: (request: Request) => Promise<Reply | null>,
  attemptFields: { attempt: string; claim: string },
): RecordClient {
  const throwNoReply = (): never => {
    throw new Error('the holder did not answer');
  };
  return {
    async save(entry) {
      if ((await ask({ type: 'shelve', ...attemptFields, paper: entry })) !== 'accepted') throwNoReply();
    },
    async recall(query) {
      const reply = await ask({ type: 'recall', ...attemptFields, query });
      return reply && typeof reply === 'object' && 'recalled' in reply ? reply.recalled : throwNoReply();
    },
    async open(id) {
      const reply = await ask({ type: 'open', ...attemptFields, id });
      return reply && typeof reply === 'object' && 'entry' in reply ? reply.entry : throwNoReply();
    },
  };
}

export const NO_RECORD_CLIENT: RecordClient = recordClientFor(async () => null, { attempt: '', claim: '' });
