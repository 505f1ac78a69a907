import { setTimeout as delay } from 'node:timers/promises';
import type { Event } from '../../../core/records/event.js';
import { oneLine } from '../../../core/text/text.js';
import { iso, localDay, localTime } from '../../../core/time/calendar.js';
import { parseDuration } from '../../../core/time/duration.js';
import { timeFrom } from '../../../core/time/typed-times.js';
import * as events from '../../usecases/events.js';
import type { Invocation } from '../invocation.js';
import { type Output, print } from '../output.js';

const FOLLOW_EVERY_MS = 300;

export function log(invocation: Invocation, options: { since?: string; follow?: boolean }): Output {
  const session = invocation.sessionDespiteBadConfig;
  const { config, clock } = session;
  const zone = config.timezone;
  const span = parseDuration(options.since ?? '');
  const since =
    options.since === undefined ? undefined : span ? clock.now() - span : timeFrom('--since', options.since, zone);
  const first = events.list(session, 0, since);
  const outputOf = (batch: Event[]): Output => ({
    json: batch.map((event) => ({ ...event, at: iso(event.at), day: localDay(event.at, zone) })),
    text: batch.map((event) => lineFor(event, zone)).join('\n'),
  });

  if (!options.follow) return { ...outputOf(first), ...(first.length === 0 && { text: 'No events.' }) };
  const { signal } = invocation;
  return {
    ...outputOf(first),
    async linger() {
      let last = first.at(-1)?.id ?? 0;
      while (await delay(FOLLOW_EVERY_MS, true, { signal }).catch(() => false)) {
        const batch = events.list(session, last, since);
        if (batch.length > 0) print(outputOf(batch), invocation.flags.json === true);
        last = batch.at(-1)?.id ?? last;
      }
    },
  };
}

function lineFor({ id: _, at, type, ...data }: Event, zone: string): string {
  const details = Object.entries(data).flatMap(([key, value]) => {
    if (value === null) return [];
    // An id names its own kind, as "card-3" does.
    if (key === 'attempt' || String(value).startsWith(`${key}-`)) return String(value);
    return `${key}=${/\s/.test(String(value)) ? `"${oneLine(String(value))}"` : value}`;
  });
  return `${localDay(at, zone)} ${localTime(at, zone)}  ${type.padEnd(20)}  ${details.join(' ')}`;
}
