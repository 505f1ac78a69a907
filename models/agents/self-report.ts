/** What an agent used, where no witness saw its calls. */

import { AGENT_PREAMBLE } from '../../core/records/seat.js';
import { NO_USAGE, type Usage } from '../../core/records/spend.js';
import type { Allowance } from '../allowance.js';
import { type Account, servedIn, usageOf } from './account.js';

/** A reply of this length is allowed for, in a call that was cut off. */
const REPLY_IN_FLIGHT = 4000;

/** `accounts` are its stream and then its file on disk, which tell of the same calls. */
export function usedSoFar(accounts: readonly Account[]): Usage {
  const account = accounts.find((one) => usageOf(one));
  const usage = (account && usageOf(account)) ?? NO_USAGE;
  return account?.total ? usage : { ...usage, output: Math.max(usage.output, Math.ceil((account?.written ?? 0) / 3)) };
}

/** Leaves the receipt of the whole run. `cutOff`: it was ended, and may have been in the middle of a call. */
export function chargeByItsWord(
  allowance: Allowance,
  accounts: readonly Account[],
  briefBytes: number,
  cutOff: boolean,
): void {
  const [stream] = accounts;
  const replied = accounts.some((account) => account.replied);
  const counted = accounts.some((account) => usageOf(account));
  const [named = null, ...unnamed] = stream && (replied || stream.served.size > 0) ? servedIn(stream) : [];
  for (const served of unnamed) allowance.charge({ served, usage: NO_USAGE, basis: 'measured' });
  if (replied && !counted) {
    allowance.charge({
      served: named,
      usage: { ...NO_USAGE, output: Math.max(0, allowance.outputRoom(0)) },
      basis: 'unreported',
    });
    return;
  }
  const used = usedSoFar(accounts);
  const unseen = cutOff ? { input: counted ? 0 : AGENT_PREAMBLE + briefBytes, output: REPLY_IN_FLIGHT } : NO_USAGE;
  const usage = { ...used, input: used.input + unseen.input, output: used.output + unseen.output };
  allowance.charge({
    served: named,
    usage,
    basis: cutOff || (replied && !accounts.some(({ total }) => total)) ? 'cut-off' : 'measured',
  });
}
