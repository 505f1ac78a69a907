import type { Session } from '../../app/session.js';
import { messageOf } from '../../core/errors.js';
import type { Progress } from '../../core/progress.js';
import { queueNotice } from '../../reports/delivery/outbox.js';
import { lastEvent, lastEventId } from '../../store/events.js';
import type { Store } from '../../store/store.js';
import { setTrouble } from '../../store/troubles.js';
import { sayTrouble } from './problems.js';

const TASKS = { night: 'The night could not be run', publishing: 'Reports could not be published' };

type Task = keyof typeof TASKS;

/** What is wrong with a running `up` that no night's steps would tell of. It outlasts a shift, and ends with the process. */
export class DaemonHealth {
  /** Another version has replaced this one, and only the author can start it. */
  needsRestart = false;
  private readonly broken = new Map<Task, { cause: string; atEvent: number }>();

  get any(): boolean {
    return this.needsRestart || this.broken.size > 0;
  }

  has(task: Task): boolean {
    return this.broken.has(task);
  }

  broke(task: Task, error: unknown, store: Store): void {
    this.broken.set(task, { cause: `${TASKS[task]}: ${messageOf(error)}`, atEvent: lastEventId(store) });
  }

  mended(task: Task): void {
    this.broken.delete(task);
  }

  /** Puts them on record, and tells the author of each once. A holder that has none thereby clears an earlier one's. */
  tell({ store, config }: Session, progress: Progress): void {
    // A night that has begun since does both tasks, and tells of its own failures.
    for (const [task, { atEvent }] of this.broken) {
      if ((lastEvent(store, 'night.started')?.id ?? 0) > atEvent) this.mended(task);
    }
    const causes = [
      ['updated', this.needsRestart ? 'Its files were replaced by those of another version.' : null],
      ['rota', (this.broken.get('night') ?? this.broken.get('publishing'))?.cause ?? null],
    ] as const;
    for (const [kind, cause] of causes) {
      if (!setTrouble(store, kind, cause) || cause === null) continue;
      const body = sayTrouble(kind, cause);
      queueNotice(store, config.notify, { subject: kind, title: 'Steward needs a look', body });
      progress.done(body);
    }
  }
}
