import { expect, test } from 'vitest';
import { matchesFacts } from '../../reports/prose/claims.js';
import { reportPath } from '../../reports/render/files.js';
import { read } from '../support/files.js';
import { callTool, provider } from '../support/provider.js';
import { openFolderWithSeats } from '../support/seats.js';
import { commission, events, runNight } from '../support/session.js';

const FACTS =
  'Three of 1,200 commissions passed the gate. The gate stopped “Fix b-7”: see card-3, at 02:10. One cost $4.50.';
const FAITHFUL = 'Of 1200 commissions, 3 passed. "Fix b-7," at 02:10, was stopped, for $4.50; card-3 has it.';

test('prose may reorder the facts, and write a figure either way', () => {
  expect(matchesFacts(FACTS, FAITHFUL)).toBe(true);
});

test.each([
  'That is 1197 fewer.',
  'Seven were late.',
  'Twenty-three were late.',
  'That is 3%.',
  'It cost $3.',
  'It took 3 hours.',
  'About ½ were late.',
  'Some ４ were late.',
  'Hundreds were late.',
  'Half were late.',
  'All is well.',
  'See card-4.',
  'See example.com/a.',
  'So was “Fix the rest”.',
  'They were merged.',
  'It is the ninth.',
  'It is a tenfold rise.',
  'It was because the database was wiped.',
  '“Fix b-7” passed.',
])('prose may not add: %s', (more) => {
  expect(matchesFacts(FACTS, `${FAITHFUL} ${more}`)).toBe(false);
});

test.each(['1200', '"Fix b-7,"', 'card-3', 'stopped'])('prose may not lose %s', (claim) => {
  expect(matchesFacts(FACTS, FAITHFUL.replace(claim, 'it'))).toBe(false);
});

test.each([
  ['Two changes are ready for you to merge.', 'Two changes were merged.', false],
  ['The backlog fell by 5.', 'The backlog rose by 5.', false],
  ['“A” was not merged.', '“A” was merged.', false],
  ['The check “a” fails. Two commissions passed.', 'Two commissions passed. The check “a” failed.', true],
])('for the facts %j, the prose %j is accepted: %s', (facts, prose, isKept) => {
  expect(matchesFacts(facts, prose)).toBe(isKept);
});

/**
 * Runs a night with three documents. `reply` is the model's reply, or a function that edits Steward's statements to
 * make the reply.
 */
async function nightWith(reply) {
  const wordingReply = ({ body }) => {
    const statements = [
      ...JSON.stringify(body.messages)
        .split('</untrusted')[0]
        .matchAll(/\\n(\d+)\. (.+?)(?=\\n)/g),
    ];
    const points = statements.map(([, n, text]) => ({ text, from: [Number(n)] }));
    return callTool('word', { sections: [{ heading: 'The short version', points: reply(points) }] });
  };
  const server = await provider([typeof reply === 'function' ? wordingReply : reply]);
  const session = openFolderWithSeats({ main: server.seat() }, { orchestrator: { assist: ['prose'] } });
  for (const title of ['Notes', 'Plan', 'Sums']) commission(session, 'echo Text', { title, kind: 'document' });
  const { report, problems } = await runNight(session);
  return { session, server, report, problems };
}
const withFirstPoint =
  (text) =>
  ([first, ...rest]) => [{ ...first, text }, ...rest];

test('accurate prose is used, escaped, with the links of its statements and the name of its model', async () => {
  const { report, session, server } = await nightWith(withFirstPoint('The *gate* passed all three.'));
  expect(report.headline).toBe('The *gate* passed all three.');
  expect(report.markdown).toContain('- The \\*gate\\* passed all three. [commission-1](/work/commission-1)');
  expect(report.markdown).toContain('“The short version” is worded by big-5');
  expect(events(session, 'spend.settled')).toMatchObject([{ purpose: expect.stringMatching(/^prose/), tokens: 110 }]);

  await runNight(session);
  expect(server.requests).toHaveLength(1);
});

test.each([
  ['a made-up figure', withFirstPoint('All three passed, with 947 tests.')],
  ['a statement left out', (points) => points.slice(0, 1)],
  ['the worst news put last', (points) => points.toReversed()],
  ['a statement that there is not', ([first, ...rest]) => [{ ...first, from: [1, 947] }, ...rest]],
])('prose with %s never reaches the page, the narration or the notice', async (_, reply) => {
  const { report, session } = await nightWith(reply);
  expect(report.headline).toBe('All three commissions passed the gate.');
  expect(report.markdown).toContain('did not match the facts, and was not used');
  const all = [
    report.markdown,
    report.script,
    ...report.summary,
    read(reportPath(session.workspace, report.id, 'html')),
  ];
  expect(all.join()).not.toMatch(/\b947\b/);
});

test.each([
  [{ text: 'All 947 passed.' }, 'its reply held no wording'],
  [{ status: 401 }, 'its seat failed'],
  [{ ...callTool('word', { sections: [] }), model: 'small-4' }, 'small-4 answered'],
])('when the call gives %j, the report uses Steward’s own wording and says why', async (reply, cause) => {
  const { report, problems } = await nightWith(reply);
  expect(report.headline).toBe('All three commissions passed the gate.');
  expect(problems).toEqual([]);
  expect(report.markdown).toMatch(new RegExp(`A model was to word this report, but .*${cause}`));
});
