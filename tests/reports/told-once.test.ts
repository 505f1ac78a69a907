import { expect, test } from 'vitest';
import { servicesFor } from '../../app/services.js';
import { NO_PROGRESS } from '../../core/progress.js';
import { HOUR } from '../../core/time/duration.js';
import { reportDay } from '../../orchestrator/night/report.js';
import { runWithWorkers } from '../../orchestrator/runtime/run-with-workers.js';
import { storedKey, withoutRepeats } from '../../reports/render/tell-once.js';
import { getReport, latestNightReport, listReports } from '../../store/reports.js';
import { git, write } from '../support/files.js';
import { project, watched } from '../support/health.js';
import { commitAt } from '../support/history.js';
import { runTick } from '../support/session.js';

const latest = ({ store }) => getReport(store, latestNightReport(store).id);

/** A green workspace with one open item, which is never quiet. */
function withItem(line = '- [ ] Write the guide') {
  const keys = { timezone: 'UTC', sources: [{ path: 'TODO.md' }], detectors: { silenceAfter: '9000d' } };
  const w = watched(project(keys));
  git(w.root, 'config', 'user.name', 'Ann');
  git(w.root, 'config', 'user.email', 'ann@example.com');
  commitAt(w.root, '2026-01-01', 'Plan', { 'TODO.md': `${line}\n` });
  return w;
}

test('a day is not all clear once the base has moved past its green commit', async () => {
  const w = withItem();
  await w.night();
  expect(latest(w).markdown).toContain('All clear');
  w.clock.advance(HOUR);
  commitAt(w.root, w.clock.now(), 'Round down', { halves: '' });
  const { signal } = new AbortController();
  const services = servicesFor(w);
  const { report } = await runWithWorkers(w, { kind: 'tick' }, services, NO_PROGRESS, signal, ({ orchestrator }) =>
    reportDay(orchestrator.holder, w.clock.now(), services.narrator, NO_PROGRESS, signal),
  );
  const { markdown } = getReport(w.store, report);
  expect(markdown).not.toContain('All clear');
  expect(markdown).toContain('Main was not checked');
});

test('a past day is not all clear on a result from before its commits', async () => {
  const w = withItem();
  await w.night();
  commitAt(w.root, w.clock.now() + HOUR, 'Round down', { halves: '' });
  await w.night();
  const { markdown } = getReport(w.store, listReports(w.store).find(({ kind }) => kind === 'day').id);
  expect(markdown).toContain('Round down');
  expect(markdown).not.toContain('All clear');
});

test('it is not all clear while an item falls due', async () => {
  const w = withItem('- [ ] Pay the fee 📅 2026-01-08');
  await w.night();
  expect(latest(w).markdown).toContain('is due');
  expect(latest(w).markdown).not.toContain('All clear');
});

test('a base that is still red is the headline of a night with no news', async () => {
  const w = withItem();
  commitAt(w.root, '2026-01-02', 'Round down', { halves: '' });
  await w.night();
  await w.night();
  expect(latest(w).headline).toMatch(/^As before, main is still red/);
});

test('a job that fails in another way is news, and one that only prints another time is not', async () => {
  const jobs = { backup: { schedule: '0 11 * * *', run: 'cat said; exit 1' } };
  const w = watched(project({ timezone: 'UTC', jobs }));
  await runTick(w);
  const reportAfter = async (said) => {
    write(w.root, { said });
    await w.night();
    return latest(w).markdown;
  };
  expect(await reportAfter('Thu 11:00:01 disk full')).toContain('disk full');
  expect(await reportAfter('Fri 11:00:07 disk full')).not.toContain('disk full');
  expect(await reportAfter('Sat 11:00:02 bad password')).toContain('bad password');
});

test('the reminders that do not fit in one short sentence are counted', () => {
  const keys = ['a', 'b', 'c', 'd'];
  const entries = keys.map((key) => ({
    page: key,
    aloud: key,
    links: [],
    once: { key, reminder: `the item ${key} with the very long title is overdue` },
  }));
  const [section] = withoutRepeats([{ heading: '', seconds: 1, entries }], keys.map(storedKey));
  expect(section.entries[0].page).toMatch(
    /item b with the very long title is overdue and two more things are unchanged\.$/,
  );
});
