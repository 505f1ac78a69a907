import { NO_PROGRESS } from '../../core/progress.js';
import { MINUTE } from '../../core/time/duration.js';
import { lastEvent } from '../../store/events.js';
import { readyCommissions } from '../dispatch/commissions.js';
import type { Scope } from '../dispatch/scope.js';
import { BackgroundTask } from '../runtime/background-task.js';
import type { OpenWorkspace } from '../runtime/context.js';
import { fetchBase, hasRemote } from './fetch-base.js';

const FRESH_FOR = 15 * MINUTE;

/** Fetches before work that does not wait for a night. It runs beside the passes, so a slow remote delays no job. */
export class FetchBeforeWork {
  private readonly task: BackgroundTask;
  /** Covers a try that recorded nothing, as where there is no remote. */
  private triedAt = 0;

  constructor(wake: () => void) {
    this.task = new BackgroundTask(wake);
  }

  /** No commission should start meanwhile. */
  get busy(): boolean {
    return this.task.busy;
  }

  /** A fetch is due if the last one is old, or was made before some of the work was ordered. */
  async startIfDue(opened: OpenWorkspace, scope: Scope): Promise<void> {
    const { store, workspace, config } = opened;
    if (!config.fetch || this.busy || scope === 'none' || scope === 'submitted') return;
    const now = store.clock.now();
    const last = Math.max(this.triedAt, lastEvent(store, 'base.fetched')?.at ?? 0);
    const isDue = readyCommissions(store, config, 'urgent').some(
      ({ createdAt }) => now - last >= FRESH_FOR || (last < createdAt && createdAt <= now),
    );
    if (!isDue) return;
    this.triedAt = now;
    if (!(await hasRemote(workspace.root))) return;
    this.task.start(async (signal) => {
      await fetchBase(opened, NO_PROGRESS, signal);
    });
  }

  close(): Promise<void> {
    return this.task.close();
  }
}
