import { describe, expect, test } from 'vitest';
import { answerCard } from '../../app/usecases/answer-card.js';
import { history } from '../../app/usecases/jobs.js';
import { previewNight } from '../../app/usecases/preview-night.js';
import { loadConfig } from '../../core/config/load.js';
import { NO_PROGRESS } from '../../core/progress.js';
import { DAY } from '../../core/time/duration.js';
import { recordAnswer } from '../../decisions/answer.js';
import { reviseCommission } from '../../decisions/revise.js';
import { gatherJobFacts } from '../../reports/facts/jobs.js';
import { gatherInterruptions, gatherWork } from '../../reports/facts/work.js';
import { sayQuietChores, sayWithdrawnChores } from '../../reports/sections/chores.js';
import { openCards } from '../../store/cards.js';
import { getCommission } from '../../store/commissions.js';
import { eventsAfter, lastEventId } from '../../store/events.js';
import { openFindings } from '../../store/findings.js';
import { loadJobs } from '../../store/jobs.js';
import { noticesAbout } from '../../store/notices.js';
import { lastRunOf } from '../../store/slots.js';
import { commit, folder, git, read, repository } from '../support/files.js';
import { callTool, provider } from '../support/provider.js';
import { events, open, runNight, runTick } from '../support/session.js';

const CHORE = { schedule: '0 22 * * 1', run: 'cp wanted lock', kind: 'change', checks: ['test'] };
const FILES = { wanted: '1\n', lock: '1\n' };

function configFile(job, keys = {}) {
  const checks = { test: '! grep -q bad lock' };
  return { 'steward.yaml': JSON.stringify({ timezone: 'UTC', checks, jobs: { bump: job }, ...keys }) };
}

/** A workspace whose chore copies `wanted` to `lock`. */
function withChore(job = CHORE, keys = {}, files = FILES) {
  const session = open(repository({ ...configFile(job, keys), ...files }));
  const { root, store, config, clock } = session;
  store.write(() => loadJobs(store, config));
  return {
    ...session,
    /** Runs the next week's slot, and returns what a report would be told about it. */
    async week(wanted, run = runTick) {
      if (wanted) commit(root, 'Want another version', { wanted: `${wanted}\n` });
      const since = lastEventId(store);
      clock.advance(7 * DAY);
      await run(session);
      const span = { events: eventsAfter(store, since), isCurrent: true };
      return {
        work: gatherWork(store, span).map(({ commission }) => commission.id),
        interruptions: gatherInterruptions(store, span.events),
        jobs: gatherJobFacts(store, config, span),
      };
    },
    answer: (choice, card = openCards(store)[0].id) =>
      answerCard(
        session,
        card,
        { choice, note: null, except: [], channel: 'cli' },
        NO_PROGRESS,
        new AbortController().signal,
      ),
    state: (n) => getCommission(store, `commission-${n}`).state,
    cards: () => openCards(store).map(({ subject }) => subject),
    branches: () => git(root, 'branch', '--list', 'steward/*', '--format=%(refname:short)').split('\n').filter(Boolean),
    openItems: () => store.db.prepare("SELECT count(*) FROM items WHERE state = 'open'").pluck().get(),
  };
}

test('five weeks, with the last two unanswered, leave one card, one item and one unmerged branch', async () => {
  const chore = withChore();
  await chore.week(2, runNight);
  await chore.answer('merge');
  await chore.week(null, runNight);
  await chore.week(3, runNight);
  await chore.answer('no');
  await chore.week(4, runNight);
  const [old] = openCards(chore.store);
  const told = await chore.week(5, runNight);

  expect([1, 2, 3, 4, 5].map(chore.state)).toEqual(['merged', 'unchanged', 'cancelled', 'cancelled', 'passed']);
  expect(chore.cards()).toEqual(['merge/commission-5.1']);
  expect(chore.openItems()).toBe(1);
  expect(git(chore.root, 'branch', '--no-merged', 'main')).toMatch(/^steward\/5-bump\S+$/);
  expect(told).toMatchObject({ work: ['commission-5'], interruptions: [] });
  await expect(chore.answer('merge', old.id)).rejects.toThrow('was withdrawn');
  expect(read(chore.root, 'lock')).toBe('2\n');
});

test('a run with nothing to do is no failure, and withdraws the result that waits', async () => {
  const chore = withChore();
  await chore.week(2);
  const told = await chore.week(1);

  expect(chore.state(2)).toBe('unchanged');
  expect(lastRunOf(chore.store, 'bump')).toMatchObject({
    state: 'passed',
    note: 'it had nothing to do, so commission-1 was withdrawn',
  });
  expect(chore.cards()).toEqual([]);
  expect(chore.branches()).toEqual([]);
  expect(chore.openItems()).toBe(0);
  expect(told).toMatchObject({ work: [], interruptions: [], jobs: [{ lastFault: null }] });
  expect(sayQuietChores(told)).toBe('The chore bump had nothing to do.');
  expect(sayWithdrawnChores(told)).toBe(
    'The chore bump withdrew the change that was waiting, because it is out of date.',
  );
  expect(history(chore, 'bump').job.scores).toMatchObject({ output: 1, reliability: 1 });
});

test('a result that was merged by hand is on record as merged, and not as withdrawn', async () => {
  const chore = withChore();
  await chore.week(2);
  git(chore.root, 'merge', chore.branches()[0]);
  await chore.week();
  expect([1, 2].map(chore.state)).toEqual(['merged', 'unchanged']);
});

test('the same change as the one that waits takes its place, and is not told as new work', async () => {
  const chore = withChore();
  await chore.week(2);
  const told = await chore.week();
  expect(chore.cards()).toEqual(['merge/commission-2.1']);
  expect(told).toMatchObject({ work: [], interruptions: [] });
  expect(sayQuietChores(told)).toBe('The chore bump made the same change as before.');
});

test.each(['no', 'keep'])(
  'after "%s", only a different change is offered, wherever the base has moved',
  async (choice) => {
    const chore = withChore(
      { ...CHORE, run: 'sed -i.old "s/^v.*/v$(cat wanted)/" lock; rm lock.old' },
      {},
      { ...FILES, lock: 'a\nv1\n' },
    );
    await chore.week(2);
    await chore.answer(choice);
    commit(chore.root, 'Add lines around it', { lock: 'b\nc\nd\nv1\ne\n' });
    const told = await chore.week();
    expect(chore.cards()).toEqual([]);
    expect(told).toMatchObject({ work: [], interruptions: [] });
    expect(chore.branches()).toHaveLength(choice === 'keep' ? 1 : 0);

    // White space is a difference too.
    await chore.week(' 2');
    expect(chore.cards()).toEqual(['merge/commission-3.1']);
    git(chore.root, 'gc', '--prune=now', '--quiet');
    await chore.week(2);
    expect(chore.cards()).toEqual([]);
  },
);

test('failures leave the good result waiting, and are one finding and one notice', async () => {
  const chore = withChore(CHORE, { notify: [{ type: 'command', run: 'true' }] });
  await chore.week(2);
  await chore.week('bad');
  const told = await chore.week('bad again');

  expect([1, 2, 3].map(chore.state)).toEqual(['passed', 'failed', 'failed']);
  expect(chore.cards()).toEqual(['merge/commission-1.1']);
  expect(chore.branches().map((name) => name.slice(0, 9))).toEqual(['steward/1', 'steward/3']);
  expect(chore.openItems()).toBe(1);
  expect(openFindings(chore.store, 'jobs')).toMatchObject([{ class: 'job-failed' }]);
  expect(noticesAbout(chore.store, 'job/bump', 0)).toHaveLength(1);
  expect(told).toMatchObject({ work: [], jobs: [{ lastFault: { attempt: { id: 'commission-3.1' } } }] });
});

test('a command that fails week after week proposes no ruling for models', async () => {
  const chore = withChore();
  await chore.week('bad');
  await chore.week();
  await chore.week();
  expect(chore.state(3)).toBe('failed');
  expect(chore.cards()).toEqual([]);
});

test('a declined result is not told as work that reached no verdict', async () => {
  const chore = withChore();
  await chore.week(2);
  await chore.answer('no');
  expect(chore.state(1)).toBe('cancelled');
  expect(gatherInterruptions(chore.store, eventsAfter(chore.store, 0))).toEqual([]);
});

test('an unverified result does not replace one that passed', async () => {
  const chore = withChore();
  await chore.week(2);
  chore.config.jobs.bump.checks = [];
  await chore.week(3);
  expect(chore.state(2)).toBe('unverified');
  expect(chore.cards()).toEqual(['merge/commission-1.1']);
  expect(openFindings(chore.store, 'jobs')).toMatchObject([{ class: 'job-unverified' }]);
});

test('a chore with no check has its merge card, and no finding beside it', async () => {
  const chore = withChore({ ...CHORE, checks: [] });
  await chore.week(2);
  const told = await chore.week(3, runNight);
  expect(chore.cards()).toEqual(['merge/commission-2.1']);
  expect(told).toMatchObject({ work: ['commission-2'], jobs: [{ lastFault: null }] });
});

describe('work that the author has touched is not replaced', () => {
  const TOUCHES = {
    'added to': ({ root }, branch) => {
      git(root, 'switch', branch);
      commit(root, 'Add to it', { mine: 'mine\n' });
      git(root, 'switch', 'main');
    },
    'checked out': ({ root }, branch) => git(root, 'worktree', 'add', folder(), branch),
    'being rebased': ({ root }, branch) => {
      const worktree = folder();
      git(root, 'worktree', 'add', worktree, branch);
      git(worktree, '-c', 'sequence.editor=echo break >', 'rebase', '--interactive', 'main');
    },
    renamed: ({ root }, branch) => git(root, 'branch', '--move', branch, 'steward/mine'),
    'sent back': ({ store }) => reviseCommission(store, 'commission-1', { note: '', run: 'echo more > more' }),
  };

  test.each(Object.keys(TOUCHES))('%s', async (how) => {
    const chore = withChore();
    await chore.week(2);
    TOUCHES[how](chore, chore.branches()[0]);
    await chore.week(3);
    expect([1, 2].map(chore.state)).toEqual(['passed', 'passed']);
    expect(chore.branches()).toHaveLength(2);
  });

  test('being merged', async () => {
    const chore = withChore();
    await chore.week(2);
    recordAnswer(chore.store, 'card-1', { choice: 'merge', note: null, except: [], channel: 'cli' });
    await chore.week(3);
    expect(chore.state(1)).toBe('merged');
    expect(events(chore, 'commission.cancelled')).toEqual([]);
  });
});

test('a command that fails has failed, although it changed nothing', async () => {
  const chore = withChore({ ...CHORE, run: 'false' });
  await chore.week();
  expect(chore.state(1)).toBe('failed');
});

test('an effect waits for its grant, as the dry run says', async () => {
  const chore = withChore({ ...CHORE, effects: ['network'] });
  chore.clock.advance(7 * DAY);
  const { chores } = await previewNight(chore, NO_PROGRESS);
  expect(chores).toEqual([{ job: 'bump', heldBy: expect.stringContaining('network') }]);
  await chore.week(2);
  expect(chore.state(1)).toBe('waiting');
  expect(history(chore, 'bump').job.waitsForAnswer).toBe(true);
});

test('a model with nothing to do gets no repair, and its word withdraws nothing on the same base', async () => {
  const finish = callTool('finish', { report: 'Done.' });
  const server = await provider([callTool('edit', { path: 'lock', old: '1', new: '2' }), finish, finish]);
  const chore = withChore(
    { ...CHORE, run: undefined, brief: 'Update the lock', proof: 'no-regression' },
    { seats: { main: server.seat() }, orchestrator: { assist: [] } },
  );
  await chore.week();
  await chore.week();
  expect([1, 2].map(chore.state)).toEqual(['passed', 'unchanged']);
  expect(events(chore, 'attempt.judged')).toHaveLength(2);
  expect(chore.cards()).toEqual(['merge/commission-1.1']);
});

test.each([
  [{ writes: ['out'] }, /writes.*cannot go with "kind: change"/],
  [{ reads: ['/opt'] }, /reads.*cannot go with/],
  [{ env: ['TOKEN'] }, /env.*cannot go with/],
  [{ discards: ['/tmp/x'] }, /discards.*cannot go with/],
  [{ wrapped: true }, /wrapped.*cannot go with/],
  [{ model: 'big' }, /model.*only for a job with a brief/],
  [{ kind: 'audit' }, /kind.*unless it is "change"/],
  [{ kind: undefined }, /checks.*or with "kind: change"/],
])('%j is refused by name', (keys, message) => {
  expect(() => loadConfig(folder(configFile({ ...CHORE, ...keys })))).toThrow(message);
});
