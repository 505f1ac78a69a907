import type { WorkerAccount } from '../../core/records/account.js';
import type { CommissionOrder } from '../../core/records/order.js';
import { trailersFor } from '../../core/records/trailers.js';
import { clip, printable, splitLines } from '../../core/text/text.js';

const CLOSING_WORD = /\b(?:close[sd]?|fix(?:e[sd])?|resolve[sd]?|complete[sd]|finishe[sd]):?\s+(?=(\S+))/gi;
const REFERENCE = /^([\w.-]+\/[\w.-]+)?#\d|^(item|gh)-\d|^https?:\/\//i;
const STEWARD_TRAILER = /^\s*(steward-id|commission|item|closes|replayed):/i;

/**
 * Uses the worker's message, or else the title. When the author merges the change, `Closes` signals that its item is
 * finished.
 */
export function commitMessageFor(order: CommissionOrder, { outcome, commitMessage }: WorkerAccount): string {
  const { title, terms, assignment } = order;
  const closes = terms.kind === 'change' && (outcome === null || outcome === 'done');
  // A step's material also names the item that it is a step of.
  const itemRefs = assignment?.material.map(({ source }) => source.toLowerCase()) ?? [];
  const isReference = (word: string): boolean =>
    REFERENCE.test(word) || itemRefs.includes(word.toLowerCase().replace(/\W+$/, ''));
  // A forge closes any issue that a message says it fixes. A worker may not decide that, so "Fixes" becomes "Refs".
  const message = splitLines(printable(commitMessage))
    .filter((line) => !STEWARD_TRAILER.test(line))
    .join('\n')
    .replace(CLOSING_WORD, (word, next: string) => (isReference(next) ? 'Refs ' : word))
    .trim();
  return `${message || clip(title, 200)}\n\n${trailersFor(order, closes)}`;
}
