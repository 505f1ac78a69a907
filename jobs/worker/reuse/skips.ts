/**
 * A test may skip itself because a copied set-up does not work, and the check still passes. So a skip on a copy is
 * believed only if the base skipped that test with a set-up of its own.
 */

import { z } from 'zod';
import type { CommissionOrder } from '../../../core/records/order.js';
import type { CheckReceipt } from '../../../core/records/receipt.js';
import { casesOf } from '../../../core/records/test-results.js';
import { NightCache } from './cache.js';
import { type AttemptPlace, keyOf } from './keys.js';

const Skipped = z.array(z.string());

export class KnownSkips {
  private readonly cache: NightCache;

  constructor(
    private readonly order: CommissionOrder,
    { folders, shell }: AttemptPlace,
  ) {
    this.cache = new NightCache(folders, 'skips', shell.clock);
  }

  /** Call it after each run on the base that was not itself reused. */
  async learnFrom(run: CheckReceipt): Promise<void> {
    const key = this.keyFor(run);
    const skipped = skippedIn(run);
    if (key && run.setupReusedFrom === undefined && skipped.length > 0) await this.cache.save(key, async () => skipped);
  }

  /** Whether a copied set-up may be why `run` skipped a test. */
  doubts(run: CheckReceipt): boolean {
    const skipped = skippedIn(run);
    if (run.setupReusedFrom === undefined || skipped.length === 0) return false;
    const key = this.keyFor(run);
    const known = new Set(key ? this.cache.find(key, Skipped)?.value : []);
    return skipped.some((title) => !known.has(title));
  }

  /** Null without git, where no set-up is copied. */
  private keyFor({ run }: CheckReceipt): string | null {
    const { base, setup, link, terms } = this.order;
    return base.kind === 'git' ? keyOf(base.authorsCommit ?? base.commit, setup, link, terms.effects, run) : null;
  }
}

function skippedIn(run: CheckReceipt): string[] {
  return casesOf(run)?.flatMap(({ title, result }) => (result === 'skip' ? title : [])) ?? [];
}
