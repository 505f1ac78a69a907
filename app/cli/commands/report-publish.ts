import { dayBounds } from '../../../core/time/calendar.js';
import { parseTimeOption } from '../../../core/time/time-options.js';
import { buildDayReport, publishCorrection, publishFile } from '../../usecases/publish.js';
import type { Invocation } from '../invocation.js';
import type { Output } from '../output.js';
import { publishedOutput } from './report-text.js';

export async function build({ session, progress, signal }: Invocation, options: { day?: string }): Promise<Output> {
  const at = parseDay(options.day ?? 'today', session.clock.now(), session.config.timezone);
  return publishedOutput(session.workspace, await buildDayReport(session, at, progress, signal));
}

function parseDay(dayArg: string, now: number, zone: string): number {
  const word = dayArg.trim().toLowerCase();
  if (word === 'today') return now;
  return word === 'yesterday' ? dayBounds(now, zone).from - 1 : parseTimeOption('--day', dayArg, zone);
}

export async function publish(invocation: Invocation, file: string): Promise<Output> {
  const { session, progress, signal } = invocation;
  return publishedOutput(
    session.workspace,
    await publishFile(session, invocation.resolvePath(file), file, progress, signal),
  );
}

export async function correct({ session, progress, signal }: Invocation, name: string, text: string): Promise<Output> {
  return publishedOutput(session.workspace, await publishCorrection(session, name, text, progress, signal));
}
