import type { ItemState } from '../../core/records/item.js';
import { oneLine } from '../../core/text/text.js';

/** The words that trackers and people use for states and priorities. */

const DONE = /^(done|closed|resolved|completed?|finished|fixed|shipped|released)$/;
const DROPPED =
  /^(cancell?ed|duplicate|won ?t ?(do|fix)|will not (do|fix)|not planned|dropped|rejected|declined|abandoned)$/;
const STARTED = /^(in (progress|review|development)|doing|started|hooked|wip)$/;
const NOT_BEGUN = /^(open|reopened|to ?do|backlog|new|not started|blocked|on hold|waiting|pending|planned)$/;
/** Of the words for a state, those that say no more than the state does. "Duplicate" gives a reason. */
const SYNONYMS = {
  open: /^(to ?do|open|not started)$/,
  done: /^(done|closed|resolved|completed?|finished)$/,
  dropped: /^(cancell?ed|dropped|abandoned|won ?t do)$/,
};
const PRIORITIES = [
  /^(urgent|highest|blocker|critical)$/,
  /^(high|major)$/,
  /^(medium|normal)$/,
  /^(low|minor)$/,
  /^(lowest|trivial)$/,
];

/** Without letter case, punctuation or pictures: "✅ Won’t_Do" is "wont do". */
export function bareWords(written: string): string {
  return (
    written
      .slice(0, 200)
      .toLowerCase()
      .replace(/['’]/g, '')
      .match(/[\p{L}\p{N}]+/gu)
      ?.join(' ') ?? ''
  );
}

export function stateNamed(status: string): ItemState {
  const word = bareWords(status);
  return DROPPED.test(word) ? 'dropped' : DONE.test(word) ? 'done' : 'open';
}

export function saysStarted(status: string): boolean {
  return STARTED.test(bareWords(status));
}

/** Whether a status says in so many words that the work is not over. */
export function saysUnfinished(status: string): boolean {
  return saysStarted(status) || NOT_BEGUN.test(bareWords(status));
}

/** The word for a state among those that a tracker already uses. */
export function statusFor(state: keyof typeof SYNONYMS, inUse: readonly string[]): string | undefined {
  return inUse.find((word) => /^[\p{L} '’]+$/u.test(word) && SYNONYMS[state].test(bareWords(word)));
}

/** From a word, or from a number such as 1, P1 or "1 - High". Null for anything else, "No priority" among them. */
export function priorityNamed(written: string): number | null {
  const word = bareWords(written).replace(/^(priority|prio) ?| priority$/g, '');
  const named = PRIORITIES.findIndex((names) => names.test(word.replace(/^p?\d /, '')));
  return named >= 0 ? named : /^p?\d$/.test(word) ? Math.min(4, Number(word.slice(-1))) : null;
}

/** A list in one cell or field. */
export function namesIn(written: string): string[] {
  return written
    .split(/[,;\n]/)
    .map(oneLine)
    .filter(Boolean);
}
