import { join } from 'node:path';
import { expect, test } from 'vitest';
import { commissionDetails } from '../../app/usecases/details.js';
import { revise } from '../../app/usecases/revise.js';
import { commissionJson } from '../../app/views/commissions.js';
import { sayByline } from '../../core/records/byline.js';
import { sayByline as sayInReport } from '../../reports/sections/work.js';
import { openCards } from '../../store/cards.js';
import { settledSince } from '../../store/charges.js';
import { verdictCountsByModel } from '../../store/model-records.js';
import { git, read, write } from '../support/files.js';
import { callTool, provider } from '../support/provider.js';
import { answer } from '../support/rulings.js';
import { openWithSeats } from '../support/seats.js';
import { brief, outcomeOf, runNight } from '../support/session.js';

const sh = (command) => callTool('run', { command });
const LABEL = 'big-5 (replayed from a tape)';

async function night(seat) {
  const session = openWithSeats({ main: seat }, { sandbox: 'off' });
  const id = brief(session, 'Fix it', { kind: 'change', checks: ['test'] });
  await runNight(session);
  return { session, id };
}

/** Replays a fix from a tape that `edit` has changed, and then gives the seat a real model with these replies. */
async function afterReplay(edit, replies) {
  const server = await provider([sh('echo 42 > answer'), {}, ...replies]);
  const { state } = (await night(server.seat({ record: 'night.yaml' }))).session.workspace;
  write(state, { 'edited.yaml': edit(read(state, 'tapes/night.yaml')) });
  const { session, id } = await night(server.seat({ replay: join(state, 'edited.yaml') }));
  delete session.config.seats.main.replay;
  return { session, id };
}

async function expectLabelled(session, id) {
  await runNight(session);
  const { state, attempt } = outcomeOf(session, id);
  expect(state).toBe('passed');
  expect(sayByline(attempt).split(LABEL)).toHaveLength(2);
  expect(sayInReport({ attempt, attempts: session.attempts(id) })).toContain('replayed from a tape');
  expect(git(session.root, 'log', '-1', attempt.branch)).toContain('Replayed: a tape of big-5');
  expect(commissionJson(session, commissionDetails(session.store, id)).attempts.at(-1).replayed).toBe(true);
  expect(verdictCountsByModel(session.store, 'change')).toEqual([]);
}

test('replayed work keeps its label through revisions by a command and by a real model', async () => {
  const { session, id } = await afterReplay((tape) => tape, [sh('touch two'), {}]);
  await revise(session, id, { note: null, run: 'touch one' });
  await expectLabelled(session, id);
  await revise(session, id, { note: 'Add two', run: null });
  await expectLabelled(session, id);
});

test('work from a tape that was cut off keeps its label when a real model finishes it, which is charged', async () => {
  const { session, id } = await afterReplay((tape) => tape.slice(0, tape.lastIndexOf('---\n')), [{}]);
  const [card] = openCards(session.store);
  expect(card.why).toContain('has no reply to turn 3');
  answer(session, card.id, 'retry');
  await expectLabelled(session, id);
  expect(settledSince(session.store, 'main', null, 0).tokens).toBeGreaterThan(0);
});
