import { join } from 'node:path';
import { setTimeout as delay } from 'node:timers/promises';
import type { Redis } from 'ioredis';
import { messageOf, StewardError } from '../../core/errors.js';
import { findRepository, git, rootCommits } from '../../core/git/git.js';
import { thisProcess } from '../../core/process/identity.js';
import type { Progress } from '../../core/progress.js';
import { clearDeadScratch } from '../../core/scratch.js';
import { clip } from '../../core/text/text.js';
import { listOf } from '../../core/text/words.js';
import type { Clock } from '../../core/time/clock.js';
import type { Workspace } from '../../core/workspace.js';
import { readAnnouncements } from '../queue/announcement.js';
import { connect, whenReady } from '../queue/connection.js';
import { OFFER_INTERVAL } from '../queue/protocol.js';
import { RedisQueue } from '../queue/redis.js';
import type { Gate } from './attempt-context.js';
import { type Execute, orderExecutor } from './execute.js';
import type { WorkerFolders } from './folders.js';
import { Spool } from './spool.js';
import { Worker } from './worker.js';

export interface RemoteWorkerOptions {
  url: string;
  concurrency: number;
  /** A workspace's folder name or id. Needed when the clone matches more than one workspace. */
  workspace: string | undefined;
  gate: Gate;
}

/** `steward worker`: takes commissions from Redis, with nothing but a clone. It opens no store and reads no steward.yaml. */
export class RemoteWorker {
  static async connect(
    clone: Workspace,
    options: RemoteWorkerOptions,
    clock: Clock,
    progress: Progress,
  ): Promise<RemoteWorker> {
    if (!(await findRepository(clone.root))) {
      throw new StewardError(
        'usage',
        `${clone.root} is not a git repository. Run "steward worker" in a clone of the workspace.`,
      );
    }
    const home = join(await git(clone.root, ['rev-parse', '--absolute-git-dir']), 'steward-worker');
    const folders: WorkerFolders = { source: clone.root, state: clone.state, home, scratchList: join(home, 'scratch') };
    const shallow = (await git(clone.root, ['rev-parse', '--is-shallow-repository'])) === 'true';
    const roots = shallow ? [] : await rootCommits(clone.root);
    const redis = await whenReady(connect(options.url, 'fail-fast')).catch((error) => {
      throw new StewardError('unavailable', `Redis cannot be used: ${messageOf(error)}.`);
    });
    return new RemoteWorker(options, folders, roots, redis, clock, progress);
  }

  private lastStatus = '';

  private constructor(
    private readonly options: RemoteWorkerOptions,
    private readonly folders: WorkerFolders,
    /** The clone's root commits. Empty for a shallow clone. */
    private readonly roots: string[],
    private readonly redis: Redis,
    private readonly clock: Clock,
    private readonly progress: Progress,
  ) {}

  async run(signal: AbortSignal): Promise<void> {
    await clearDeadScratch(this.folders.scratchList);
    try {
      while (!signal.aborted) {
        const id = await this.findWorkspace();
        const queue = id ? await RedisQueue.open(this.options.url, id).catch(() => null) : null;
        if (id && queue) await this.serve(id, queue, signal);
        else await pause(signal);
      }
    } finally {
      this.redis.disconnect();
    }
  }

  /** Works for one workspace until another replaces it, as happens after a restore. */
  private async serve(id: string, queue: RedisQueue, signal: AbortSignal): Promise<void> {
    const { folders, clock, options } = this;
    const worker = new Worker(
      queue,
      new Spool(folders.home),
      this.withProgress(orderExecutor(folders, clock, options.gate)),
      clock,
    );
    worker.take('shared', options.concurrency);
    while (!signal.aborted) {
      const reply = await queue.ask(
        { type: 'offer', process: thisProcess(), room: options.concurrency },
        OFFER_INTERVAL,
      );
      if (reply) {
        this.showStatus(`Taking orders for workspace ${id}.`);
        await worker.deliverSpooled();
        await pause(signal);
      } else if (worker.idle) {
        const currentId = await this.findWorkspace();
        if (currentId !== null && currentId !== id) break;
      }
    }
    await worker.stop();
    await queue.close();
  }

  private async findWorkspace(): Promise<string | null> {
    const { workspace: wanted } = this.options;
    const announcements = await readAnnouncements(this.redis).catch(() => null);
    const matching = [...(announcements ?? [])].filter(([id, { name, roots }]) => {
      if (wanted !== undefined) return wanted === id || wanted === name;
      return roots.length === 0 || this.roots.length === 0 || roots.some((root) => this.roots.includes(root));
    });
    if (matching.length === 1) return matching[0]?.[0] ?? null;
    const names = matching.map(([id, { name }]) => `${id} (${name})`);
    if (!announcements) this.showStatus('Waiting for Redis to come back.');
    else if (matching.length > 1)
      this.showStatus(`Several workspaces fit this clone: ${listOf(names)}. Choose one with --workspace.`);
    else
      this.showStatus(`Waiting for a Steward ${wanted ? `named ${wanted}` : 'of this repository'} to use this Redis.`);
    return null;
  }

  private withProgress(execute: Execute): Execute {
    return async (order, ...rest) => {
      this.progress.done(`Began ${order.attempt}: ${clip(order.title, 60)}`);
      const result = await execute(order, ...rest);
      this.progress.done(`Ended ${order.attempt}: ${result.outcome.fault ?? result.outcome.status}`);
      return result;
    };
  }

  private showStatus(status: string): void {
    if (status !== this.lastStatus) this.progress.done(status);
    this.lastStatus = status;
  }
}

async function pause(signal: AbortSignal): Promise<void> {
  await delay(OFFER_INTERVAL, null, { signal }).catch(() => {});
}
