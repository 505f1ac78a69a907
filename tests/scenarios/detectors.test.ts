import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { UNCONFIGURED_JOB } from '../../core/config/jobs.js';
import { DETECTOR_NAMES } from '../../core/records/finding.js';
import { DAY, HOUR, MINUTE } from '../../core/time/duration.js';
import { findLeftovers } from '../../detectors/find-leftovers.js';
import { jobHistory, scoresOf } from '../../detectors/job-scores.js';
import { jobs } from '../../detectors/jobs.js';
import { leftovers } from '../../detectors/leftovers.js';
import { EMPTY_VIEW } from '../../detectors/planted.js';
import { silence } from '../../detectors/silence.js';
import { DETECTORS } from '../../detectors/sweep.js';
import { watchdog } from '../../detectors/watchdog.js';
import { admitCommission } from '../../orchestrator/dispatch/admit.js';
import { problemsIn } from '../../orchestrator/runtime/problems.js';
import { addItem, moveItem, noteItem } from '../../registry/items.js';
import { openCards } from '../../store/cards.js';
import { getCommission } from '../../store/commissions.js';
import { lastDetectorRun } from '../../store/events.js';
import { openFindings } from '../../store/findings.js';
import { getItem, listItems } from '../../store/items.js';
import { getJob } from '../../store/jobs.js';
import { claude, jsonLines } from '../support/agents.js';
import { beads, commit, folder, git, read, repository, write } from '../support/files.js';
import { findingsAfterSweep, openWithSettings, times } from '../support/findings.js';
import { isRunning } from '../support/programs.js';
import { addAuthorRuling, answer, askQuestion } from '../support/rulings.js';
import { fakeService } from '../support/servers.js';
import { commission, manualClock, open, runNight, runSweep, runTick } from '../support/session.js';
import { settings } from '../support/unattended.js';

const lines = (n) => '{}\n'.repeat(n);

test('a detector whose skipped count goes from 2 to 78 while it finds nothing is a finding, and health is degraded', async () => {
  const rows = (skipped) =>
    beads(
      [
        ...times(skipped, { created_at: '2031-01-01T00:00:00Z' }),
        ...times(100 - skipped, { created_at: '2026-01-07T00:00:00Z' }),
      ].map((row, n) => ({ ...row, id: `${skipped}-${n}` })),
    );
  const session = open(folder({ 'beads.jsonl': rows(2) }));
  expect(await findingsAfterSweep(session, 'watchdog')).toEqual([]);
  for (const item of listItems(session.store, 'open')) moveItem(session.store, item, 'dropped', 'author');
  write(session.root, { 'beads.jsonl': rows(78) });
  for (const _ of [1, 2]) {
    expect(await findingsAfterSweep(session, 'watchdog')).toMatchObject([
      { class: 'detector-skipping', because: 'it skipped 78 of 100, up from 2 of 100' },
    ]);
    expect(openFindings(session.store, 'silence')).toEqual([]);
    expect(problemsIn(session.store, session.config)).toEqual([expect.stringContaining('skipped 78')]);
  }
});

test('every detector finds its planted case, and the watchdog reports a detector that does not', async () => {
  const watchdogFindings = async (detectors) =>
    (await watchdog.detect({ ...EMPTY_VIEW, detectors: () => detectors.map((detector) => ({ detector, runs: [] })) }))
      .observations;
  expect(DETECTORS.map(({ name }) => name)).toEqual(DETECTOR_NAMES);
  expect(await watchdogFindings(DETECTORS)).toEqual([]);
  const blinded = DETECTORS.map((detector) => ({ ...detector, planted: { ...detector.planted, view: {} } }));
  expect((await watchdogFindings(blinded)).map((observed) => observed.class)).toEqual(
    times(DETECTORS.length, 'detector-blind'),
  );
  expect(await watchdogFindings([{ ...silence, detect: () => JSON.parse('{') }])).toMatchObject([
    { because: expect.stringContaining('it broke') },
  ]);
});

test('a detector that has stopped running is a finding', async () => {
  const session = open();
  await findingsAfterSweep(session);
  session.clock.advance(3 * DAY);
  await runSweep(session, 'watchdog');
  expect(openFindings(session.store, 'watchdog').map((finding) => finding.class)).toEqual(
    times(DETECTORS.length - 1, 'detector-stopped'),
  );
  expect(await findingsAfterSweep(session, 'watchdog')).toEqual([]);
});

test('an approval that nothing acts on is a finding after 24 hours, until something acts on it', async () => {
  const session = open(repository());
  admitCommission(
    session.store,
    getCommission(session.store, commission(session, 'echo sent', { kind: 'document', effects: ['network'] })),
  );
  answer(session, 'card-1', 'once');
  const { id } = addItem(session.store, 'The move');
  answer(session, askQuestion(session, 'Move the archive?', { item: id }).card, 'Yes');
  expect(await findingsAfterSweep(session, 'rulings', 0.99)).toEqual([]);
  expect((await findingsAfterSweep(session, 'rulings', 0.02)).map(({ because }) => because)).toEqual([
    expect.stringContaining('commission-1 has not been started'),
    expect.stringContaining('nothing has happened to item-2'),
  ]);
  noteItem(session.store, getItem(session.store, id), 'Moved');
  await runNight(session);
  expect(openFindings(session.store, 'rulings')).toEqual([]);
});

test('three files that use a pattern that a ruling forbids are listed on one card', async () => {
  const files = {
    'a.py': 'import imp\n',
    'lib/b.py': '\nimport imp\n',
    'lib/c.py': 'import imp\nimport imp\n',
    'd.py': 'import os\n',
  };
  const session = open(repository(files));
  addAuthorRuling(session, 'Use importlib', {
    probe: { forbid: { pattern: 'import imp$', globs: ['*.py'] }, check: null },
  });
  const { report } = await runNight(session);
  expect(openCards(session.store)).toMatchObject([
    {
      rows: [
        { title: 'a.py' },
        { title: 'lib/b.py' },
        { title: 'lib/c.py', note: expect.stringContaining('lines 1 and 2') },
      ],
    },
  ]);
  expect(report.markdown).toMatch(/Three places break a ruling.*a\.py.*lib\/b\.py.*lib\/c\.py/s);
  write(session.root, { 'a.py': '' });
  expect((await findingsAfterSweep(session, 'rulings')).map(({ about }) => about)).toEqual(['lib/b.py', 'lib/c.py']);
});

test('only the queue that grows while its consumer does nothing is a finding, with both counts', async () => {
  const queues = ['busy', 'stuck'].map((name) => ({ name, path: `${name}.jsonl`, consumer: `${name}-out.jsonl` }));
  const session = openWithSettings(
    { watch: { queues } },
    { 'busy.jsonl': lines(10), 'busy-out.jsonl': lines(6), 'stuck.jsonl': lines(10), 'stuck-out.jsonl': lines(6) },
  );
  expect(await findingsAfterSweep(session, 'queues')).toEqual([]);
  write(session.root, { 'busy.jsonl': lines(40), 'busy-out.jsonl': lines(120), 'stuck.jsonl': lines(35) });
  for (const _ of [1, 2]) {
    expect(await findingsAfterSweep(session, 'queues', 1)).toMatchObject([
      {
        about: 'stuck',
        because: 'the queue grew by 25, from 10 to 35, while its consumer, stuck-out.jsonl, grew by 0',
      },
    ]);
  }
  write(session.root, { 'stuck-out.jsonl': lines(7) });
  expect(await findingsAfterSweep(session, 'queues')).toEqual([]);
});

test('a queued commission becomes a finding only after it has missed a night', async () => {
  const session = open();
  await findingsAfterSweep(session);
  commission(session, 'true');
  expect(await findingsAfterSweep(session, 'queues', 1)).toEqual([]);
  expect(await findingsAfterSweep(session, 'queues', 1)).toMatchObject([{ about: 'Steward’s commissions' }]);
});

test('a clean-up job that does nothing twelve runs in a row is inert, and a job that does something is not', async () => {
  const each = { schedule: '0 * * * *', writes: ['tmp'] };
  const jobs = {
    quiet: { ...each, run: 'find tmp -name "*.old" -delete' },
    says: { schedule: each.schedule, run: 'echo "Removed 0 files"' },
    writes: { ...each, writes: ['log'], run: 'echo x >> log/a' },
    prints: { schedule: each.schedule, run: 'echo "Disk at 41%"' },
  };
  const session = openWithSettings({ jobs });
  await runTick(session);
  for (let run = 1; run <= 12; run += 1) {
    expect(openFindings(session.store, 'jobs')).toEqual([]);
    session.clock.advance(HOUR);
    await runTick(session);
  }
  expect(
    (await findingsAfterSweep(session, 'jobs')).map((finding) => `${finding.about} ${finding.class}`).sort(),
  ).toEqual(['quiet job-inert', 'says job-inert']);
  expect(scoresOf(jobHistory(session.store, getJob(session.store, session.config, 'quiet')))).toMatchObject({
    output: 0,
    reliability: 1,
  });
  write(session.root, { 'tmp/a.old': '' });
  session.clock.advance(HOUR);
  await runTick(session);
  expect((await findingsAfterSweep(session, 'jobs')).map(({ about }) => about)).toEqual(['says']);
});

test.each([
  [
    'job-unreliable',
    { runs: [true, false, true, false, true, true].map((passed) => ({ passed, cost: 1 })), missed: 0 },
  ],
  ['job-costly', { runs: [1, 1, 1, 9, 9, 9].map((minutes) => ({ passed: true, cost: minutes * MINUTE })), missed: 0 }],
  ['job-missed', { runs: [], missed: 3 }],
])('a job whose last run passed can still be %s', (expected, history) => {
  const job = { name: 'a', config: UNCONFIGURED_JOB, schedule: null, lastRun: null, missingSince: null };
  expect(jobs.detect({ now: 0, jobs: () => [job], historyOf: () => history }).observations).toMatchObject([
    { class: expected },
  ]);
});

test('a watched file over its ceiling is a finding with both numbers, and one that is missing is counted as skipped', async () => {
  const ceilings = [
    { path: 'MEMORY.md', bytes: 17_510 },
    { path: 'notes/*.md', bytes: 3 },
    { path: 'gone.md', bytes: 1 },
  ];
  const session = openWithSettings({ watch: { ceilings } }, { 'MEMORY.md': 'x'.repeat(20_747), 'notes/a.md': 'abc' });
  expect(await findingsAfterSweep(session, 'ceilings')).toMatchObject([
    { about: 'MEMORY.md', because: 'it has 20,747 bytes, against a ceiling of 17,510' },
    { about: 'gone.md', class: 'unwatched' },
  ]);
  expect(lastDetectorRun(session.store, 'ceilings')).toMatchObject({ examined: 2, skipped: 1 });
});

test('a report that was neither narrated nor announced is a finding, dated from when it was staged', async () => {
  const hook = await fakeService(...times(20, 502));
  const session = openWithSettings({ notify: [{ type: 'webhook', url: hook.url }] });
  const { report } = await runNight(session);
  session.config.voice = { engine: 'auto' };
  expect(await findingsAfterSweep(session, 'visibility')).toEqual([]);
  expect(await findingsAfterSweep(session, 'visibility', 1)).toMatchObject(
    ['unvoiced', 'unannounced'].map((name) => ({ class: name, since: report.stagedAt })),
  );
});

test('an item closed with no evidence is questioned, an item closed with a commit is not, and an answered item is not asked about again', async () => {
  const list = (mark) =>
    `- [${mark}] T-1: One\n- [${mark}] T-2: Two\n- [x] T-3: Old\n- [ ] T-4: Which name?\n- [ ] T-5: Five\n`;
  const session = open(repository({ 'TODO.md': list(' ') }, '2026-01-07T00:00:00Z'));
  const { store } = session;
  await findingsAfterSweep(session);
  commit(session.root, 'Finish T-2', { 'TODO.md': list('x') }, '2026-01-07T11:00:00Z');
  answer(session, askQuestion(session, 'Which name?', { item: 'item-4' }).card, 'Tally');
  moveItem(store, getItem(store, 'item-5'), 'done', 'author');
  expect(
    (await findingsAfterSweep(session, 'closure'))
      .map((finding) => `${finding.item} ${finding.class} ${finding.state}`)
      .sort(),
  ).toEqual(['item-1 closed-without-evidence carded', 'item-4 answered snoozed', 'item-5 closed-on-your-word snoozed']);
  answer(session, 'card-2', 'reopen');
  expect(await findingsAfterSweep(session, 'closure')).toHaveLength(2);
  expect(getItem(store, 'item-1').state).toBe('open');
});

test('an old worktree, unsaved work and an idle agent are findings, and none of them is touched', async ({ skip }) => {
  if (process.platform !== 'linux') skip('there is no /proc');
  const record = (at, rest = claude.says('Done.')) => jsonLines({ ...rest, timestamp: new Date(at).toISOString() });
  const root = repository(settings({ watch: { transcripts: 'transcripts' } }));
  const session = open(root, { clock: manualClock(new Date().toISOString()) });
  const tree = join(folder(), 'tree');
  const bin = folder({ codex: '#!/bin/sh\nread _\n' });
  git(root, 'worktree', 'add', tree);
  write(tree, { unsaved: 'x' });
  write(root, { '.steward/worker/kept/commission-1.1/a': 'x' });
  const agent = spawn(join(bin, 'codex'), { cwd: root });
  onTestFinished(() => agent.kill());
  await once(agent, 'spawn');

  const later = session.clock.now() + 15 * DAY;
  write(root, { 'transcripts/a.jsonl': record(later - 7 * HOUR) + record(later, { type: 'system' }) });
  const observed = await findLeftovers(session.workspace, [join(root, 'transcripts')], later);
  const detect = (now) => leftovers.detect({ ...EMPTY_VIEW, now, leftovers: async () => observed });
  // An agent's idle time cannot be longer than the time since it started.
  expect((await detect(later)).observations).toHaveLength(2);
  const { observations } = await detect(later + 7 * HOUR);
  expect(observations).toMatchObject([
    { class: 'idle-agent', because: expect.stringContaining('7 hours') },
    { class: 'old-checkout', because: expect.stringContaining('uncommitted work in one file') },
    { class: 'unsaved-work' },
  ]);
  expect((await findingsAfterSweep(session, 'leftovers', 15)).map((finding) => finding.class)).toEqual([
    'old-checkout',
    'unsaved-work',
  ]);
  expect(isRunning(agent.pid)).toBe(true);
  expect(read(tree, 'unsaved')).toBe('x');
});

test('a workspace that is itself a worktree sees the others', async () => {
  const root = repository();
  const trees = folder();
  for (const name of ['here', 'other']) git(root, 'worktree', 'add', join(trees, name));
  const { checkouts } = await findLeftovers(open(join(trees, 'here')).workspace, [], 0);
  expect(checkouts.map(({ path }) => path)).toEqual([join(trees, 'other')]);
});

test('a mistyped watched path is a finding', async () => {
  const session = openWithSettings({
    watch: {
      queues: [{ name: 'in', path: 'typo.jsonl', consumer: 'out' }],
      ceilings: [{ path: 'MEMROY.md', bytes: 1 }],
    },
  });
  expect(await findingsAfterSweep(session, 'queues')).toMatchObject([
    { class: 'unwatched', state: 'carded', because: expect.stringContaining('typo.jsonl') },
  ]);
  expect(await findingsAfterSweep(session, 'ceilings')).toMatchObject([
    { class: 'unwatched', state: 'carded', about: 'MEMROY.md' },
  ]);
});
