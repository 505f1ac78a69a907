import { seatNamed } from '../../../core/config/seats.js';
import { StewardError } from '../../../core/errors.js';
import { checkSize, LIMITS } from '../../../core/limits.js';
import type { Generation } from '../../../core/records/generation.js';
import { clip, oneLine } from '../../../core/text/text.js';
import { count } from '../../../core/text/words.js';
import { iso, localStamp } from '../../../core/time/calendar.js';
import { type LeaseState, leaseState } from '../../../orchestrator/runtime/lease.js';
import { pendingHandoff } from '../../../store/handoffs.js';
import { getLease, listGenerations } from '../../../store/lease.js';
import { generationJson } from '../../views/records.js';
import type { Invocation } from '../invocation.js';
import { columns, fields, paragraphs } from '../layout.js';
import type { Output } from '../output.js';

const MEANING: Record<LeaseState, string> = {
  held: 'held',
  released: 'released; the next command that needs it takes it',
  lapsed: 'lapsed: its holder stopped without giving it back; the next command that needs it takes it',
};
const NEVER_TAKEN = 'The lease has never been taken. A night, a sweep or "steward up" takes it.';
const GENERATIONS_SHOWN = 30;

function saySeat({ seat, servedModel }: Generation): string {
  if (seat === null) return 'none: a caretaker runs commands, detectors and reports';
  return `${seat}, ${servedModel ? `proved to serve ${servedModel}` : 'whose proof waits until there is work for it'}`;
}

export function show(invocation: Invocation): Output {
  const { store, config } = invocation.read();
  const [lease, handoff] = [getLease(store), pendingHandoff(store)];
  const state = lease && leaseState(lease, store.clock.real());
  const json = {
    generation: null,
    seat: null,
    servedModel: null,
    reason: null,
    briefing: null,
    startedAt: null,
    ...(lease && generationJson(lease)),
    state,
    handoff: handoff?.state ?? null,
    pid: lease?.process.pid ?? null,
    expiresAt: iso(lease?.expiresAt ?? null),
  };
  if (!lease || !state) return { json, text: NEVER_TAKEN };
  const facts = fields([
    ['Generation', String(lease.generation)],
    ['State', MEANING[state]],
    ['Seat', saySeat(lease)],
    ['Began', `${localStamp(lease.startedAt, config.timezone)}, in process ${lease.process.pid} ("${lease.command}")`],
    ['Handoff', handoff && `${handoff.state === 'scheduled' ? 'scheduled' : 'under way'}: ${handoff.reason}`],
  ]);
  return { json, text: paragraphs(facts, lease.briefing) };
}

export function history(invocation: Invocation): Output {
  const { store, config } = invocation.read();
  const all = listGenerations(store);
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
        : NEVER_TAKEN,
  };
}

export async function handoff(invocation: Invocation, options: { to?: string; reason?: string }): Promise<Output> {
  const { config } = invocation.here;
  const [to, reason] = [options.to ?? null, oneLine(options.reason ?? '') || null];
  checkSize('--reason', Buffer.byteLength(reason ?? ''), LIMITS.noteBytes);
  if (Object.keys(config.seats).length === 0)
    throw new StewardError('refused', 'There is no seat to hand the lease to.');
  if (to !== null && !seatNamed(config, to))
    throw new StewardError('not-found', `There is no seat "${clip(to, 64)}". See "steward seat list".`);
  if (to !== null && reason === null)
    throw new StewardError('usage', '--to overrides the choice of a successor, so say why, with --reason.');

  const [{ runWithWorkers }, { handOff }] = await Promise.all([
    import('../../../orchestrator/runtime/request-handler.js'),
    import('../../../orchestrator/runtime/requested-handoff.js'),
  ]);
  const { progress, signal } = invocation;
  const next = await runWithWorkers(
    invocation.write(),
    { kind: 'lease handoff', to, reason },
    progress,
    signal,
    ({ shift }) => handOff(shift, to, reason, progress),
  );
  if (!next) throw new StewardError('unavailable', NEVER_TAKEN);
  return {
    json: generationJson(next),
    text: paragraphs(`Generation ${next.generation} has the lease. Its seat is ${saySeat(next)}.`, next.briefing),
  };
}
