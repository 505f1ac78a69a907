import { type CommissionAttempt, candidateOf } from '../core/records/attempt.js';
import { readTrailers, stewardIdOf } from '../core/records/trailers.js';
import { clip, oneLine, splitLines } from '../core/text/text.js';
import { SECOND } from '../core/time/duration.js';
import { attemptsOf } from '../store/attempts.js';
import type { Commit } from '../store/commits.js';
import type { Store } from '../store/store.js';

/**
 * Whether one of this store's ids, such as item-1, can be what a commit means by it. If another store's Steward wrote
 * the commit, its ids are that store's.
 */
export function idsMeantBy(store: Store, commit: Commit): (item: string) => boolean {
  const { stewardIds, commissions } = readTrailers(commit.message);
  const isOurs = (attempt: CommissionAttempt): boolean =>
    candidateOf(attempt)?.commit === commit.hash ||
    stewardIds.includes(stewardIdOf(attempt.order)) ||
    (stewardIds.length < commissions.length && matchesWithoutId(attempt, commit));
  const ours = commissions.flatMap((id) => attemptsOf(store, id).find(isOurs) ?? []);
  const isAllOurs = ours.length >= Math.max(commissions.length, stewardIds.length);
  return (item) => isAllOurs || ours.some(({ order }) => order.item === item);
}

/** Merge commits have no Steward-Id, and nor have those of the first release. Both have the commission's title. */
function matchesWithoutId({ order }: CommissionAttempt, { at, message }: Commit): boolean {
  const [title = ''] = splitLines(clip(order.title, 200));
  const hasTitle = splitLines(message).some((line) => plainSubject(line) === plainSubject(title));
  const namedItems = [...message.matchAll(/^[ \t]*(?:Closes|Item): (item-\d+)/gm)].map(([, item]) => item);
  const isSameItem = namedItems.length === 0 || namedItems.includes(order.item);
  return at + SECOND > order.at && isSameItem && hasTitle;
}

/** A forge lists the subjects that it squashes, and adds the pull request's number. */
function plainSubject(line: string): string {
  return oneLine(line).replace(/^(\* |Merge commission-\d+: )|( \(#\d+\))+$/g, '');
}
