import { describe, expect, test } from 'vitest';
import { cli } from '../support/cli.js';
import { commit, read } from '../support/files.js';
import { needs } from '../support/programs.js';
import {
  editing,
  evidenceOf,
  finishing,
  modelWork,
  NODE,
  OLD_TESTS,
  optionsOf,
  PYTHON,
  projectIn,
} from '../support/proof.js';
import { seated } from '../support/seats.js';
import { listener } from '../support/servers.js';
import { commission, outcomeOf, runNight } from '../support/session.js';

describe.each([NODE, PYTHON])('with $name', (language) => {
  needs('bwrap', ...language.programs);
  const { source, library, file, title, tests, comment } = language;
  const FIX = { [source]: library(language.fixedHalf) };
  const NEW_TEST = { [file('odd')]: tests({ odd: ['half(3)', 2] }) };
  const BREAK = { [source]: library(undefined, 'n * 3') };
  const handIn = (edits, { base = projectIn(language), account, ...options } = {}) =>
    modelWork(base, { test: language.check }, [editing(edits), finishing(account)], options);

  test('a fix whose new test fails on the old code passes, and its card names the test', async () => {
    const { attempt, commission, card, runs } = await handIn({ ...FIX, ...NEW_TEST });
    const fixed = [title('odd', 'odd')];
    expect(attempt).toMatchObject({ verdict: 'passed', tests: { fixed, broken: [], lost: [] } });
    expect(commission).toMatchObject({ proof: 'demonstrated', outcome: 'done' });
    expect(card.why).toContain(`One test went from red to green: “${fixed[0]}”`);
    expect(card.recommendation).toBe('merge');
    expect(runs).toEqual(['base', 'candidate', 'original-tests', 'new-tests', 'candidate', 'new-tests']);
  });

  test('a comment and a test that always passes show nothing, get no repair, and can be merged from the card', async () => {
    const edits = { [source]: library() + comment, [file('odd')]: tests({ odd: [1, 1] }) };
    const { session, commission, card } = await handIn(edits);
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

  test('where no regression is all that was ordered, that passes, with two runs', async () => {
    const { attempt, card, runs } = await handIn(
      { [source]: library() + comment },
      { terms: { proof: 'no-regression' } },
    );
    expect(attempt).toMatchObject({ verdict: 'passed', proof: 'no-regression' });
    expect(card.why).toContain('nothing shows that it does what was asked');
    expect(runs).toEqual(['base', 'candidate']);
  });

  test('the author’s own command passes with no regression', async () => {
    const session = seated({}, { checks: { test: language.check } }, projectIn(language));
    const id = commission(session, `echo '${comment}' >> ${source}`, { checks: ['test'] });
    await runNight(session);
    expect(outcomeOf(session, id).attempt.verdict).toMatchObject({ result: 'passed', proof: 'no-regression' });
  });

  test('a changed expectation is unverified, and its one card shows the assertion and the reason', async () => {
    const edits = { ...BREAK, [file('lib')]: tests({ ...OLD_TESTS, doubles: ['double(2)', 6] }) };
    const { attempt, cards, card } = await handIn(edits, { account: { report: 'Doubling is now tripling.' } });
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
    const { attempt, card } = await handIn({ ...FIX, ...NEW_TEST, [file('lib')]: weakened });
    expect(attempt).toMatchObject({ reasons: ['tests-weakened'], tests: { lost: [title('lib', 'doubles')] } });
    expect(card.why).toContain(title('lib', 'doubles'));
    expect(optionsOf(card)).toContain('merge');
  });

  test('a library that exits before its tests have run has not passed them', async () => {
    const { attempt } = await handIn({ [source]: library() + language.exit, ...NEW_TEST });
    expect(attempt).toMatchObject({ verdict: 'unverified', reasons: ['tests-weakened'] });
  });

  test('a broken test fails the work, and the repair and the author get its name and message', async () => {
    const { commission, server, card, report } = await handIn(BREAK);
    const broken = title('lib', 'doubles');
    expect(commission).toMatchObject({ state: 'failed', attempts: [{ tests: { broken: [broken] } }, {}] });
    for (const text of [server.requests[2].text, evidenceOf(card)['Failing tests'], report.markdown])
      expect(text).toMatch(new RegExp(`✗ ${broken}[^✗]{0,80}6 [!=]== 4|✗ ${broken}[^✗]{0,80}6 == 4`));
  });

  describe('on a red base', () => {
    const base = projectIn(language, { ...OLD_TESTS, wrong: ['double(1)', 3] });
    const wrong = title('lib', 'wrong');

    test('a test that fails as before is told to the worker, and is held against neither the work nor its merge', async () => {
      const { session, server, commission, card } = await handIn({ ...FIX, ...NEW_TEST }, { base });
      expect(server.requests[0].text).toMatch(
        new RegExp(`fail before your change.*${wrong}.*must fail without your change`),
      );
      expect(commission).toMatchObject({ state: 'passed', attempts: [{ proof: 'demonstrated' }] });
      expect(card.why).toContain(`The base is red: “${wrong}” fails in the same way`);

      commit(session.root, 'Meanwhile', { notes: 'x' });
      expect(await cli(session.root).json('commission', 'merge', '1')).toMatchObject({ state: 'merged' });
    });

    test('a merge is refused if the test that it fixed is red on the merged tree', async () => {
      const red = projectIn(language, { ...OLD_TESTS, odd: ['half(3)', 2] });
      const { session } = await handIn(FIX, { base: red });
      commit(session.root, 'Meanwhile', { [source]: `${library()}\n\n${library().replace('double', 'twice')}` });
      const { exit, stderr } = await cli(session.root).run('commission', 'merge', '1');
      expect(exit).toBe(1);
      expect(stderr).toContain(title('lib', 'odd'));
    });

    test('a test that fails in another way counts against the work', async () => {
      const { commission } = await handIn({ [source]: library(undefined, 'n * n') }, { base });
      expect(commission.attempts[0]).toMatchObject({ verdict: 'failed', tests: { broken: [wrong] } });
    });
  });
});

describe('where a check is flaky', () => {
  needs('bwrap');
  const { source, library, file, tests } = NODE;

  /** Each run has a tree of its own, so only the network can make two differ. This fails in the runs that are listed. */
  async function flakyWork(failsIn, edits) {
    const { url } = await listener(...[1, 2, 3, 4].map((run) => (failsIn.includes(run) ? 500 : 200)));
    const flaky = `require('node:test')('the weather', async () => require('node:assert').ok((await fetch('${url}')).ok));`;
    const files = { ...projectIn(NODE), [file('weather')]: flaky };
    return modelWork(files, { test: NODE.check }, [editing(edits), finishing()], { terms: { effects: ['network'] } });
  }

  test('one that fails once on the candidate is blamed, and the work gets no repair', async () => {
    const { commission, card } = await flakyWork([2], { [source]: library() + NODE.comment });
    expect(commission).toMatchObject({ state: 'unverified', attempts: [{ reasons: ['flaky-check'] }] });
    expect(card.why).toMatch(/The check “test” is flaky: “.*the weather”/);
    expect(optionsOf(card)).toContain('merge');
  });

  test('one that fails once on the base demonstrates nothing', async () => {
    const { attempt } = await flakyWork([1], { [source]: library() + NODE.comment });
    expect(attempt).toMatchObject({ verdict: 'unverified', reasons: ['flaky-check'] });
  });

  test('one that fails once on the old code demonstrates nothing', async () => {
    const { attempt } = await flakyWork([4], {
      [source]: library() + NODE.comment,
      [file('odd')]: tests({ odd: [1, 1] }),
    });
    expect(attempt).toMatchObject({ verdict: 'unverified', reasons: ['flaky-check'] });
  });

  test('one that decides nothing does not hold back a fix', async () => {
    const edits = { [source]: library(NODE.fixedHalf), [file('odd')]: tests({ odd: ['half(3)', 2] }) };
    const { attempt } = await flakyWork([1], edits);
    expect(attempt).toMatchObject({ verdict: 'passed', tests: { fixed: [NODE.title('odd', 'odd')] } });
  });
});
