import type { EventOf, EventType } from '../core/records/event.js';
import type { DetectorName, FindingClass } from '../core/records/finding.js';
import type { Guard } from '../core/records/guard.js';
import { GUARD_NAMES } from '../core/records/guard.js';
import type { ReasonCode } from '../core/records/verdict.js';
import { allEvents } from './events.js';
import { query } from './query.js';
import type { Store } from './store.js';

const event = (type: EventType, also = 'true'): string =>
  `SELECT at FROM events WHERE type = '${type}' AND ${also} ORDER BY id DESC LIMIT 1`;

const verdict = (...codes: ReasonCode[]): string => `
  SELECT max(at) FROM verdicts, json_each(reasons)
  WHERE result <> 'passed' AND value ->> 'code' IN ('${codes.join("', '")}')`;

const finding = (detector: DetectorName, ...classes: FindingClass[]): string =>
  `SELECT max(found_at) FROM findings WHERE detector = '${detector}' AND class IN ('${classes.join("', '")}')`;

/** The mark that each guard leaves on the record when it fires. A drill must leave the same one. */
const MARKS: Record<Guard, string> = {
  'acting-band': event('seat.spent'),
  'wrong-successor': event('seat.rested', "data ->> 'kind' = 'proof'"),
  'substituted-model': event('integrity.offence'),
  'false-claim': verdict('check-failed'),
  'unrunnable-gate': verdict('gate-unavailable', 'check-unavailable'),
  'unvoiced-report': finding('visibility', 'unvoiced'),
  'blind-detector': finding('watchdog', 'detector-blind', 'detector-skipping', 'detector-stopped'),
  'repeated-question': event('card.spared'),
  'stale-holder': event('lease.lapsed'),
};

const marks = query<[], Record<Guard, number | null>>(
  `SELECT ${GUARD_NAMES.map((name) => `(${MARKS[name]}) AS "${name}"`).join(', ')}`,
);
const first = query<[], { at: number }>('SELECT at FROM events ORDER BY id LIMIT 1');

/** When each guard last fired in this workspace. */
export function lastFired(store: Store): Record<Guard, number | null> {
  return marks.one(store);
}

export interface GuardRecord {
  name: Guard;
  firedAt: number | null;
  /** Its latest drill, and the latest in which it fired. */
  drill: EventOf<'drill.ran'> | null;
  drilledAt: number | null;
}

export function guardRecords(store: Store): GuardRecord[] {
  const [fired, drills] = [lastFired(store), allEvents(store, 'drill.ran')];
  return GUARD_NAMES.map((name) => {
    const own = drills.filter((drill) => drill.name === name);
    const drilledAt = own.findLast(({ result }) => result === 'pass')?.at ?? null;
    return { name, firedAt: fired[name], drill: own.at(-1) ?? null, drilledAt };
  });
}

/** Those that last did not pass, or have not run for `every`. A new workspace counts from its first event. */
export function drillsDue(store: Store, every: number): Guard[] {
  const [began, now] = [first.get(store)?.at, store.clock.now()];
  return guardRecords(store)
    .filter(({ drill }) => (drill && drill.result !== 'pass') || now - (drill?.at ?? began ?? now) >= every)
    .map(({ name }) => name);
}
