import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { CONFIG_FILE } from '../../core/workspace.js';
import type { StarterSeat, Survey } from '../operations/starting-files.js';
import { STARTER_SEATS, survey, writeStartingFiles } from '../operations/starting-files.js';
import type { Session } from '../session.js';

export const SEATS_TO_OFFER: ReadonlyMap<string, StarterSeat> = new Map(Object.entries(STARTER_SEATS));

/**
 * Writes steward.yaml and constitution.md from what the workspace has, and leaves alone either that exists.
 * `chooseSeat` is called only if steward.yaml is to be written.
 */
export async function initWorkspace(
  { workspace, config, clock }: Session,
  chooseSeat: () => Promise<StarterSeat | null>,
): Promise<{ found: Survey; seat: StarterSeat | null; written: string[]; kept: string[] }> {
  const found = survey(workspace.root, config.timezone, clock.now());
  const seat = existsSync(join(workspace.root, CONFIG_FILE)) ? null : await chooseSeat();
  return { found, seat, ...writeStartingFiles(workspace.root, found, config.timezone, seat) };
}
