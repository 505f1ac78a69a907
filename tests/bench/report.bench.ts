import { expect, test } from 'vitest';
import { secondsToSay } from '../../reports/render/narration-script.js';
import { addChange } from '../../store/changes.js';
import { lastEvent } from '../../store/events.js';
import { getReport } from '../../store/reports.js';
import { beads } from '../support/files.js';
import { commission } from '../support/session.js';
import { liveWorkspace } from '../support/unattended.js';

const title = (n) =>
  `Reconcile the 2025 invoices of customer ${104_729 * (n + 1)} with the ledger in billing/export-v2.ts`;

test('the narration of a night with 100,000 items and 200 attempts', { timeout: 1_200_000 }, async () => {
  const items = beads(Array.from({ length: 100_000 }, (_, n) => ({ title: title(n), priority: n % 5 })));
  const jobs = { export: { schedule: '* * * * *', run: 'false' } };
  const session = liveWorkspace({ voice: 'flite', jobs, watch: { reports: ['gone'] } }, { 'export.jsonl': items });
  await session.json('import', 'export.jsonl');
  for (let n = 0; n < 200; n += 1) {
    const checks = [[`test -f note-${n}`], ['false'], []][n % 3];
    commission(session, `echo ${n} > note-${n}`, { title: title(n), checks });
    addChange(session.store, title(n), 'So that the books agree', { kind: 'stated', check: null });
  }
  const { report } = JSON.parse((await session.run('--json', 'night')).stdout);
  const writing = lastEvent(session.store, 'report.staged').at - lastEvent(session.store, 'backlog.counted').at;
  const estimate = secondsToSay(getReport(session.store, report.id).script);
  console.log(
    `${report.seconds.toFixed(0)} s of audio (estimated ${estimate.toFixed(0)}), written in ${(writing / 1000).toFixed(1)} s`,
  );
  expect(getReport(session.store, report.id).markdown).toContain('67 of 200 commissions passed');
  expect(report.seconds).toBeLessThan(360);
});
