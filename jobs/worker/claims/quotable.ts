import { makesClaims } from '../../../core/records/claim-results.js';
import type { CommissionOrder } from '../../../core/records/order.js';
import type { AttemptContext } from '../attempt-context.js';
import type { SandboxedCheckout } from '../sandboxed-checkout.js';
import { AuthorFiles } from './author-files.js';
import type { Quotable } from './look-up.js';
import { Sources } from './sources.js';

/** Call it just before the model starts. Null for work that hands in no claims. */
export async function startQuotable(
  order: CommissionOrder,
  sandboxed: SandboxedCheckout,
  context: AttemptContext,
): Promise<Quotable | null> {
  if (!makesClaims(order.terms.kind)) return null;
  return { files: await AuthorFiles.note(sandboxed, context), sources: new Sources(order, context) };
}
