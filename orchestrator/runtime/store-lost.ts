import { randomUUID } from 'node:crypto';
import { existsSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as delay } from 'node:timers/promises';
import type { Config } from '../../core/config/schema.js';
import { messageOf } from '../../core/errors.js';
import type { Progress } from '../../core/progress.js';
import { MINUTE, SECOND } from '../../core/time/duration.js';
import type { Workspace } from '../../core/workspace.js';
import { send } from '../../reports/delivery/channels.js';
import { rescue } from '../../store/folder/rescue.js';
import type { Store } from '../../store/store.js';

const MAX_RETRY_DELAY = 15 * MINUTE;
/** How often a command that is about to exit tries a channel. */
export const TRIES_BEFORE_EXIT = 2;

/** Its presence keeps a `tick` from cron, or a service that is restarted, from sending the notice again each time. */
const toldFile = ({ state }: Workspace): string => join(state, 'loss-told');

/** Saves what can be saved of a lost store. Returns what happened and what to do next, and where the copy is. */
export function rescueStore(store: Store): { message: string; copy: string | null } {
  const lost = `${store.files.findLostFile()} was deleted or replaced while Steward ran, so Steward has stopped all work.`;
  try {
    const copy = rescue(store);
    return { copy, message: `${lost} It saved the record. Run "steward restore ${copy}", and start Steward again.` };
  } catch (error) {
    const remedy = 'Run "steward restore FILE" with your latest backup, and start Steward again.';
    return { copy: null, message: `${lost} The record could not be saved: ${messageOf(error)}. ${remedy}` };
  }
}

/** Sends a notice straight to each channel, because the outbox is in the lost store. */
export async function tellStoreLost(
  { workspace, config }: { workspace: Workspace; config: Pick<Config, 'notify'> },
  body: string,
  tries: number,
  progress: Progress,
  signal: AbortSignal,
): Promise<void> {
  if (config.notify.length === 0 || existsSync(toldFile(workspace))) return;
  const message = { id: randomUUID(), title: 'Steward has lost its store', body, report: null, link: null };
  const deliveries = config.notify.map(async (channel) => {
    for (let n = 0; n < tries && !signal.aborted; n += 1) {
      try {
        if (n > 0) await delay(Math.min(SECOND * 2 ** (n - 1), MAX_RETRY_DELAY), null, { signal });
        await send(channel, message, signal, workspace.root);
        return true;
      } catch (error) {
        if (n === 0) progress.done(`The notice to ${channel.type} did not get through: ${messageOf(error)}.`);
      }
    }
    return false;
  });
  if ((await Promise.all(deliveries)).includes(false)) return;
  try {
    writeFileSync(toldFile(workspace), '');
  } catch {
    // At worst, the author is told again.
  }
}

/** Call it once there is a store again, so that another loss is told of. */
export function forgetLoss(workspace: Workspace): void {
  rmSync(toldFile(workspace), { force: true });
}
