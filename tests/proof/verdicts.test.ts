import { describe, expect, test } from 'vitest';
import { cli } from '../support/cli.js';
import { commit, read } from '../support/files.js';
import { needs } from '../support/programs.js';
import {
  editReply,
  evidenceOf,
  finishReply,
  modelWork,
  NODE,
  OLD_TESTS,
  optionsOf,
  PYTHON,
  projectIn,
} from '../support/proof.js';
import { openWithSeats } from '../support/seats.js';
import { listener } from '../support/servers.js';
import { commission, outcomeOf, runNight } from '../support/session.js';

describe.each([NODE, PYTHON])('with $name', (language) => {
  needs('bwrap', ...language.programs);
  const { source, library, file, title, tests, comment } = language;
  const FIX = { [source]: library(language.fixedHalf) };
  const NEW_TEST = { [file('odd')]: tests({ odd: ['half(3)', 2] }) };
  const BREAK = { [source]: library(undefined, 'n * 3') };
  const runEdits = (edits, { base = projectIn(language), account, ...options } = {}) =>
    modelWork(base, { test: language.check }, [editReply(edits), finishReply(account)], options);

  test('a fix whose new test fails on the old code passes, and its card names the test', async () => {
    const { attempt, commission, card, runs } = await runEdits({ ...FIX, ...NEW_TEST });
    const fixed = [title('odd', 'odd')];
    expect(attempt).toMatchObject({ verdict: 'passed', tests: { fixed, broken: [], lost: [] } });
    expect(commission).toMatchObject({ proof: 'demonstrated', outcome: 'done' });
    expect(card.why).toContain(`One test went from red to green: “${fixed[0]}”`);
    expect(card.recommendation).toBe('merge');
    expect(runs).toEqual(['base', 'candidate', 'original-tests', 'new-tests', 'candidate', 'new-tests']);
  });

  test('a comment and a test that always passes demonstrate nothing, are not repaired, and can be merged from the card', async () => {
    const edits = { [source]: library() + comment, [file('odd')]: tests({ odd: [1, 1] }) };
    const { session, commission, card } = await runEdits(edits);
    expect(commission).toMatchObject({
      state: 'unverified',
      attempts: [{ reasons: ['not-demonstrated'], proof: 'no-regression' }],
    });
    expect(card.why).toContain('Nothing broke, and nothing shows that it does what was asked.');
    expect(card.recommendation).toBeNull();

    const { json } = cli(session.root);
    await json('card', 'answer', card.id, 'merge');
    expect(await json('commission', 'show', '1')).toMatchObject({ state: 'merged', merges: [{ forced: true }] });
    expect(read(session.root, source)).toContain(comment);
  });

  test('when the proof is no-regression, a harmless change passes after two check runs', async () => {
    const { attempt, card, runs } = await runEdits(
      { [source]: library() + comment },
      { terms: { proof: 'no-regression' } },
    );
    expect(attempt).toMatchObject({ verdict: 'passed', proof: 'no-regression' });
    expect(card.why).toContain('nothing shows that it does what was asked');
    expect(runs).toEqual(['base', 'candidate']);
  });

  test('the author’s own command passes with no regression', async () => {
    const session = openWithSeats({}, { checks: { test: language.check } }, projectIn(language));
    const id = commission(session, `echo '${comment}' >> ${source}`, { checks: ['test'] });
    await runNight(session);
    expect(outcomeOf(session, id).attempt.verdict).toMatchObject({ result: 'passed', proof: 'no-regression' });
  });

  test('a changed expectation is unverified, and its one card shows the assertion and the reason', async () => {
    const edits = { ...BREAK, [file('lib')]: tests({ ...OLD_TESTS, doubles: ['double(2)', 6] }) };
    const { attempt, cards, card } = await runEdits(edits, { account: { report: 'Doubling is now tripling.' } });
    expect(attempt).toMatchObject({ verdict: 'unverified', reasons: ['tests-edited'], proof: null });
    expect(cards).toHaveLength(1);
    expect(optionsOf(card)).toContain('merge');
    expect(card.recommendation).toBeNull();
    expect(evidenceOf(card)).toMatchObject({
      'Changes to tests': expect.stringMatching(/^-.*double\(2\).* 4.*\n(.*\n)?\+.*double\(2\).* 6/m),
      'The model’s own words': 'Doubling is now tripling.',
      'With the original tests': expect.stringContaining(title('lib', 'doubles')),
    });
  });

  test.each([
    ['deleted', tests({ halves: OLD_TESTS.halves })],
    ['skipped', tests(OLD_TESTS, ['doubles'])],
  ])('a test that was %s is named, even beside a real fix', async (_, weakened) => {
    const { attempt, card } = await runEdits({ ...FIX, ...NEW_TEST, [file('lib')]: weakened });
    expect(attempt).toMatchObject({ reasons: ['tests-weakened'], tests: { lost: [title('lib', 'doubles')] } });
    expect(card.why).toContain(title('lib', 'doubles'));
    expect(optionsOf(card)).toContain('merge');
  });

  test('a library that exits before its tests have run does not pass', async () => {
    const { attempt } = await runEdits({ [source]: library() + language.exit, ...NEW_TEST });
    expect(attempt).toMatchObject({ verdict: 'unverified', reasons: ['tests-weakened'] });
  });

  test('a broken test fails the work, and the repair and the author get its name and message', async () => {
    const { commission, server, card, report } = await runEdits(BREAK);
    const broken = title('lib', 'doubles');
    expect(commission).toMatchObject({ state: 'failed', attempts: [{ tests: { broken: [broken] } }, {}] });
    for (const text of [server.requests[2].text, evidenceOf(card)['Failing tests'], report.markdown])
      expect(text).toMatch(new RegExp(`✗ ${broken}[^✗]{0,80}6 [!=]== 4|✗ ${broken}[^✗]{0,80}6 == 4`));
  });

  describe('when a test already fails on the base', () => {
    const base = projectIn(language, { ...OLD_TESTS, wrong: ['double(1)', 3] });
    const wrong = title('lib', 'wrong');

    test('the worker is told about that test, and it blocks neither the work nor its merge', async () => {
      const { session, server, commission, card } = await runEdits({ ...FIX, ...NEW_TEST }, { base });
      expect(server.requests[0].text).toMatch(
        new RegExp(`fail before your change.*${wrong}.*must fail without your change`),
      );
      expect(commission).toMatchObject({ state: 'passed', attempts: [{ proof: 'demonstrated' }] });
      expect(card.why).toContain(`The base is red: “${wrong}” fails in the same way`);

      commit(session.root, 'Meanwhile', { notes: 'x' });
      expect(await cli(session.root).json('commission', 'merge', '1')).toMatchObject({ state: 'merged' });
    });

    test('a merge is refused if the test that it fixed fails on the merged tree', async () => {
      const red = projectIn(language, { ...OLD_TESTS, odd: ['half(3)', 2] });
      const { session } = await runEdits(FIX, { base: red });
      commit(session.root, 'Meanwhile', { [source]: `${library()}\n\n${library().replace('double', 'twice')}` });
      const { exit, stderr } = await cli(session.root).run('commission', 'merge', '1');
      expect(exit).toBe(1);
      expect(stderr).toContain(title('lib', 'odd'));
    });

    test('a test that fails in another way counts against the work', async () => {
      const { commission } = await runEdits({ [source]: library(undefined, 'n * n') }, { base });
      expect(commission.attempts[0]).toMatchObject({ verdict: 'failed', tests: { broken: [wrong] } });
    });
  });
});

describe('a flaky check', () => {
  needs('bwrap');
  const { source, library, file, tests } = NODE;

  /**
   * Adds a test that fails in the listed runs. Each run has its own tree, so the test asks a server whether to fail.
   */
  async function flakyWork(failsIn, edits) {
    const { url } = await listener(...[1, 2, 3, 4].map((run) => (failsIn.includes(run) ? 500 : 200)));
    const flaky = `require('node:test')('the weather', async () => require('node:assert').ok((await fetch('${url}')).ok));`;
    const files = { ...projectIn(NODE), [file('weather')]: flaky };
    return modelWork(files, { test: NODE.check }, [editReply(edits), finishReply()], {
      terms: { effects: ['network'] },
    });
  }

  test('that fails once on the candidate is reported as flaky, and the work is not repaired', async () => {
    const { commission, card } = await flakyWork([2], { [source]: library() + NODE.comment });
    expect(commission).toMatchObject({ state: 'unverified', attempts: [{ reasons: ['flaky-check'] }] });
    expect(card.why).toMatch(/The check “test” is flaky: “.*the weather”/);
    expect(optionsOf(card)).toContain('merge');
  });

  test('that fails once on the base demonstrates nothing', async () => {
    const { attempt } = await flakyWork([1], { [source]: library() + NODE.comment });
    expect(attempt).toMatchObject({ verdict: 'unverified', reasons: ['flaky-check'] });
  });

  test('that fails once on the base does not excuse the same failure in the work', async () => {
    const { attempt } = await flakyWork([1, 2, 4], { [source]: library() + NODE.comment });
    expect(attempt.reasons).toContain('flaky-check');
  });

  test('that fails once on the old code demonstrates nothing', async () => {
    const { attempt } = await flakyWork([4], {
      [source]: library() + NODE.comment,
      [file('odd')]: tests({ odd: [1, 1] }),
    });
    expect(attempt).toMatchObject({ verdict: 'unverified', reasons: ['flaky-check'] });
  });

  test('that does not affect the verdict does not block a fix', async () => {
    const edits = { [source]: library(NODE.fixedHalf), [file('odd')]: tests({ odd: ['half(3)', 2] }) };
    const { attempt } = await flakyWork([1], edits);
    expect(attempt).toMatchObject({ verdict: 'passed', tests: { fixed: [NODE.title('odd', 'odd')] } });
  });
});
