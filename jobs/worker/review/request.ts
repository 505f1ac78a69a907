import type { z } from 'zod';
import type { Assignment } from '../../../core/records/order.js';
import type { Receipt } from '../../../core/records/receipt.js';
import type { Allowance } from '../../../models/allowance.js';
import type { SandboxedCheckout } from '../sandboxed-checkout.js';

/** What the reviewer is asked, and the shape of its reply. */
export interface ReviewRequest<Reply> {
  system: string;
  brief: string;
  reply: z.ZodObject & z.ZodType<Reply>;
}

/** One run of a reviewer, on either kind of seat. */
export interface ReviewerRun<Reply> extends ReviewRequest<Reply> {
  reviewer: Assignment;
  sandboxed: SandboxedCheckout;
  allowance: Allowance;
  receipts: Receipt[];
}
