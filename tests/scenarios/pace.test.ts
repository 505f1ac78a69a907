import { utimesSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { iso } from '../../core/time/calendar.js';
import { MINUTE } from '../../core/time/duration.js';
import { paceDeficitOf } from '../../orchestrator/budget/pace.js';
import { addCommission, termsFor } from '../../orchestrator/dispatch/add-commission.js';
import { claude, jsonLines } from '../support/agents.js';
import { folder } from '../support/files.js';
import { provider } from '../support/provider.js';
import { openFolderWithSeats } from '../support/seats.js';
import { events, outcomeOf, runNight, runTick } from '../support/session.js';

const NOON = Date.parse('2026-01-07T12:00:00Z');
const minutesAgo = (minutes) => ({ timestamp: iso(NOON - minutes * MINUTE) });
const TRANSCRIPTS = {
  idle: jsonLines(
    claude.says('Done.', minutesAgo(300)),
    { type: 'system', ...minutesAgo(1) },
    claude.says('Aside', { isSidechain: true, ...minutesAgo(1) }),
  ),
  busy: jsonLines(claude.says('Working.', minutesAgo(2))),
  'in a long tool call': jsonLines(claude.uses('a', 'Bash', { command: 'make' }, minutesAgo(40))),
  unreadable: '\0\0\0',
};

function addSpareWork({ store }, title = 'Spare work') {
  return addCommission(store, { title, spare: true }, { ...termsFor('Write a note', { kind: 'folder' }), cap: 100_000 })
    .id;
}

/**
 * A workspace whose seat is `points` behind its pace. At noon, half of a daily window has passed, so the pace is 50%.
 */
async function seatBehindBy(points, transcript, more = () => ({})) {
  const server = await provider();
  const watched = folder({ 'project/session.jsonl': transcript });
  utimesSync(join(watched, 'project/session.jsonl'), new Date(NOON), new Date(NOON));
  const session = openFolderWithSeats({ main: server.seat(), ...more(server) }, { watch: { transcripts: [watched] } });
  session.spend('main', (50 - points) * 10_000);
  return session;
}

test.each([
  [18, 'idle', 'passed'],
  [18, 'busy', 'passed'],
  [5, 'idle', 'passed'],
  [5, 'unreadable', 'passed'],
  [5, 'busy', 'queued'],
  [5, 'in a long tool call', 'queued'],
  [-5, 'idle', 'queued'],
])(
  'with a seat %i points behind, and a transcript that is %s and was just touched, spare work is %s',
  async (points, kind, state) => {
    const session = await seatBehindBy(points, TRANSCRIPTS[kind]);
    const id = addSpareWork(session);
    expect(paceDeficitOf(session.seatUsage('main'), NOON)).toBe(points);
    await runTick(session);
    expect(outcomeOf(session, id).state).toBe(state);
  },
);

test('spare work goes to the seat that is behind, and what is reserved counts against its deficit', async () => {
  const session = await seatBehindBy(-10, TRANSCRIPTS.busy, (server) => ({ other: server.seat() }));
  session.spend('other', 300_000);
  const ids = [addSpareWork(session), addSpareWork(session)];
  await runTick(session);
  expect(ids.map((id) => session.attempts(id)[0].order.assignment.seat)).toEqual(['other', 'other']);
  expect(events(session).flatMap(({ type }) => /^attempt\.(queued|finished)/.exec(type)?.[1] ?? [])).toEqual([
    'queued',
    'finished',
    'queued',
    'finished',
  ]);
});

test('a night does not wait for spare work, and its report says what the work waits for', async () => {
  const session = await seatBehindBy(-5, TRANSCRIPTS.idle);
  addSpareWork(session);
  const { report, problems } = await runNight(session);
  expect(problems).toEqual([]);
  expect(report.summary.at(-1)).toBe('One spare commission waits for a seat to fall behind its pace.');
});
