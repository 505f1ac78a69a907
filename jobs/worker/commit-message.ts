import type { CommissionOrder } from '../../core/records/order.js';
import { accountIn, type Receipt } from '../../core/records/receipt.js';
import { modelsOf, trailersFor } from '../../core/records/trailers.js';
import { inertWithLinks } from '../../core/text/references.js';
import { subjectFrom, withoutTag } from '../../core/text/subject.js';
import { clip, printable, splitLines } from '../../core/text/text.js';

const CLOSING_WORD = /\b(?:close[sd]?|fix(?:e[sd])?|resolve[sd]?|complete[sd]|finishe[sd]):?\s+(?=(\S+))/gi;
const FORGE_REFERENCE = /^([\w.-]+\/[\w.-]+)?#\d|^gh-\d|^https?:\/\//i;
/** Steward's own trailers, and those that speak for a person. */
const RESERVED_TRAILER =
  /^\s*(steward-id|commission|item|closes|replayed|skip-checks|(assisted|co-authored|signed-off|reviewed|acked|tested|approved)-by)\s*:/i;

/**
 * Uses the worker's message, or else the title. When the author merges the change, `Closes` signals that its item is
 * finished.
 */
export function commitMessageFor(order: CommissionOrder, receipts: readonly Receipt[]): string {
  const { outcome, commitMessage } = accountIn(receipts);
  const closes = order.terms.kind === 'change' && (outcome === null || outcome === 'done');
  const lines = splitLines(printable(commitMessage)).filter((line) => !RESERVED_TRAILER.test(line));
  const [first = '', ...rest] = splitLines(lines.join('\n').trim());
  const subject = withoutTag(first, order.commits?.label);
  const safe = (text: string): string =>
    inertWithLinks(withoutClosing(text, (word) => FORGE_REFERENCE.test(word) || namesItem(order, word)));
  // git takes the whole first paragraph as the subject.
  const paragraphs = [subject ? safe(subject) : subjectFor(order), safe(rest.join('\n')).replace(/^\n+/, '')];
  return [...paragraphs, trailersFor(order, modelsOf(order, receipts), closes)].filter(Boolean).join('\n\n');
}

/** The order's title, as a subject that is safe to push. */
export function subjectFor(order: CommissionOrder): string {
  const title = clip(subjectFrom(order.title, order.commits?.label), 200);
  // Without its colon, a title cannot be read as a trailer.
  const subject = title.replace(RESERVED_TRAILER, '$1') || `Work on ${order.item}`;
  return inertWithLinks(withoutClosing(subject, (word) => namesItem(order, word)));
}

/** A worker may not decide that a commit closes anything, so "Fixes" becomes "Refs". */
function withoutClosing(text: string, isReference: (word: string) => boolean): string {
  return text.replace(CLOSING_WORD, (word, next: string) => (isReference(next) ? 'Refs ' : word));
}

/** A step's material also names the item that it is a step of. */
function namesItem({ assignment }: CommissionOrder, word: string): boolean {
  const name = word.toLowerCase().replace(/\W+$/, '');
  return /^item-\d/.test(name) || (assignment?.material ?? []).some(({ source }) => source.toLowerCase() === name);
}
