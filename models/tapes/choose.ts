/** Attempts begin in any order, so a conversation is found by its first request and not by its place on the tape. */

import { firstDifference } from './compare.js';
import type { NumberedExchange } from './file.js';
import type { TapedRequest } from './format.js';
import { NO_HISTORY, withHistory } from './history.js';

/** Two requests that share less of their words than this are for different work, and not one work that is worded anew. */
const MIN_LIKENESS = 0.5;

/**
 * The conversation to answer from, or else the closest one, whose difference is worth telling. Of several that begin
 * alike, each is played once, in order, and then the last again. `markPlayed` is false for one that has been played.
 */
export function chooseConversation(
  conversations: readonly NumberedExchange[][],
  sent: TapedRequest,
  isRefresh: boolean,
  markPlayed: (conversation: string) => boolean,
): NumberedExchange[] | null {
  const candidates = conversations.flatMap((exchanges) => {
    const [first] = exchanges;
    if (!first) return [];
    const request = withHistory(NO_HISTORY, first.request);
    const instructions = sharedWords(request.system, sent.system);
    const task = sharedWords(JSON.stringify(request.turns), JSON.stringify(sent.turns));
    return {
      exchanges,
      id: first.conversation,
      isSame: firstDifference(request, sent, new Map()) === null,
      isAlike: Math.min(instructions, task) >= MIN_LIKENESS,
      likeness: instructions + task,
    };
  });
  const same = candidates.filter(({ isSame }) => isSame);
  if (same.length > 0) return (same.find(({ id }) => markPlayed(id)) ?? same.at(-1))?.exchanges ?? null;
  const closestFirst = candidates.toSorted((a, b) => b.likeness - a.likeness);
  const chosen = isRefresh ? closestFirst.find(({ isAlike, id }) => isAlike && markPlayed(id)) : closestFirst[0];
  return chosen?.exchanges ?? null;
}

/** From 0 to 1. */
function sharedWords(first: string, second: string): number {
  const words = new Set(first.match(/\p{L}+/gu));
  const others = new Set(second.match(/\p{L}+/gu));
  const all = new Set([...words, ...others]);
  return all.size === 0 ? 1 : [...words].filter((word) => others.has(word)).length / all.size;
}
