import { mkdirSync } from 'node:fs';
import { join } from 'node:path';
import { isInside, writeAtomically } from '../../core/paths.js';
import type { OutcomeFiles } from '../../core/records/order.js';
import type { Workspace } from '../../core/workspace.js';
import { bundlePath, evidenceFolder } from '../../core/workspace.js';

/**
 * Writes an outcome's files to disk. Call it before the transaction commits, so that a recorded outcome has its files.
 */
export function saveOutcomeFiles(workspace: Workspace, attempt: string, { bundle, evidence }: OutcomeFiles): void {
  if (bundle !== null) writeAtomically(bundlePath(workspace, attempt), Buffer.from(bundle, 'base64'));
  const folder = evidenceFolder(workspace, attempt);
  for (const { path, content } of evidence) {
    mkdirSync(folder, { recursive: true });
    if (!isInside(folder, path)) throw new Error(`${attempt} sent evidence from outside its checkout`);
    writeAtomically(join(folder, path), Buffer.from(content, 'base64'));
  }
}
