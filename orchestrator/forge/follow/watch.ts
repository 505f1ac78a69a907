import { NO_PROGRESS } from '../../../core/progress.js';
import { MINUTE } from '../../../core/time/duration.js';
import { followedPullRequests } from '../../../store/pull-request-readings.js';
import { BackgroundTask } from '../../runtime/background-task.js';
import type { OpenWorkspace } from '../../runtime/context.js';
import { readPullRequests } from './follow.js';

const READ_EVERY = 10 * MINUTE;

/** Reads the open pull requests beside the passes of `up`, so that a slow forge delays no job. */
export class PullRequestWatch {
  private readonly task: BackgroundTask;
  private nextAt = 0;

  constructor(wake: () => void) {
    this.task = new BackgroundTask(wake);
  }

  start(opened: OpenWorkspace): void {
    const { store } = opened;
    const now = store.clock.real();
    // The second test is for a clock that was set back.
    if (now < this.nextAt && this.nextAt - now <= READ_EVERY) return;
    const open = followedPullRequests(store);
    if (open.length > 0) this.task.start((signal) => readPullRequests(opened, open, NO_PROGRESS, signal));
    this.nextAt = now + READ_EVERY;
  }

  close(): Promise<void> {
    return this.task.close();
  }
}
