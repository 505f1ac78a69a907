import { SECOND, sayDuration } from '../core/duration.js';
import { StewardError } from '../core/errors.js';
import type { Progress } from '../core/progress.js';
import { clip } from '../core/text.js';
import { count } from '../core/words.js';
import { PRESUMED_DEAD_AFTER } from '../jobs/queue/protocol.js';
import { attemptsIn, countInFlight } from '../store/attempts.js';
import { countCommissions } from '../store/commissions.js';
import type { Store } from '../store/store.js';
import type { Judged } from './judge.js';
import type { Pass } from './pass.js';

/** Orders that wait this long, with nothing running, are not going to be taken. The morning must still come. */
const GIVE_UP_AFTER = PRESUMED_DEAD_AFTER / 2;

/** Makes passes until no work is left, or `signal` aborts. */
export async function workUntilDone(store: Store, pass: Pass, progress: Progress, signal: AbortSignal): Promise<void> {
  let lastBusy = store.clock.uptime();
  while (!signal.aborted) {
    for (const judged of await pass.run()) progress.done(sayJudged(judged));
    const { queued } = countCommissions(store);
    if (queued + countInFlight(store) === 0) return;

    const running = attemptsIn(store, 'started');
    if (running.length > 0 || attemptsIn(store, 'queued').length === 0) lastBusy = store.clock.uptime();
    else if (store.clock.uptime() - lastBusy >= GIVE_UP_AFTER) {
      const cause = pass.trouble ?? 'the cause is unknown';
      throw new StewardError('unavailable', `no worker took an order for ${sayDuration(GIVE_UP_AFTER)}: ${cause}`);
    }
    const titles = running.map(({ order }) => clip(order.title, 40)).join('; ');
    progress.doing(
      `Working${queued > 0 ? `, with ${count(queued, 'commission')} to come` : ''}${titles && `: ${titles}`}`,
    );
    await pass.bell.wait(SECOND);
  }
}

function sayJudged({ attempt, verdict }: Judged): string {
  const [reason] = verdict.reasons;
  return `${verdict.result.padEnd(10)} ${clip(attempt.order.title, 60)}${reason ? `: ${reason.message}` : ''}`;
}
