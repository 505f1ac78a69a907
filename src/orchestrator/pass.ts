import { Bell } from '../core/bell.js';
import type { Config } from '../core/config/schema.js';
import { SECOND } from '../core/duration.js';
import { messageOf } from '../core/errors.js';
import type { Workspace } from '../core/workspace.js';
import { enactRulings } from '../decisions/enact.js';
import type { HolderEnd } from '../jobs/queue/queue.js';
import { attemptsIn } from '../store/attempts.js';
import { dispatch } from './dispatch.js';
import { type Judged, judgeFinished } from './judge.js';
import type { Tenure } from './lease.js';
import { Heartbeats, reapDeadWorkers } from './recovery.js';
import { answerRequest } from './requests.js';

/** How soon an order that nobody has claimed is sent again. The queue may have lost it, and will not say so. */
const RESEND_AFTER = 2 * SECOND;

/** The holder's round of duties. Every step can be repeated, so a crash between any two loses nothing. */
export class Pass {
  /** Rung when a worker has said something that the next pass should act on. */
  readonly bell = new Bell();
  /** Why the queue last failed to take an order, or the store a request. Null once it has worked again. */
  trouble: string | null = null;
  private readonly heartbeats: Heartbeats;
  private sentAt = new Map<string, number>();

  constructor(
    private readonly tenure: Tenure,
    private readonly workspace: Workspace,
    private readonly config: Pick<Config, 'concurrency' | 'checkout'>,
    private readonly queue: HolderEnd,
  ) {
    this.heartbeats = new Heartbeats(tenure.store.clock);
    queue.serve((request) => {
      try {
        const reply = answerRequest(tenure.store, workspace, request);
        if (reply === 'accepted') this.heartbeats.note(request.attempt);
        return reply;
      } catch (error) {
        this.trouble = messageOf(error);
        throw error;
      } finally {
        if (request.type !== 'heartbeat') this.bell.ring();
      }
    });
  }

  async run(): Promise<Judged[]> {
    // An empty write still meets the fence, so a holder that has lost the lease learns it even when idle.
    this.tenure.store.write(() => {});
    reapDeadWorkers(this.tenure.store, this.heartbeats);
    const judged = await judgeFinished(this.tenure.store, this.workspace);
    enactRulings(this.tenure.store);
    await dispatch(this.tenure.store, this.tenure.generation, this.workspace.root, this.config);
    await this.send();
    return judged;
  }

  private async send(): Promise<void> {
    const { store } = this.tenure;
    const sentAt = new Map<string, number>();
    for (const { id, order } of attemptsIn(store, 'queued')) {
      const last = this.sentAt.get(id) ?? Number.NEGATIVE_INFINITY;
      const due = store.clock.uptime() - last >= RESEND_AFTER;
      sentAt.set(id, due ? store.clock.uptime() : last);
      if (!due) continue;
      this.trouble = await this.queue.send(order).then(
        () => null,
        (error) => `the queue would not take an order (${messageOf(error)})`,
      );
    }
    this.sentAt = sentAt;
  }
}
