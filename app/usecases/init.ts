import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { adviceOnBase } from '../../core/git/base-advice.js';
import { findBase } from '../../core/git/base-branch.js';
import { findRepository } from '../../core/git/git.js';
import { CONFIG_FILE } from '../../core/workspace.js';
import type { DetectedSettings, StarterSeat } from '../operations/starting-files.js';
import { detectSettings, STARTER_SEATS, writeStartingFiles } from '../operations/starting-files.js';
import type { Session } from '../session.js';

export const SEATS_TO_OFFER: ReadonlyMap<string, StarterSeat> = new Map(Object.entries(STARTER_SEATS));

/**
 * Writes steward.yaml and constitution.md from the workspace's files. An existing file is not changed. `chooseSeat` is
 * called only if steward.yaml will be written.
 */
export async function initWorkspace(
  { workspace, config, clock }: Session,
  chooseSeat: () => Promise<StarterSeat | null>,
): Promise<{ found: DetectedSettings; seat: StarterSeat | null; written: string[]; kept: string[]; advice: string[] }> {
  const found = detectSettings(workspace.root, config.timezone, clock.now());
  const seat = existsSync(join(workspace.root, CONFIG_FILE)) ? null : await chooseSeat();
  const { root } = workspace;
  const base = (await findRepository(root).catch(() => null)) && (await findBase(root, config.base));
  const advice = base ? await adviceOnBase(root, base, config.base) : [];
  return { found, seat, advice, ...writeStartingFiles(workspace.root, found, config.timezone, seat) };
}
