import { setTimeout as delay } from 'node:timers/promises';
import type { Event } from '../../../core/records/event.js';
import { clip, oneLine } from '../../../core/text/text.js';
import { iso, localDay, localTime } from '../../../core/time/calendar.js';
import { parseDuration } from '../../../core/time/duration.js';
import { parseTimeOption } from '../../../core/time/time-options.js';
import * as events from '../../usecases/events.js';
import { readableFields } from '../../views/events.js';
import type { Invocation } from '../invocation.js';
import { type Output, print } from '../output.js';

/** `--json` has the whole value. */
const MAX_NESTED_LENGTH = 200;
const POLL_INTERVAL_MS = 300;

export function log(invocation: Invocation, options: { since?: string; follow?: boolean }): Output {
  const session = invocation.sessionDespiteBadConfig;
  const { config, clock } = session;
  const zone = config.timezone;
  const since = options.since === undefined ? undefined : parseSince(options.since, clock.now(), zone);
  const initialEvents = events.list(session, 0, since);
  const outputOf = (batch: Event[]): Output => ({
    json: batch.map((event) => ({ ...event, at: iso(event.at), day: localDay(event.at, zone) })),
    text: batch.map((event) => lineFor(event, zone)).join('\n'),
  });

  if (!options.follow) return { ...outputOf(initialEvents), ...(initialEvents.length === 0 && { text: 'No events.' }) };
  const { signal } = invocation;
  return {
    ...outputOf(initialEvents),
    async keepRunning() {
      let lastId = initialEvents.at(-1)?.id ?? 0;
      while (await delay(POLL_INTERVAL_MS, true, { signal }).catch(() => false)) {
        const batch = events.list(session, lastId, since);
        if (batch.length > 0) print(outputOf(batch), invocation.flags.json === true);
        lastId = batch.at(-1)?.id ?? lastId;
      }
    },
  };
}

/** `text` is a duration before now, a date or a time. */
function parseSince(text: string, now: number, zone: string): number {
  const span = parseDuration(text);
  return span ? now - span : parseTimeOption('--since', text, zone);
}

function lineFor(event: Event, zone: string): string {
  const { at, type } = event;
  const details = readableFields(event, zone).flatMap(([key, value]) => {
    if (value === null) return [];
    const hasFields = [value].flat().some((part) => typeof part === 'object');
    if (hasFields) return `${key}=${clip(oneLine(JSON.stringify(value)), MAX_NESTED_LENGTH)}`;
    // An id such as "card-3" already names its kind, so the key is left out.
    if (key === 'attempt' || String(value).startsWith(`${key}-`)) return String(value);
    return `${key}=${/\s/.test(String(value)) ? `"${oneLine(String(value))}"` : value}`;
  });
  return `${localDay(at, zone)} ${localTime(at, zone)}  ${type.padEnd(20)}  ${details.join(' ')}`;
}
