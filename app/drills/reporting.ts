import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { WAV_PLACEHOLDER } from '../../core/config/voice.js';
import { iso } from '../../core/time/calendar.js';
import { DAY, HOUR } from '../../core/time/duration.js';
import { recordAnswer } from '../../decisions/answer.js';
import { ask } from '../../decisions/ask.js';
import { problemsIn } from '../../orchestrator/runtime/problems.js';
import { moveItem } from '../../registry/items.js';
import { openCards } from '../../store/cards.js';
import { listItems } from '../../store/items.js';
import { countUnread } from '../../store/reports.js';
import type { Drill } from './drill-workspace.js';
import { type DrillWorkspace, expectThat } from './drill-workspace.js';

export const reportWithoutNarration: Drill = {
  config: ({ url }) => ({
    voice: { engine: 'command', run: ['false', WAV_PLACEHOLDER] },
    notify: [{ type: 'webhook', url: `${url}/notices` }],
  }),
  async run(scratch) {
    const { report } = await scratch.runNight();
    expectThat(
      report !== null && countUnread(scratch.store) === 1,
      'a report that could not be narrated was not listed',
    );
    expectThat(
      scratch.provider.notices.some((body) => body.includes('not been narrated')),
      'it was not announced as having no narration',
    );
    scratch.advanceClock(HOUR);
    await scratch.runSweep();
    return 'with the voice broken, the report was listed, announced as having no narration, and a finding';
  },
};

/** Writes a hundred items. `skipped` of them are dated in the future, so the silence detector must skip them. */
function writeBacklog({ opened, store }: DrillWorkspace, skipped: number): void {
  const row = (n: number): string => {
    const created_at = iso(store.clock.now() + (n < skipped ? 1000 * DAY : 0));
    return JSON.stringify({ id: `${skipped}-${n}`, title: `Task ${skipped}-${n}`, status: 'open', created_at });
  };
  writeFileSync(join(opened.workspace.root, 'beads.jsonl'), Array.from({ length: 100 }, (_, n) => row(n)).join('\n'));
}

export const blindDetector: Drill = {
  config: () => ({ sources: [{ path: 'beads.jsonl' }] }),
  async run(scratch) {
    const { store, config } = scratch.opened;
    writeBacklog(scratch, 2);
    await scratch.runSweep();
    expectThat(problemsIn(store, config).length === 0, 'a healthy detector was reported as broken');
    for (const item of listItems(store, 'open')) moveItem(store, item, 'dropped', 'author');
    writeBacklog(scratch, 78);
    await scratch.runSweep();
    expectThat(problemsIn(store, config).length > 0, 'a detector skipped most of its work, and health stayed good');
    return 'a detector that went from skipping 2 items to 78 was a finding, and health said so';
  },
};

export const repeatedQuestion: Drill = {
  async run(scratch) {
    const { store } = scratch;
    const askQuestion = (question: string): ReturnType<typeof ask> =>
      ask(store, {
        question,
        about: null,
        topic: null,
        origin: 'cli',
        why: '',
        options: [],
        rows: [],
        blocks: [],
        reopens: null,
      });
    const first = askQuestion('Do prices include tax?');
    if ('card' in first) recordAnswer(store, first.card, { choice: 'They do', note: null, except: [], channel: 'cli' });
    scratch.advanceClock(3 * DAY);
    const again = askQuestion('do prices include tax');
    expectThat('ruling' in again && openCards(store).length === 0, 'a question that had been answered was asked again');
    return 'a question answered three days before got the ruling, and no card';
  },
};
