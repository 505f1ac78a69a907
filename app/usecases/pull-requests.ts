import { saySkipped } from '../../core/records/feedback.js';
import { asSentence } from '../../core/text/words.js';
import { HOUR, sayDuration } from '../../core/time/duration.js';
import { sayWaiting, type Wait, waitingPullRequests } from '../../decisions/pull-requests/waiting.js';
import type { Store } from '../../store/store.js';

export interface PullRequestStatus {
  commission: string;
  url: string;
  /** Null if the last try to read it failed. */
  waitsOn: Wait['on'] | null;
  since: number;
  readAt: number | null;
  /** One line for the author. */
  text: string;
}

/** The open pull requests as they were last read. It calls no forge. */
export function pullRequestStatuses(store: Store): PullRequestStatus[] {
  const now = store.clock.now();
  return waitingPullRequests(store).map((waiting) => {
    const { commission, url, fault, reading, readAt, waitingSince: since } = waiting.pullRequest;
    const age = readAt !== null && now - readAt >= HOUR ? `last read ${sayDuration(now - readAt)} ago` : '';
    const notes = [reading && saySkipped(reading.skipped), age].filter(Boolean);
    const state = fault ? 'could not be read' : sayWaiting(waiting, now);
    const text = `${commission} ${state}${notes.length > 0 ? ` (${notes.join('; ')})` : ''}${fault ? `. ${asSentence(fault)}` : ''}`;
    return { commission, url, waitsOn: fault ? null : waiting.wait.on, since, readAt, text };
  });
}
