import type { Config } from '../../core/config/schema.js';
import { messageOf } from '../../core/errors.js';
import type { Progress } from '../../core/progress.js';
import { queueNotice } from '../../reports/delivery/outbox.js';
import { lastEvent, lastEventId } from '../../store/events.js';
import type { LeasedStore, Store } from '../../store/store.js';
import { setTrouble } from '../../store/troubles.js';
import { sayTrouble } from './problems.js';

const TASKS = { night: 'The night could not be run', publishing: 'Reports could not be published' };

type Task = keyof typeof TASKS;

/** Problems of a running `up` that no night step reports. They last until they are fixed, or the process ends. */
export class DaemonHealth {
  private needsRestart = false;
  private readonly failures = new Map<Task, { cause: string; atEvent: number }>();

  get isGood(): boolean {
    return !this.needsRestart && this.failures.size === 0;
  }

  hasFailed(task: Task): boolean {
    return this.failures.has(task);
  }

  noteFailure(task: Task, error: unknown, store: Store): void {
    this.failures.set(task, { cause: `${TASKS[task]}: ${messageOf(error)}`, atEvent: lastEventId(store) });
  }

  clearFailure(task: Task): void {
    this.failures.delete(task);
  }

  /** Notes whether another version has replaced this one on disk. Only the author can then start the new version. */
  noteUpdate(isUpdated: boolean): void {
    this.needsRestart = isUpdated;
  }

  /** Records the problems, and notifies the author once of each. It also clears the problems of an earlier holder. */
  record(store: LeasedStore, { notify }: Pick<Config, 'notify'>, progress: Progress): void {
    // A night that has begun since does both tasks, and reports its own failures.
    for (const [task, { atEvent }] of this.failures) {
      if ((lastEvent(store, 'night.started')?.id ?? 0) > atEvent) this.clearFailure(task);
    }
    const causes = [
      ['updated', this.needsRestart ? 'Its files were replaced by those of another version.' : null],
      // The stored name for a failure of the night scheduler.
      ['rota', (this.failures.get('night') ?? this.failures.get('publishing'))?.cause ?? null],
    ] as const;
    for (const [kind, cause] of causes) {
      const isNews = setTrouble(store, kind, cause);
      if (!isNews || cause === null) continue;
      const body = sayTrouble(kind, cause);
      queueNotice(store, notify, { subject: kind, title: 'Steward needs a look', body });
      progress.done(body);
    }
  }
}
