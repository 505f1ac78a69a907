import { expect, test } from 'vitest';
import { DAY } from '../../core/time/duration.js';
import { recordAnswer } from '../../decisions/answer.js';
import { addCommission } from '../../orchestrator/dispatch/add-commission.js';
import { checkBack } from '../../orchestrator/night/check-back.js';
import { openCards } from '../../store/cards.js';
import { listChanges } from '../../store/changes.js';
import { getCommission } from '../../store/commissions.js';
import { rulingsInForce } from '../../store/rulings.js';
import { folder } from '../support/files.js';
import { commission, open, runNight } from '../support/session.js';

const lessons = ({ store }) => openCards(store).filter(({ payload }) => payload.kind === 'lesson');
const failing = (n) => `echo "Error: cannot find src/part${n}.ts after ${n}0 ms" >&2; exit 1`;

async function night(session, ...runs) {
  for (const run of runs) commission(session, run, { kind: 'document' });
  await runNight(session);
}

async function withProposedLesson() {
  const session = open(folder(), { sandbox: 'off' });
  await night(session, failing(1), failing(2), 'echo "Error: the disk is full" >&2; exit 1', 'false', 'false', 'false');
  expect(lessons(session)).toEqual([]);
  await night(session, failing(3), failing(4));
  expect(lessons(session)).toHaveLength(1);
  expect(rulingsInForce(session.store)).toEqual([]);
  const answer = (choice) =>
    recordAnswer(session.store, lessons(session)[0].id, { choice, note: null, except: [], channel: 'cli' });
  return { session, answer };
}

async function checkbackAfter(session, days) {
  session.clock.jump(days * DAY);
  await checkBack(session, new AbortController().signal);
  return listChanges(session.store)
    .find(({ subject }) => subject.kind === 'lesson')
    .checkbacks.at(-1);
}

test('a failure that recurs is one card, and once its ruling is accepted the check-backs say whether it came back', async () => {
  const { session, answer } = await withProposedLesson();
  answer('accept');
  expect(rulingsInForce(session.store)).toMatchObject([
    { warrant: 'author', text: expect.stringMatching(/^Work here .+cannot find src/) },
  ]);
  await night(session, 'echo fine');
  expect(await checkbackAfter(session, 3)).toMatchObject({
    result: 'holds',
    method: 'The failure has not recurred in the one attempt judged since.',
  });
  await night(session, failing(5));
  expect(await checkbackAfter(session, 11)).toMatchObject({
    result: 'drifted',
    method: 'The failure has recurred, in commission-10.',
  });
  expect(lessons(session)).toEqual([]);
});

test('the author’s own words become the ruling, and the check-back is unknown if no work has run since', async () => {
  const { session, answer } = await withProposedLesson();
  answer('Always run the generator before anything else.');
  expect(rulingsInForce(session.store)[0].text).toBe('Always run the generator before anything else.');
  expect((await checkbackAfter(session, 3)).result).toBe('unknown');
});

test('a lesson that is dismissed makes no ruling, and is not proposed again', async () => {
  const { session, answer } = await withProposedLesson();
  answer('dismiss');
  await night(session, failing(5), failing(6), failing(7));
  expect(lessons(session)).toEqual([]);
  expect(rulingsInForce(session.store)).toEqual([]);
});

test('a trial’s cells do not show that a lesson holds, because their failures are not recorded', async () => {
  const { session, answer } = await withProposedLesson();
  answer('accept');
  addCommission(
    session.store,
    { title: 'A cell', origin: 'trial' },
    getCommission(session.store, 'commission-1').terms,
  );
  await runNight(session);
  expect((await checkbackAfter(session, 3)).result).toBe('unknown');
});
