import { existsSync, readFileSync } from 'node:fs';
import { z } from 'zod';
import { writeAtomically } from '../../paths.js';
import type { Workspace } from '../../workspace.js';

/** What the author has written or allowed in steward.yaml. It is read before the store is, so it is a file. */
const Approvals = z.object({
  /** The entries that were last in force. */
  inForce: z.record(z.string(), z.unknown()),
  /** By key, the digests of the values that need no new yes, so that changing branches does not ask again. */
  allowed: z.record(z.string(), z.array(z.string())),
  /** The digests of settings that have been in force, each with the commit that brought it. */
  accepted: z.array(z.string()).default([]),
});
export type Approvals = z.infer<typeof Approvals>;

export const NO_APPROVALS: Approvals = { inForce: {}, allowed: {}, accepted: [] };

/** Null if there are none yet. A file that cannot be understood approves nothing. */
export function readApprovals({ approvals }: Workspace): Approvals | null {
  if (!existsSync(approvals)) return null;
  try {
    return Approvals.parse(JSON.parse(readFileSync(approvals, 'utf8')), { jitless: true });
  } catch {
    return NO_APPROVALS;
  }
}

export function saveApprovals(workspace: Workspace, approvals: Approvals): void {
  writeAtomically(workspace.approvals, JSON.stringify(approvals));
}

/** Says yes to these very values. They come into force when the file is next read, if it still holds them. */
export function allowChanges(workspace: Workspace, changes: readonly { key: string; digest: string }[]): void {
  const { allowed, ...rest } = readApprovals(workspace) ?? NO_APPROVALS;
  const added = changes.map(({ key, digest }) => [key, [...new Set([...(allowed[key] ?? []), digest])]]);
  saveApprovals(workspace, { ...rest, allowed: { ...allowed, ...Object.fromEntries(added) } });
}
