import { spawn } from 'node:child_process';
import { setTimeout as delay } from 'node:timers/promises';
import { expect, inject, onTestFinished, test } from 'vitest';
import { mergeCommission } from '../../app/usecases/merge.js';
import { runNightNow } from '../../app/usecases/night.js';
import { NO_PROGRESS } from '../../core/progress.js';
import { addItem, moveItem } from '../../registry/items.js';
import { git, read, write } from '../support/files.js';
import { editReply, finishReply } from '../support/proof.js';
import { loopbackProvider } from '../support/provider.js';
import { PROJECT } from '../support/seats.js';
import { brief, events, outcomeOf } from '../support/session.js';
import { liveWorkspace, settings } from '../support/unattended.js';

const NIGHTS = inject('nights');
/** `up` frees its memory once it has been quiet for 10 to 20 seconds. */
const REST = 25_000;

const residentMegabytes = ({ pid }) => /^VmRSS:\s+(\d+)/m.exec(read(`/proc/${pid}/status`))[1] / 1024;

test(`an idle up, after ${NIGHTS} nights`, async () => {
  const model = await loopbackProvider();
  const keys = { seats: { main: model.seat({ tokens: 1e9 }) }, checks: { test: 'sh check.sh' } };
  const live = liveWorkspace(keys, { ...PROJECT, 'TODO.md': '- [ ] One\n' });
  const { child, url, token } = await live.up();
  const bare = spawn(process.execPath, ['-e', 'setInterval(() => {}, 2000)']);
  onTestFinished(() => bare.kill());
  await delay(REST);
  const atStart = residentMegabytes(child);

  const { signal } = new AbortController();
  for (let night = 1; night <= NIGHTS; night += 1) {
    const item = addItem(live.store, `Task ${night}`);
    const hasChange = night % 10 === 0;
    if (hasChange) model.script.push(editReply({ answer: '42\n' }), finishReply());
    const id = hasChange && brief(live, `Fix the answer, ${night}`, { kind: 'change', checks: ['test'] });
    // Speaking takes longer than all the rest. Once is enough to load what it needs.
    if (night === NIGHTS) write(live.root, settings({ ...keys, voice: { engine: 'flite' } }));
    const { problems } = await runNightNow(live, null, NO_PROGRESS, signal);
    expect(problems).toEqual([]);
    if (id) expect(outcomeOf(live, id).state).toBe('passed');
    const page = await fetch(url, { headers: { Authorization: `Bearer ${token}` } });
    expect(page.status, await page.text()).toBe(200);
    // The author keeps up. Otherwise each night would take longer than the last, to look at all that is waiting.
    moveItem(live.store, item, 'done', 'author');
    if (id) {
      await mergeCommission(live, id, false, NO_PROGRESS, signal);
      write(live.root, PROJECT);
      git(live.root, 'commit', '-m', 'Break the answer again', 'answer');
    }
  }
  await delay(REST);
  const atEnd = residentMegabytes(child);

  const node = residentMegabytes(bare);
  console.log(
    `Resident: ${atStart.toFixed(0)} MB at the start, and ${atEnd.toFixed(0)} MB after ${NIGHTS} nights, ${(atEnd / node).toFixed(1)} times an idle Node (${node.toFixed(0)} MB)`,
  );
  expect(events(live, 'lease.taken')).toHaveLength(1);
  expect(events(live, 'night.finished')).toHaveLength(NIGHTS);
  expect(events(live, 'report.voiced')).not.toHaveLength(0);
  expect(atEnd).toBeLessThanOrEqual(110);
});
