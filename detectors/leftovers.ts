import type { Observation } from '../core/records/finding.js';
import { shellLine } from '../core/text/text.js';
import { countInWords } from '../core/text/words.js';
import { DAY, HOUR, sayDuration } from '../core/time/duration.js';
import { branchKey, observeRisk } from './at-risk.js';
import type { Detector } from './detector.js';

const IDLE_AFTER = 6 * HOUR;
const ORPHANED_AFTER = DAY;
const OLD_AFTER = 14 * DAY;

/** Finds forgotten processes, checkouts, branches and stashes. Steward must not end or remove them, so it only asks the author. */
export const leftovers: Detector = {
  name: 'leftovers',
  planted: {
    view: {
      leftovers: async () => ({
        processes: [{ pid: 0, name: 'planted', kind: 'orphan', startedAt: 0 }],
        checkouts: [],
        agentsActiveAt: null,
      }),
    },
    finds: 'orphan',
  },
  async detect(view) {
    const { processes, checkouts, agentsActiveAt, ownWork } = await view.leftovers();
    const observations: Observation[] = [];
    let skipped = 0;
    for (const { pid, name, kind, startedAt } of processes) {
      const about = { key: `process/${pid}/${name}`, about: `${name} (process ${pid})`, since: null };
      const idleFor = view.now - Math.max(startedAt, agentsActiveAt ?? view.now);
      if (kind === 'agent' && agentsActiveAt === null) skipped += 1;
      else if (kind === 'agent' && idleFor >= IDLE_AFTER) {
        observations.push({
          ...about,
          class: 'idle-agent',
          because: `it is open in the workspace, and no transcript has moved for ${sayDuration(idleFor)}. To end it: kill ${pid}`,
        });
      } else if (kind === 'orphan' && view.now - startedAt >= ORPHANED_AFTER) {
        observations.push({
          ...about,
          class: 'orphan',
          because: `it has run in the workspace for ${sayDuration(view.now - startedAt)}, and whatever started it has gone. To end it: kill ${pid}`,
        });
      }
    }

    for (const { path, kind, usedAt, unsaved } of checkouts) {
      const about = { key: `checkout/${path}`, about: path, since: usedAt };
      if (kind === 'kept')
        observations.push({
          ...about,
          class: 'unsaved-work',
          because: 'it holds work that could not be saved to a branch. Take what you need, and delete the folder',
        });
      else if (usedAt === null || unsaved === null) skipped += 1;
      else if (view.now - usedAt >= OLD_AFTER) {
        const advice =
          unsaved > 0
            ? `, and has uncommitted work in ${countInWords(unsaved, 'file')}`
            : `. To remove it: ${shellLine(['git', 'worktree', 'remove', path])}`;
        observations.push({
          ...about,
          class: 'old-checkout',
          because: `this worktree has had no commit or checkout for over two weeks${advice}`,
        });
      }
    }
    const { atRisk = [], examined = 0, skipped: unexamined = [] } = ownWork ?? {};
    return {
      observations: [...observations, ...atRisk.map((risk) => observeRisk(risk, view))],
      examined: processes.length + checkouts.length - skipped + examined,
      skipped: skipped + unexamined.length,
      skippedPrefixes: unexamined.map(branchKey),
    };
  },
};
