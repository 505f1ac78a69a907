import type { z } from 'zod';
import type { Assignment } from '../../../core/records/order.js';
import type { Receipt } from '../../../core/records/receipt.js';
import type { Allowance } from '../../../models/allowance.js';
import type { Sources } from '../claims/sources.js';
import type { SandboxedCheckout } from '../sandboxed-checkout.js';

/** What the reviewer is asked, and the shape of its reply. */
export interface ReviewRequest<Reply> {
  system: string;
  brief: string;
  reply: z.ZodObject & z.ZodType<Reply>;
  /** Is given the output of the reviewer's commands and its pages, so that its quotations can be checked. */
  sources?: Sources;
}

/** One run of a reviewer, on either kind of seat. */
export interface ReviewerRun<Reply> extends ReviewRequest<Reply> {
  reviewer: Assignment;
  sandboxed: SandboxedCheckout;
  allowance: Allowance;
  receipts: Receipt[];
}
