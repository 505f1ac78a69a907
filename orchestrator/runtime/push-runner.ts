import type { Config } from '../../core/config/schema.js';
import { allEvents, lastEventId } from '../../store/events.js';
import type { LeasedStore } from '../../store/store.js';
import { orderAllowedPushes } from '../forge/publish/allowed-pushes.js';
import { observeDestinations } from '../forge/publish/destination.js';
import { duePushes } from '../forge/publish/settle-push.js';
import { BackgroundTask } from './background-task.js';

/** A pass's part in publishing. It comes before the cards are made, so that work that a clause publishes gets none. */
export class PushRunner {
  private readonly task: BackgroundTask;
  private last: { event: number; config: Config } | null = null;

  constructor(
    private readonly store: LeasedStore,
    wake: () => void,
  ) {
    this.task = new BackgroundTask(wake);
  }

  get busy(): boolean {
    return this.task.busy;
  }

  async run(config: Config): Promise<void> {
    const { store, last } = this;
    const event = lastEventId(store);
    if (config !== last?.config || allEvents(store, 'attempt.judged', last.event).length > 0)
      await observeDestinations(store, config);
    if (config !== last?.config || event !== last.event) orderAllowedPushes(store, config);
    this.last = { event, config };
    if (duePushes(store).length === 0) return;
    this.task.start(async (signal) => {
      const { carryOutPushes } = await import('../forge/publish/carry-out-pushes.js');
      await carryOutPushes({ store, workspace: store.workspace, config }, signal);
    });
  }

  close(): Promise<void> {
    return this.task.close();
  }
}
