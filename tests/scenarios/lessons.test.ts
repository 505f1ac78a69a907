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

async function proposed() {
  const session = open(folder(), { sandbox: 'off' });
  await night(session, failing(1), failing(2), 'echo "Error: the disk is full" >&2; exit 1', 'false', 'false', 'false');
  expect(lessons(session)).toEqual([]);
  await night(session, failing(3), failing(4));
  expect([lessons(session).length, rulingsInForce(session.store)]).toEqual([1, []]);
  const answer = (choice) =>
    recordAnswer(session.store, lessons(session)[0].id, { choice, note: null, except: [], channel: 'cli' });
  return { session, answer };
}

async function checkedAfter(session, days) {
  session.clock.jump(days * DAY);
  await checkBack(session, new AbortController().signal);
  return listChanges(session.store)
    .find(({ subject }) => subject.kind === 'lesson')
    .checkbacks.at(-1);
}

test('a failure that recurs is one card, and once its ruling is accepted the check-backs say whether it came back', async () => {
  const { session, answer } = await proposed();
  answer('accept');
  expect(rulingsInForce(session.store)).toMatchObject([
    { warrant: 'author', text: expect.stringMatching(/^Work here .+cannot find src/) },
  ]);
  await night(session, 'echo fine');
  expect(await checkedAfter(session, 3)).toMatchObject({
    result: 'holds',
    method: 'The failure has not recurred in the one attempt judged since.',
  });
  await night(session, failing(5));
  expect(await checkedAfter(session, 11)).toMatchObject({
    result: 'drifted',
    method: 'The failure has recurred, in commission-10.',
  });
  expect(lessons(session)).toEqual([]);
});

test('the author’s own words become the ruling, and with no work since nothing is known', async () => {
  const { session, answer } = await proposed();
  answer('Always run the generator before anything else.');
  expect(rulingsInForce(session.store)[0].text).toBe('Always run the generator before anything else.');
  expect((await checkedAfter(session, 3)).result).toBe('unknown');
});

test('a lesson that is dismissed makes no ruling, and is not proposed again', async () => {
  const { session, answer } = await proposed();
  answer('dismiss');
  await night(session, failing(5), failing(6), failing(7));
  expect([lessons(session), rulingsInForce(session.store)]).toEqual([[], []]);
});

test('a trial’s cells, whose failures are not noted, do not show that a lesson holds', async () => {
  const { session, answer } = await proposed();
  answer('accept');
  addCommission(
    session.store,
    { title: 'A cell', origin: 'trial' },
    getCommission(session.store, 'commission-1').terms,
  );
  await runNight(session);
  expect((await checkedAfter(session, 3)).result).toBe('unknown');
});
