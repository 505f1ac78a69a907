import fc from 'fast-check';
import { expect, test } from 'vitest';
import { arrangeSections } from '../../reports/prose/write.js';
import { reportPath } from '../../reports/render/files.js';
import { beads, read } from '../support/files.js';
import { callTool, provider } from '../support/provider.js';
import { openFolderWithSeats } from '../support/seats.js';
import { commission, events, runNight } from '../support/session.js';

const HEADING = 'The short version';
const HEADLINE = 'Two of five commissions passed the gate.';
const wording = (points) => callTool('word', { sections: [{ heading: HEADING, points }] });

const entry = (page, more) => ({ page, aloud: page, links: [{ label: page, path: '/log' }], ...more });
const ENTRIES = [
  entry('Two of five commissions passed. The gate stopped three, among them “Fix A”.'),
  entry('Your one open item has gone quiet.'),
  entry('That item is “Fix B”.', { staysAfterPrevious: true }),
  entry('None of the jobs failed.'),
  entry('Both changes were not merged.'),
];

test('whatever a model replies, each statement is said once, in Steward’s words and with its own links', async () => {
  const words = ENTRIES.flatMap(({ page }) => page.split(' '));
  const text = fc.shuffledSubarray([...words, 'all', 'three', '{1}', '{2}']).map((chosen) => chosen.join(' '));
  const numbers = fc.oneof(
    fc.shuffledSubarray([2, 3, 4], { minLength: 3 }).map((rest) => [1, ...rest]),
    fc.shuffledSubarray([1, 2, 3, 4], { minLength: 3 }),
    fc.array(fc.integer({ min: -1, max: 5 }), { maxLength: 6 }),
    fc.shuffledSubarray([1, 2, 3, 4, 2], { minLength: 5 }),
  );
  const outcomes = new Set();
  const isFaithful = async (order, cut, first, second) => {
    const points = [
      { from: order.slice(0, cut), text: first },
      { from: order.slice(cut), text: second },
    ];
    const call = {
      type: 'call',
      id: 'a',
      name: 'word',
      input: JSON.stringify({ sections: [{ heading: HEADING, points }] }),
    };
    const ask = async () => ({ model: 'big-5', reply: { parts: [call] } });
    const { sections, wording } = await arrangeSections([{ heading: HEADING, seconds: 120, entries: ENTRIES }], ask);
    const said = sections[0].entries.map(({ joinsPrevious, ...rest }) => rest);
    const pages = said.map(({ page }) => page);
    outcomes.add(wording.kept.length > 0 ? 'kept' : 'refused');
    expect(said).toHaveLength(ENTRIES.length);
    expect(said).toEqual(expect.arrayContaining(ENTRIES));
    expect(said[0]).toEqual(ENTRIES[0]);
    expect(pages[pages.indexOf(ENTRIES[1].page) + 1]).toBe(ENTRIES[2].page);
  };
  await fc.assert(fc.asyncProperty(numbers, fc.nat(4), text, text, isFaithful), { seed: 18, numRuns: 300 });
  expect(outcomes).toEqual(new Set(['kept', 'refused']));
});

/**
 * Runs a night in which two of five documents pass, and one item is quiet. `reply` is the model's reply, or a function
 * that edits a point for each statement to make the reply.
 */
async function nightWith(reply) {
  const wordingReply = ({ body }) => {
    const statements = JSON.stringify(body.messages)
      .split('</untrusted')[0]
      .matchAll(/\\n(\d+)\. /g);
    return wording(reply([...statements].map(([, n]) => ({ from: [Number(n)] }))));
  };
  const server = await provider([typeof reply === 'function' ? wordingReply : reply]);
  const session = openFolderWithSeats(
    { main: server.seat() },
    { orchestrator: { assist: ['prose'] } },
    { 'beads.jsonl': beads([{}]) },
  );
  for (const run of ['echo Text', 'echo Text', 'false', 'false', 'false'])
    commission(session, run, { kind: 'document' });
  const { report, problems } = await runNight(session);
  return { session, server, report, problems };
}

test('a model’s order and groups are used, and the report names the model', async () => {
  const { report, session, server } = await nightWith(([first, ...rest]) => [
    first,
    { from: rest.toReversed().flatMap(({ from }) => from) },
  ]);
  expect(report.headline).toBe(HEADLINE);
  expect(report.markdown).toMatch(/^- \w+ questions? waits? for you.* has gone quiet.*\n- That item is/m);
  expect(report.markdown).toContain('“The short version” is ordered and grouped by big-5');
  expect(events(session, 'spend.settled')).toMatchObject([{ purpose: expect.stringMatching(/^prose/), tokens: 110 }]);

  await runNight(session);
  expect(server.requests).toHaveLength(1);
});

test('swapped counts never reach the page, the narration or the notice', async () => {
  const text = 'Three of five commissions passed the gate. The gate stopped two, among them “Some work”.';
  const { report, session } = await nightWith(([first, ...rest]) => [{ ...first, text }, ...rest]);
  const page = read(reportPath(session.workspace, report.id, 'html'));
  expect(report.headline).toBe(HEADLINE);
  expect([report.markdown, report.script, ...report.summary, page].join()).not.toMatch(/Three of five|stopped two/);
});

test('an order that buries the worst news is not used, and the report says so', async () => {
  const { report } = await nightWith((points) => points.toReversed());
  expect(report.headline).toBe(HEADLINE);
  expect(report.markdown).toContain('buried a statement, and was not used');
});

test.each([
  [{ text: 'All 947 passed.' }, 'its reply held no arrangement'],
  [{ status: 401 }, 'its seat failed'],
  [{ ...wording([]), model: 'small-4' }, 'small-4 answered'],
])('when the call gives %j, the report is in Steward’s own order and says why', async (reply, cause) => {
  const { report, problems } = await nightWith(reply);
  expect(report.headline).toBe(HEADLINE);
  expect(problems).toEqual([]);
  expect(report.markdown).toMatch(new RegExp(`A model was to arrange this report, but .*${cause}`));
});
