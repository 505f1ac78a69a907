import { z } from 'zod';
import { WorkerAccount } from './account.js';
import { Receipt } from './receipt.js';

/** Work that one of the author's other agents did by itself and then submitted. */
export const Submission = z.object({
  /**
   * The model that is claimed to have done the work. `unprovenOk` accepts the claim without proof, as for a seat that
   * cannot name its model.
   */
  model: z.string(),
  servedAs: z.array(z.string()).optional(),
  unprovenOk: z.boolean(),
  report: z.string(),
  account: WorkerAccount.optional(),
  /** A digest of the report's text, used to recognize a copy that was published as a file. */
  digest: z.string(),
  /** The receipts taken from the agent's transcript. */
  receipts: z.array(Receipt),
  /** The tip of the work's branch, and the commit where it left the default branch. Null for a document. */
  commits: z.object({ base: z.string(), tip: z.string() }).nullable(),
});
export type Submission = z.infer<typeof Submission>;
