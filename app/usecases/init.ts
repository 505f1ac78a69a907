import { existsSync } from 'node:fs';
import { join } from 'node:path';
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
): Promise<{ found: DetectedSettings; seat: StarterSeat | null; written: string[]; kept: string[] }> {
  const found = detectSettings(workspace.root, config.timezone, clock.now());
  const seat = existsSync(join(workspace.root, CONFIG_FILE)) ? null : await chooseSeat();
  return { found, seat, ...writeStartingFiles(workspace.root, found, config.timezone, seat) };
}
