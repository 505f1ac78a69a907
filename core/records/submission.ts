import { z } from 'zod';
import { WorkerAccount } from './account.js';
import { Receipt } from './receipt.js';

/** Work that one of the author's other agents did by itself, as it was handed in. */
export const Submission = z.object({
  /** The model that is said to have done it, and whether that may go unproven, as on a seat that cannot tell. */
  model: z.string(),
  unprovenOk: z.boolean(),
  report: z.string(),
  account: WorkerAccount.optional(),
  /** Names the report's text, by which a copy that was published as a file is known. */
  digest: z.string(),
  /** What its transcript shows. */
  receipts: z.array(Receipt),
  /** Its branch's tip, and where that left the default branch. Null for a document. */
  commits: z.object({ base: z.string(), tip: z.string() }).nullable(),
});
export type Submission = z.infer<typeof Submission>;
