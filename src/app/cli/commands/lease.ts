import { iso, localStamp } from '../../../core/calendar.js';
import { type LeaseState, leaseState } from '../../../orchestrator/lease.js';
import { getLease } from '../../../store/lease.js';
import type { Invocation } from '../invocation.js';
import { fields } from '../layout.js';
import type { Output } from '../output.js';

const MEANING: Record<LeaseState, string> = {
  held: 'held',
  released: 'released; the next command that needs it takes it',
  lapsed: 'lapsed: its holder stopped without giving it back; the next command that needs it takes it',
};

export function show(invocation: Invocation): Output {
  const { store, config } = invocation.read();
  const lease = getLease(store);
  const state = lease && leaseState(lease, store.clock.real());
  const json = {
    generation: lease?.generation ?? null,
    state,
    seat: null,
    servedModel: null,
    reason: lease?.reason ?? null,
    briefing: null,
    pid: lease?.process.pid ?? null,
    startedAt: iso(lease?.startedAt ?? null),
    expiresAt: iso(lease?.expiresAt ?? null),
  };
  if (!lease || !state)
    return { json, text: 'The lease has never been taken. A night, a sweep or "steward up" takes it.' };
  return {
    json,
    text: fields([
      ['Generation', String(lease.generation)],
      ['State', MEANING[state]],
      ['Seat', 'none: a caretaker runs commands, detectors and reports, and calls no model'],
      [
        'Taken',
        `${localStamp(lease.startedAt, config.timezone)}, by process ${lease.process.pid}, for "${lease.reason}"`,
      ],
    ]),
  };
}
