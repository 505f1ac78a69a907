import type { Progress } from '../../core/progress.js';
import type { LeaseHolder, Narrator } from '../runtime/context.js';
import { PublishingDue } from './publishing-due.js';

/** For a command that checks once and exits. Returns what could not be read or finished. */
export async function publishIfDue(
  holder: LeaseHolder,
  narrator: Narrator,
  progress: Progress,
  signal: AbortSignal,
): Promise<string[]> {
  const { store, config } = holder;
  if (config.watch.reports.length === 0 && !new PublishingDue().check(store, config)) return [];
  const { publishReports } = await import('./publishing.js');
  const { unread, faults } = await publishReports(holder, narrator, progress, signal);
  return [...unread, ...faults];
}
