import type { RemoteAccess } from '../../../core/git/remote.js';
import type { CommissionAttempt } from '../../../core/records/attempt.js';
import type { Commission } from '../../../core/records/commission.js';
import type { GitBase } from '../../../core/records/order.js';
import type { LeaseHolder } from '../../runtime/context.js';
import type { Forge } from '../forge.js';

/** What the steps of one push share. */
export interface PushContext extends LeaseHolder {
  commission: Commission;
  attempt: CommissionAttempt;
  /** The commit that was judged, and what it started from. */
  candidate: string;
  base: GitBase;
  access: RemoteAccess;
  /** Null if the branch is only pushed. */
  forge: Forge | null;
  signal: AbortSignal;
}
