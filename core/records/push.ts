import { z } from 'zod';

/** Where work that starts from `base` is published. */
export const Destination = z.object({
  base: z.string(),
  /** The branch that a pull request would be merged into, and its remote. */
  baseRemote: z.string(),
  baseBranch: z.string(),
  /** The remote that gets the work's branch. In a fork, that is not the base's. */
  headRemote: z.string(),
  /** The addresses of those two remotes, without any login. */
  baseAddress: z.string(),
  headAddress: z.string(),
  /** Set if the branch can only be pushed: why, and what to do about it. */
  whyNoForge: z.string().nullable(),
});
export type Destination = z.infer<typeof Destination>;

/** The kinds are those of a merge's fault, and `unsigned` for a commit that could not be signed. */
export const PushFault = z.object({
  kind: z.enum(['failed', 'refused', 'unfinished', 'unsigned']),
  cause: z.string(),
});
export type PushFault = z.infer<typeof PushFault>;

/**
 * An order to publish a commission's work: `intended` → `built` → `pushed` → `published`, or `refused` at any point
 * before.
 */
export interface Push {
  n: number;
  commission: string;
  attempt: string;
  /** The author's ruling, or else the clause that allows it. */
  ruling: string | null;
  clause: string | null;
  /** True if the work may go out without being verified. */
  forced: boolean;
  /** True if the author said to go on without their signature. */
  unsigned: boolean;
  destination: Destination;
  state: 'intended' | 'built' | 'pushed' | 'published' | 'refused';
  /** Set from `built` on: the branch on the remote, and the commit that goes there. */
  branch: string | null;
  commit: string | null;
  /** True if the change had to be applied to the upstream, so that the commit is not the one that was judged. */
  reapplied: boolean;
  /** Null until the remote is known to have the commit. */
  pushedAt: number | null;
  /** Why it was refused, or why it waits for `retryAt`. */
  fault: PushFault | null;
  retryAt: number | null;
  at: number;
}

export function isPending({ state }: Push): boolean {
  return state !== 'published' && state !== 'refused';
}

/** Ends a push. */
export class PushRefused extends Error {
  constructor(
    readonly kind: PushFault['kind'],
    cause: string,
  ) {
    super(cause);
  }
}
