/** Decides which of a pull request's comments and checks are feedback, and how much of each is kept. */

import type { Feedback, SkippedComments } from '../../../core/records/feedback.js';
import type { ChecksResult } from '../../../core/records/pull-request.js';
import { clip, oneLine, printable, sha256 } from '../../../core/text/text.js';
import { formatNumber } from '../../../core/text/words.js';
import type { ForgeCheck, ForgeComment } from '../forge.js';

const COMMENT_LENGTH = 3000;
const LOG_LENGTH = 4000;

const BOT = /(\[bot\]|[-_]bot|^(gitea|forgejo|github)-actions)$/i;
const ONLY_PRAISE = /^( ?(lgtm|looks good( to me)?|approved?|ship it|thanks|thank you|nice|great|\+1))+$/i;

export function sortComments(comments: readonly ForgeComment[]): { feedback: Feedback[]; skipped: SkippedComments } {
  const skipped = { outsiders: 0, unknown: 0, bots: 0, settled: 0 };
  const feedback: Feedback[] = [];
  // A review with no words only holds its inline comments.
  for (const comment of comments.filter(({ body, review }) => body.trim() !== '' || review === 'changes-requested')) {
    const reason = whySkipped(comment, comments);
    if (reason) skipped[reason] += 1;
    else feedback.push(commentFeedback(comment));
  }
  return { feedback, skipped };
}

function whySkipped(comment: ForgeComment, all: readonly ForgeComment[]): keyof SkippedComments | null {
  const { author, canWrite, review, isResolved, body, at } = comment;
  if (BOT.test(author)) return 'bots';
  if (canWrite !== true) return canWrite === null ? 'unknown' : 'outsiders';
  if (isResolved || review === 'approved') return 'settled';
  if (review !== 'changes-requested') return isOnlyPraise(body) ? 'settled' : null;
  return all.some((later) => later.author === author && later.review === 'approved' && later.at >= at)
    ? 'settled'
    : null;
}

function isOnlyPraise(body: string): boolean {
  const words = body.replace(/[\s.,!👍🎉🚀✅]+/gu, ' ').trim();
  return words === '' || ONLY_PRAISE.test(words);
}

function commentFeedback({ id, author, body, place, review }: ForgeComment): Feedback {
  const where = place ? `, at ${place.path}${place.line === null ? '' : `:${place.line}`}` : '';
  const name = `${author}${where}${review === 'changes-requested' ? ', asking for changes' : ''}:`;
  const whole = visible(body) || '(The review has no words of its own.)';
  const rest = whole.length - COMMENT_LENGTH;
  const text =
    rest > 0 ? `${clip(whole, COMMENT_LENGTH)}\n[${formatNumber(rest)} more characters are left out]` : whole;
  return { kind: 'comment', key: `comment/${id}/${sha256(body).slice(0, 12)}`, name: clip(oneLine(name), 300), text };
}

/** Another run of a check has another address. */
export function checkKey({ name, url }: ForgeCheck, commit: string): string {
  return `check/${commit}/${sha256(JSON.stringify([name, url])).slice(0, 12)}`;
}

/** `log` is null if there is none to give. */
export function checkFeedback(check: ForgeCheck, commit: string, log: string | null): Feedback {
  const whole = visible(log ?? '');
  const cut = whole.length > LOG_LENGTH ? '[Only the end of its log is shown]\n' : '';
  const lines = [
    clip(visible(check.description), 500),
    clip(visible(check.url ?? ''), 300),
    whole ? cut + whole.slice(-LOG_LENGTH).replace(/^\p{Surrogate}/u, '') : '[Steward has no log of it]',
  ];
  const name = `${clip(oneLine(check.name), 200)} failed:`;
  return { kind: 'check', key: checkKey(check, commit), name, text: lines.filter(Boolean).join('\n') };
}

export function resultOfChecks(checks: readonly ForgeCheck[]): ChecksResult | null {
  const worstFirst = ['fail', 'pending', 'pass'] as const;
  return worstFirst.find((wanted) => checks.some(({ result }) => result === wanted)) ?? null;
}

/** A model reads characters that a card would not show, such as Unicode's tags. */
function visible(text: string): string {
  return printable(text)
    .replace(/(?!\u200c|\u200d|\ufe0f)\p{Default_Ignorable_Code_Point}/gu, '')
    .trim();
}
