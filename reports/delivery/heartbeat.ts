import type { Address } from '../../core/config/notify.js';
import { messageOf } from '../../core/errors.js';
import { sendRequest, urlOf } from './http.js';

/** Tells an outside monitor that Steward is alive. Returns why the ping failed, or null if the monitor accepted it. */
export async function ping(monitor: Address, signal: AbortSignal): Promise<string | null> {
  try {
    const answer = await sendRequest(urlOf(monitor), null, signal);
    // healthchecks.io gives status 200 even for a check that it does not know.
    return /^OK \([a-z ]{1,40}\)$/.test(answer) ? `it answered "${answer}"` : null;
  } catch (error) {
    return messageOf(error);
  }
}
