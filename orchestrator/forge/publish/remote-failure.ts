import { PushRefused } from '../../../core/records/push.js';
import { ForgeError } from '../forge.js';

const PASSES_BY_ITSELF =
  /could not resolve (host|proxy)|(failed to|couldn't|could not) connect|connection (refused|reset|closed)|network is unreachable|no route to host|timed out|ran out of time|error: (429|50[234])/i;
const NEEDS_LOGIN =
  /authentication (failed|required)|could not read (username|password)|permission.{0,200} denied|error: 40[13]/i;

/** The error for a git command that `remote` did not answer, or refused as a whole. */
export function remoteFailure(remote: string, cause: string): Error {
  if (NEEDS_LOGIN.test(cause))
    return new PushRefused(
      'unfinished',
      `${remote} did not accept git’s login (${cause}). Renew it, so that "git push" works without a prompt, and publish again`,
    );
  if (PASSES_BY_ITSELF.test(cause)) return new ForgeError('unreachable', `${remote} cannot be reached (${cause})`);
  return new PushRefused('unfinished', `git failed with ${remote} (${cause})`);
}
