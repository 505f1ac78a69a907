import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { answerCard } from '../../app/usecases/answer-card.js';
import { getBase } from '../../app/usecases/base.js';
import { morningPage } from '../../app/web/pages/report.js';
import { NO_PROGRESS } from '../../core/progress.js';
import { DAY, HOUR } from '../../core/time/duration.js';
import { halt } from '../../decisions/work.js';
import { checkHealth } from '../../orchestrator/health/check-health.js';
import { textOf } from '../../reports/render/markdown.js';
import { healthEntries } from '../../reports/sections/health.js';
import { openCards } from '../../store/cards.js';
import { commissionsIn } from '../../store/commissions.js';
import { cli } from '../support/cli.js';
import { commit, folder, git } from '../support/files.js';
import { project, watched } from '../support/health.js';
import { events, runSweep } from '../support/session.js';
import { settings } from '../support/unattended.js';

test('a base goes red, redder and green again, and each is news', async () => {
  const w = watched();
  const green = await w.night();
  expect(green.health.greenAt).toBe(w.clock.now());
  expect(green.news).toEqual([]);

  const bad = w.commit('Round [down](http://example.com) ”', { halves: '' }).slice(0, 7);
  const red = await w.night();
  expect(red.health.greenAt).toBeNull();
  expect(red.news).toMatchObject([{ rank: 'red-base', reminder: 'main is still red' }]);
  expect(textOf(red.news[0].text)).toMatch(
    `Main is red: the test “halves” fails. The first bad commit is ${bad}, “Round [down](`,
  );
  expect(red.news[0].text).toMatch(/\\\[down\\\].* ’”, by Author\.$/);
  expect(healthEntries(red)[0].page).toContain('- `halves`');
  expect(openCards(w.store)).toMatchObject([
    {
      question: `Fix main, where the test “halves” fails since commit ${bad}?`,
      recommendation: null,
      rows: [{ title: 'What fails' }],
    },
  ]);

  expect(String(morningPage(w, await getBase(w), { back: '/', flash: null }).body)).toMatch(
    /class="flash bad">main at \w{7}: red/,
  );

  const worse = w.commit('Carry twice', { adds: '' }).slice(0, 7);
  const redder = await w.night();
  expect(redder.news[0].text).toContain(`“adds” fails. The first bad commit is ${worse}`);
  expect(redder.news[1].key).toBe(red.news[0].key);
  expect(openCards(w.store)).toMatchObject([{ question: expect.stringContaining(worse) }]);

  git(w.root, 'rm', 'adds');
  w.remove('Fix both', 'halves');
  expect((await w.night()).news).toMatchObject([{ text: 'Main is green again.' }]);
  expect(openCards(w.store)).toEqual([]);
  expect((await w.night()).news).toEqual([]);
});

test('the checks run again when the base or a check changes, and weekly', async () => {
  const w = watched();
  const runs = async () => {
    await w.check();
    return events(w, 'base.checked').length;
  };
  expect(await runs()).toBe(1);
  w.clock.advance(6 * DAY);
  expect(await runs()).toBe(1);
  w.clock.advance(DAY - HOUR);
  expect(await runs()).toBe(2);
  w.config.checks.test.run = 'true';
  expect(await runs()).toBe(3);
  w.commit('Move');
  expect(await runs()).toBe(4);
});

test('a green result is not taken for that of a later commit', async () => {
  const w = watched();
  await w.check();
  w.commit('Move');
  expect((await getBase(w)).result).toBeNull();
  await runSweep(w);
  expect(events(w, 'base.checked')).toHaveLength(1);
  expect(openCards(w.store)).toEqual([]);
  const late = await w.night((now) => ({ until: now }));
  expect(late.health.greenAt).toBeNull();
  expect(late.news).toMatchObject([{ text: 'Main was not checked, as the night ended first.' }]);
});

test.each([
  ['no checks', () => project({ checks: {} }), /no checks to run/],
  ['no git', () => folder(settings({ checks: { test: 'true' } })), /no git history/],
  [
    'a check that cannot run',
    () => project({ checks: { test: 'no-such-program' } }),
    /not known whether main is green/,
  ],
])('a night with %s says so, and is not green', async (_, create, words) => {
  const { health, news } = await watched(create()).night();
  expect(health.greenAt).toBeNull();
  expect(news).toMatchObject([{ rank: 'checks', text: expect.stringMatching(words) }]);
});

test('"tonight" orders a fix that is told the failure and the commit, and is judged by the failing check', async () => {
  const seats = {
    main: {
      provider: 'anthropic',
      model: 'a-model',
      keyEnv: 'UNSET_KEY',
      budgets: [{ tokens: 1_000_000, per: 'day' }],
    },
  };
  const w = watched(project({ seats, orchestrator: { assist: [] }, autopilot: { checks: [] } }));
  const bad = w.commit('Round down', { halves: '' });
  await w.check();
  const [card] = openCards(w.store);
  expect(card.recommendation).toBe('tonight');
  await answerCard(
    w,
    card.id,
    { choice: 'tonight', note: null, except: [], channel: 'cli' },
    NO_PROGRESS,
    new AbortController().signal,
  );

  const [{ terms }] = commissionsIn(w.store, ['queued']);
  expect(terms.brief).toContain(`git show ${bad}`);
  expect(terms.brief).toMatch(/<untrusted-.*Failing: halves.*Round down.*<\/untrusted-/s);
  expect(terms.checks).toMatchObject([{ name: 'test' }]);
  await w.check();
  expect(openCards(w.store)).toEqual([]);
});

test.each([
  ['stopped', (w) => halt(w.store)],
  ['night-ended', (w) => w.clock.advance(HOUR)],
])('a running check is ended, with no result, when %s', async (cutShort, end) => {
  const started = join(folder(), 'started');
  const w = watched(project({ sandbox: 'off', checks: { test: `touch ${started}; sleep 600` } }));
  const running = checkHealth(w, { until: w.clock.now() + HOUR }, NO_PROGRESS, new AbortController().signal);
  await expect.poll(() => existsSync(started)).toBe(true);
  end(w);
  await running;
  expect(events(w, 'base.checked')).toEqual([]);
  expect(events(w, 'base.seen').at(-1)).toMatchObject({ cutShort });
});

test('status shows the base, its first bad commit and how far it is behind', async () => {
  const origin = project({ health: {} });
  commit(origin, 'Round down', { halves: '' });
  const root = folder();
  git(root, 'clone', origin, '.');
  commit(origin, 'Upstream moves');
  git(root, 'fetch');
  const bad = git(root, 'rev-parse', 'HEAD');
  const { json, run } = cli(root);
  await json('sweep', '--only', 'health');
  expect((await json('status')).base).toEqual({
    branch: 'main',
    commit: git(origin, 'rev-parse', 'HEAD'),
    result: 'fail',
    firstBad: bad,
    behind: 1,
  });
  expect((await run('status')).stdout).toMatch(
    /Base +origin\/main at \w{7}: red.*main is 1 commit behind origin\/main/s,
  );
  expect((await run('log')).stdout).toContain('check={"name":"test"');
});
