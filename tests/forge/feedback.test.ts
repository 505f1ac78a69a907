import { expect, test } from 'vitest';
import { openFeedback } from '../../decisions/pull-requests/open-feedback.js';
import { checkFeedback, sortComments } from '../../orchestrator/forge/follow/feedback.js';
import { commission, open } from '../support/session.js';

const USUAL = { id: '1', author: 'ana', canWrite: true, body: 'Rename it', place: null, review: null, at: 1 };
const comment = (fields) => ({ ...USUAL, isResolved: false, ...fields });

test.each([
  ['an outsider’s comment', { canWrite: false }, 'outsiders'],
  ['a comment from someone whose access is unknown', { canWrite: null }, 'unknown'],
  ['a comment from a bot with write access', { author: 'coverage[bot]' }, 'bots'],
  ['a resolved thread', { isResolved: true }, 'settled'],
  ['an approval', { review: 'approved', body: 'Good work here' }, 'settled'],
  ['bare praise', { body: 'LGTM, thanks! 👍' }, 'settled'],
])('%s is counted, and is no feedback', (_, fields, reason) => {
  expect(sortComments([comment(fields)])).toMatchObject({ feedback: [], skipped: { [reason]: 1 } });
});

test.each(['LGTM, but rename it', 'Почему?', '?'])('“%s” is feedback', (body) => {
  expect(sortComments([comment({ body })]).feedback).toMatchObject([{ text: body }]);
});

test('a request for changes counts without words, until its author approves', () => {
  const request = comment({ review: 'changes-requested', body: '' });
  const approval = (author) => comment({ id: '2', author, review: 'approved', at: 2 });
  expect(sortComments([request, approval('bo')]).feedback).toMatchObject([{ name: 'ana, asking for changes:' }]);
  expect(sortComments([request, approval('ana')]).feedback).toEqual([]);
});

test('an edited comment is new feedback', () => {
  const [before, after] = sortComments([comment({}), comment({ body: 'Delete it' })]).feedback;
  expect(after.key).not.toBe(before.key);
});

test('characters that a card would not show are dropped', () => {
  expect(sortComments([comment({ body: 'Rename\u{e0041}\u200b\u001b[8m it' })]).feedback[0].text).toBe('Rename it');
});

test('a long comment keeps its start and a long log its end, and each says that it is cut', () => {
  const long = `start ${'x'.repeat(50_000)} end`;
  expect(sortComments([comment({ body: long })]).feedback[0].text).toMatch(/^start x{1,3000}…\n\[47,010 more char/);
  const check = { name: 'ci', result: 'fail', description: '', url: null };
  expect(checkFeedback(check, 'abc', long).text).toMatch(/^\[Only the end of its log is shown\]\nx{3996} end$/);
});

test('what does not fit on one card is counted, and is open once the rest has been given', () => {
  const session = open();
  const work = commission(session, 'true');
  const { feedback } = sortComments([...'0123456789'].map((id) => comment({ id, body: 'x'.repeat(2900) })));
  const openAfter = (revisions) =>
    openFeedback(session.store, { id: work, carryOver: { revisions } }, { reading: { feedback } });
  const { shown, withheld } = openAfter([]);
  expect(withheld).toBe(2);
  expect(openAfter([{ feedback: shown }])).toMatchObject({ shown: feedback.slice(8), withheld: 0 });
});
