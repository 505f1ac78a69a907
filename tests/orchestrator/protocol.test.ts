import { expect, test } from 'vitest';
import { HOUR, SECOND } from '../../core/time/duration.js';
import { recordAnswer } from '../../decisions/answer.js';
import { HeldLease } from '../../orchestrator/runtime/lease.js';
import { Pass } from '../../orchestrator/runtime/pass.js';
import { openCards } from '../../store/cards.js';
import { anOutcome, NO_FILES } from '../support/orders.js';
import { commission, events, open, outcomeOf } from '../support/session.js';

/** Starts a lease holder. The test acts as its queue and as a worker on another machine. */
async function startHolder(session = open()) {
  const sent = [];
  const lease = HeldLease.take(session.store, 'night');
  let answer = null;
  const queue = {
    send: async ({ attempt }) => sent.push(attempt),
    serve: (given) => {
      answer = given;
    },
  };
  const pass = new Pass(lease, session.workspace, queue);
  const process = { machine: 'elsewhere', pid: 1, startedAt: null };
  const ask = (type, attempt, claim = 'mine') =>
    answer({ type, attempt, claim, process, outcome: anOutcome(), cargo: NO_FILES });
  const after = (ms) => {
    session.clock.advance(ms);
    return pass.run(session.config, { schedules: 'fire', commissions: 'all' });
  };
  return { session, lease, sent, ask, after };
}

async function holderWithOrder() {
  const holder = await startHolder();
  const id = commission(holder.session, 'echo done', { kind: 'document' });
  await holder.after(0);
  return { ...holder, id };
}

test('a repeated delivery runs nothing, and a repeated request has the effect of one', async () => {
  const { session, ask, after, id } = await holderWithOrder();
  const claims = await Promise.all(['mine', 'mine', 'second'].map((claim) => ask('claim', `${id}.1`, claim)));
  const outcomes = await Promise.all(['second', 'mine', 'mine'].map((claim) => ask('outcome', `${id}.1`, claim)));
  expect(claims).toEqual(['accepted', 'accepted', 'refused']);
  expect(outcomes).toEqual(['refused', 'accepted', 'accepted']);
  await after(0);
  await after(0);
  expect(events(session, 'attempt.judged')).toMatchObject([{ verdict: 'passed' }]);
});

test('an order is sent again until it is claimed', async () => {
  const { sent, ask, after, id } = await holderWithOrder();
  await after(2 * SECOND);
  await ask('claim', `${id}.1`);
  await after(2 * SECOND);
  expect(sent).toEqual([`${id}.1`, `${id}.1`]);
});

test('running work survives a change of holder', async () => {
  const first = await holderWithOrder();
  await first.ask('claim', `${first.id}.1`);
  first.lease.release();
  const second = await startHolder(first.session);
  expect(await second.ask('outcome', `${first.id}.1`)).toBe('accepted');
  await second.after(0);
  expect(outcomeOf(first.session, first.id).state).toBe('passed');
});

test('time that the machine sleeps does not count towards a worker’s timeout', async () => {
  const { session, ask, after, id } = await holderWithOrder();
  await ask('claim', `${id}.1`);
  session.clock.sleep(8 * HOUR);
  await after(119 * SECOND);
  expect(await ask('heartbeat', `${id}.1`)).toBe('accepted');
});

test('a silent worker’s work is tried once more, and then the author is asked', async () => {
  const { session, ask, after, id } = await holderWithOrder();
  for (const attempt of [`${id}.1`, `${id}.2`]) {
    expect(await ask('claim', attempt)).toBe('accepted');
    await after(120 * SECOND);
    expect(await ask('outcome', attempt)).toBe('refused');
  }
  expect(outcomeOf(session, id).state).toBe('waiting');
  expect(openCards(session.store)).toMatchObject([{ blocks: [id] }]);

  recordAnswer(session.store, 'card-1', { choice: 'retry', note: null, except: [], channel: 'cli' });
  await after(0);
  expect(await ask('claim', `${id}.3`)).toBe('accepted');
});
