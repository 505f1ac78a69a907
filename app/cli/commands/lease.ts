import type { Generation } from '../../../core/records/generation.js';
import { count } from '../../../core/text/words.js';
import { iso, localStamp } from '../../../core/time/calendar.js';
import type { LeaseState } from '../../../orchestrator/runtime/lease.js';
import * as lease from '../../usecases/lease.js';
import { generationJson } from '../../views/seats.js';
import type { Invocation } from '../invocation.js';
import { columns, fields, paragraphs } from '../layout.js';
import type { Output } from '../output.js';

const STATE_LABELS: Record<LeaseState, string> = {
  held: 'held',
  released: 'released; the next command that needs it takes it',
  lapsed: 'lapsed: its holder stopped without giving it back; the next command that needs it takes it',
};
const GENERATIONS_SHOWN = 30;

function saySeat({ seat, servedModel }: Generation): string {
  if (seat === null) return 'none: a caretaker runs commands, detectors and reports';
  return `${seat}, ${servedModel ? `proved to serve ${servedModel}` : 'whose proof waits until there is work for it'}`;
}

export function show({ session }: Invocation): Output {
  const { config } = session;
  const current = lease.show(session);
  const handoff = current?.handoff;
  const json = {
    generation: null,
    seat: null,
    servedModel: null,
    reason: null,
    briefing: null,
    startedAt: null,
    ...(current && generationJson(current)),
    state: current?.state ?? null,
    handoff: handoff?.state ?? null,
    pid: current?.process.pid ?? null,
    expiresAt: iso(current?.expiresAt ?? null),
  };
  if (!current) return { json, text: lease.NEVER_TAKEN };
  const facts = fields([
    ['Generation', String(current.generation)],
    ['State', STATE_LABELS[current.state]],
    ['Seat', saySeat(current)],
    [
      'Began',
      `${localStamp(current.startedAt, config.timezone)}, in process ${current.process.pid} ("${current.command}")`,
    ],
    ['Handoff', handoff && `${handoff.state === 'scheduled' ? 'scheduled' : 'under way'}: ${handoff.reason}`],
  ]);
  return { json, text: paragraphs(facts, current.briefing) };
}

export function history({ session }: Invocation): Output {
  const { config } = session;
  const all = lease.history(session);
  const rows = all.slice(-GENERATIONS_SHOWN).map(({ generation, startedAt, seat, servedModel, reason, briefing }) => {
    return [
      String(generation),
      localStamp(startedAt, config.timezone),
      seat ?? 'caretaker',
      servedModel ?? '',
      briefing ? `handoff: ${reason}` : reason,
    ];
  });
  const withheld =
    all.length > rows.length &&
    `${count(all.length - rows.length, 'earlier generation')} not shown; --json has them all.`;
  return {
    json: all.map(generationJson),
    text:
      all.length > 0
        ? paragraphs(withheld, columns([['GENERATION', 'BEGAN', 'SEAT', 'PROVED', 'WHY'], ...rows]))
        : lease.NEVER_TAKEN,
  };
}

export async function handoff(
  { session, progress, signal }: Invocation,
  options: { to?: string; reason?: string },
): Promise<Output> {
  const { handOffLease } = await import('../../usecases/hand-off.js');
  const next = await handOffLease(session, options.to ?? null, options.reason ?? null, progress, signal);
  return {
    json: generationJson(next),
    text: paragraphs(`Generation ${next.generation} has the lease. Its seat is ${saySeat(next)}.`, next.briefing),
  };
}
