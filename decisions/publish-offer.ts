/** What a merge card says about publishing. */

import { z } from 'zod';
import type { CardEvidence, CardOption } from '../core/records/card.js';
import { Destination, PushFault } from '../core/records/push.js';
import { listOf } from '../core/text/words.js';

export const PushOffer = z.object({
  destination: Destination,
  /** The open pull request that it would update. */
  updates: z.object({ number: z.number(), url: z.string() }).nullable(),
  /** Why the last try was refused. */
  fault: PushFault.nullable(),
});
export type PushOffer = z.infer<typeof PushOffer>;

export const NOT_PUBLISHED = 'Not published';

export function pushOptions({ destination, updates, fault }: PushOffer): CardOption<'publish' | 'unsigned'>[] {
  const { headRemote, baseRemote, whyNoForge } = destination;
  let does = `push its branch to ${headRemote}, and merge nothing here`;
  if (updates) does = `push it to ${headRemote}, and update pull request ${updates.number}`;
  else if (!whyNoForge) does = `push it to ${headRemote}, and open a pull request on ${baseRemote}`;
  const unsigned = { name: 'unsigned', does: 'publish it without your signature' } as const;
  return [{ name: 'publish', does }, ...(fault?.kind === 'unsigned' ? [unsigned] : [])];
}

/** `brings` is the unmerged work that it is built on. */
export function pushEvidence({ destination, updates }: PushOffer, brings: readonly string[]): CardEvidence {
  const { headRemote, headAddress, baseRemote, baseAddress, baseBranch, whyNoForge } = destination;
  const fork = baseRemote === headRemote ? '' : ` on ${baseRemote} (${baseAddress})`;
  let request = `with no pull request. ${whyNoForge}`;
  if (updates) request = `updating ${updates.url}`;
  else if (!whyNoForge) request = `as a pull request into ${baseBranch}${fork}`;
  const work = brings.length > 0 ? `this change and the work of ${listOf(brings)}` : 'this change';
  return [
    ['Publish goes to', `${headRemote} (${headAddress}), ${request}`],
    ['It sends', `${work}, and none of your unpushed commits. What is sent cannot be taken back`],
  ];
}
