import type { WorkerAccount } from '../../core/records/account.js';
import type { CommissionOrder } from '../../core/records/order.js';
import { clip, printable, splitLines } from '../../core/text/text.js';

const CLOSING_WORD = /\b(?:close[sd]?|fix(?:e[sd])?|resolve[sd]?|complete[sd]|finishe[sd]):?\s+(?=(\S+))/gi;
const REFERENCE = /^([\w.-]+\/[\w.-]+)?#\d|^(item|gh)-\d|^https?:\/\//i;
const OWN_TRAILER = /^(commission|item|closes):/i;

/** The worker's message, or else the title. Once the author merges a change, `Closes` is the signal that its item is finished. */
export function commitMessageFor(order: CommissionOrder, { outcome, commitMessage }: WorkerAccount): string {
  const { title, commission, item, terms, assignment } = order;
  const closes = terms.kind === 'change' && (outcome === null || outcome === 'done');
  const itemRef = assignment?.material[0]?.source.toLowerCase();
  // A forge closes whatever a message says that it fixes, and that is not for a worker to decide.
  const words = splitLines(printable(commitMessage))
    .filter((line) => !OWN_TRAILER.test(line))
    .join('\n')
    .replace(CLOSING_WORD, (word, next: string) =>
      REFERENCE.test(next) || next.toLowerCase().replace(/\W+$/, '') === itemRef ? 'Refs ' : word,
    )
    .trim();
  return `${words || clip(title, 200)}\n\nCommission: ${commission}\n${closes ? 'Closes' : 'Item'}: ${item}\n`;
}
