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
import { connect, whenReady } from '../queue/connection.js';
import { OFFER_EVERY } from '../queue/protocol.js';
import { RedisQueue } from '../queue/redis.js';
import { readSignposts } from '../queue/signpost.js';
import { commandExecutor, type Execute } from './execute.js';
import type { WorkerFolders } from './folders.js';
import { Spool } from './spool.js';
import { Worker } from './worker.js';

export interface Enlistment {
  url: string;
  concurrency: number;
  /** A workspace's folder name or id, where the clone does not tell which is meant. */
  workspace: string | undefined;
}

/** `steward worker`: takes commissions from Redis, with nothing but a clone. It opens no store and reads no steward.yaml. */
export class RemoteWorker {
  static async connect(clone: Workspace, terms: Enlistment, clock: Clock, progress: Progress): Promise<RemoteWorker> {
    if (!(await findRepository(clone.root))) {
      throw new StewardError(
        'usage',
        `${clone.root} is not a git repository. Run "steward worker" in a clone of the workspace.`,
      );
    }
    const home = join(await git(clone.root, ['rev-parse', '--absolute-git-dir']), 'steward-worker');
    const folders = { source: clone.root, state: clone.state, home, ledger: join(home, 'scratch') };
    const shallow = (await git(clone.root, ['rev-parse', '--is-shallow-repository'])) === 'true';
    const roots = shallow ? [] : await rootCommits(clone.root);
    const redis = await whenReady(connect(terms.url, 'prompt')).catch((error) => {
      throw new StewardError('unavailable', `Redis cannot be used: ${messageOf(error)}.`);
    });
    return new RemoteWorker(terms, folders, roots, redis, clock, progress);
  }

  private said = '';

  private constructor(
    private readonly terms: Enlistment,
    private readonly folders: WorkerFolders,
    /** None where the clone cannot tell. */
    private readonly roots: string[],
    private readonly redis: Redis,
    private readonly clock: Clock,
    private readonly progress: Progress,
  ) {}

  async run(signal: AbortSignal): Promise<void> {
    await clearDeadScratch(this.folders.ledger);
    try {
      while (!signal.aborted) {
        const id = await this.findWorkspace();
        const queue = id && (await RedisQueue.open(this.terms.url, id).catch(() => null));
        if (id && queue) await this.serve(id, queue, signal);
        else await pause(signal);
      }
    } finally {
      this.redis.disconnect();
    }
  }

  /** Works for one workspace, until another has taken its place, as a restored one does. */
  private async serve(id: string, queue: RedisQueue, signal: AbortSignal): Promise<void> {
    const { folders, clock, terms } = this;
    const worker = new Worker(queue, new Spool(folders.home), this.telling(commandExecutor(folders, clock)), clock);
    worker.take('shared', terms.concurrency);
    while (!signal.aborted) {
      if (await queue.ask({ type: 'offer', process: thisProcess(), room: terms.concurrency }, OFFER_EVERY)) {
        this.say(`Taking orders for workspace ${id}.`);
        await worker.handIn();
        await pause(signal);
      } else if (worker.idle && ((await this.findWorkspace()) ?? id) !== id) break;
    }
    await worker.stop();
    await queue.close();
  }

  private async findWorkspace(): Promise<string | null> {
    const { workspace: wanted } = this.terms;
    const signposts = await readSignposts(this.redis).catch(() => null);
    const fit = [...(signposts ?? [])].filter(([id, { name, roots }]) => {
      if (wanted !== undefined) return wanted === id || wanted === name;
      return roots.length === 0 || this.roots.length === 0 || roots.some((root) => this.roots.includes(root));
    });
    if (fit.length === 1) return fit[0]?.[0] ?? null;
    const names = fit.map(([id, { name }]) => `${id} (${name})`);
    if (!signposts) this.say('Waiting for Redis to come back.');
    else if (fit.length > 1)
      this.say(`Several workspaces fit this clone: ${listOf(names)}. Choose one with --workspace.`);
    else this.say(`Waiting for a Steward ${wanted ? `named ${wanted}` : 'of this repository'} to use this Redis.`);
    return null;
  }

  private telling(execute: Execute): Execute {
    return async (order, ...rest) => {
      this.progress.done(`Began ${order.attempt}: ${clip(order.title, 60)}`);
      const result = await execute(order, ...rest);
      this.progress.done(`Ended ${order.attempt}: ${result.outcome.fault ?? result.outcome.status}`);
      return result;
    };
  }

  private say(state: string): void {
    if (state !== this.said) this.progress.done(state);
    this.said = state;
  }
}

async function pause(signal: AbortSignal): Promise<void> {
  await delay(OFFER_EVERY, null, { signal }).catch(() => {});
}
