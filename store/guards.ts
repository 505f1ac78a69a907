import type { EventOf, EventType } from '../core/records/event.js';
import type { DetectorName, FindingClass } from '../core/records/finding.js';
import type { Guard } from '../core/records/guard.js';
import { GUARD_NAMES } from '../core/records/guard.js';
import type { ReasonCode } from '../core/records/verdict.js';
import { correctedAt } from './clock/corrected-times.js';
import { allEvents } from './events.js';
import { query } from './query.js';
import type { Store } from './store.js';

const lastEventSql = (type: EventType, condition = 'true'): string =>
  `SELECT ${correctedAt('events')} FROM events WHERE type = '${type}' AND ${condition} ORDER BY id DESC LIMIT 1`;

const lastVerdictSql = (...codes: ReasonCode[]): string => `
  SELECT max(at) FROM verdicts, json_each(reasons)
  WHERE result <> 'passed' AND value ->> 'code' IN ('${codes.join("', '")}')`;

const lastFindingSql = (detector: DetectorName, ...classes: FindingClass[]): string =>
  `SELECT max(found_at) FROM findings WHERE detector = '${detector}' AND class IN ('${classes.join("', '")}')`;

/** For each guard, the query that finds when it last fired. A drill must leave the same trace in the store. */
const LAST_FIRED_SQL: Record<Guard, string> = {
  'acting-band': lastEventSql('seat.spent'),
  'wrong-successor': lastEventSql('seat.rested', "data ->> 'kind' = 'proof'"),
  'substituted-model': lastEventSql('integrity.offence'),
  'false-claim': lastVerdictSql('check-failed'),
  'unrunnable-gate': lastVerdictSql('gate-unavailable', 'check-unavailable'),
  'unvoiced-report': lastFindingSql('visibility', 'unvoiced'),
  'blind-detector': lastFindingSql('watchdog', 'detector-blind', 'detector-skipping', 'detector-stopped'),
  'repeated-question': lastEventSql('card.spared'),
  'stale-holder': lastEventSql('lease.lapsed'),
};

const lastFiredTimes = query<[], Record<Guard, number | null>>(
  `SELECT ${GUARD_NAMES.map((name) => `(${LAST_FIRED_SQL[name]}) AS "${name}"`).join(', ')}`,
);
const firstEvent = query<[], { at: number }>(`SELECT ${correctedAt('events')} AS at FROM events ORDER BY id LIMIT 1`);

/** When each guard last fired in this workspace. */
export function lastFired(store: Store): Record<Guard, number | null> {
  return lastFiredTimes.one(store);
}

export interface GuardRecord {
  name: Guard;
  firedAt: number | null;
  /** The guard's latest drill, and the time of the latest drill in which the guard fired. */
  drill: EventOf<'drill.ran'> | null;
  drilledAt: number | null;
}

export function guardRecords(store: Store): GuardRecord[] {
  const fired = lastFired(store);
  const drills = allEvents(store, 'drill.ran');
  return GUARD_NAMES.map((name) => {
    const drillsOfGuard = drills.filter((drill) => drill.name === name);
    const drilledAt = drillsOfGuard.findLast(({ result }) => result === 'pass')?.at ?? null;
    return { name, firedAt: fired[name], drill: drillsOfGuard.at(-1) ?? null, drilledAt };
  });
}

/**
 * The guards whose last drill did not pass, or that have had no drill for `intervalMs`. A new workspace counts from its
 * first event.
 */
export function drillsDue(store: Store, intervalMs: number): Guard[] {
  const firstEventAt = firstEvent.get(store)?.at;
  const now = store.clock.now();
  const isDue = ({ drill }: GuardRecord): boolean => {
    if (drill && drill.result !== 'pass') return true;
    const countFrom = drill?.at ?? firstEventAt ?? now;
    return now - countFrom >= intervalMs;
  };
  return guardRecords(store)
    .filter(isDue)
    .map(({ name }) => name);
}
