import { z } from 'zod';
import { countInWords, listOf, numberInWords, pluralize } from '../text/words.js';

/** Something on a pull request that a revision could answer. It is other people's text, and never the author's order. */
export const Feedback = z.object({
  /** `commits` are someone else's, on the pull request's branch. `stale` is what a night found on the moved base. */
  kind: z.enum(['check', 'comment', 'conflict', 'commits', 'stale']),
  /** Differs for a new run, an edited comment or another push. */
  key: z.string(),
  /** A check's name, a comment's author and place, the base, or the newest commit. */
  name: z.string(),
  text: z.string(),
});
export type Feedback = z.infer<typeof Feedback>;

export function commitsKey(newest: string): string {
  return `commits/${newest}`;
}

export function feedbackOf(feedback: readonly Feedback[], kind: Feedback['kind']): Feedback[] {
  return feedback.filter((each) => each.kind === kind);
}

/** Such as "a failed check and two comments". It quotes nothing, so it is fit for a question or a ruling. */
export function sayFeedback(feedback: readonly Feedback[]): string {
  const some = (kind: Feedback['kind'], noun: string): string[] => {
    const { length } = feedbackOf(feedback, kind);
    if (length === 0) return [];
    return [length === 1 ? `a ${noun}` : countInWords(length, noun)];
  };
  const commits = feedbackOf(feedback, 'commits').length > 0 ? ['someone else’s commits'] : [];
  return listOf([
    ...some('check', 'failed check'),
    ...some('comment', 'comment'),
    ...some('conflict', 'conflict'),
    ...some('stale', 'failure on its moved base'),
    ...commits,
  ]);
}

/** How many comments offer no revision, by the reason. */
export const SkippedComments = z.object({
  outsiders: z.number(),
  /** The forge would not say whether their authors have write access. */
  unknown: z.number(),
  bots: z.number(),
  /** Approvals, and resolved threads. */
  settled: z.number(),
});
export type SkippedComments = z.infer<typeof SkippedComments>;

/** Empty if none was skipped. */
export function saySkipped({ outsiders, unknown, bots, settled }: SkippedComments): string {
  const total = outsiders + unknown + bots + settled;
  if (total === 0) return '';
  const reasons = [
    { n: outsiders, why: `from ${pluralize(outsiders, 'someone', 'people')} without write access` },
    { n: unknown, why: `from ${pluralize(unknown, 'someone', 'people')} whose access the forge would not confirm` },
    { n: bots, why: `from ${pluralize(bots, 'a bot', 'bots')}` },
    { n: settled, why: `that ${pluralize(settled, 'approves or is', 'approve or are')} resolved` },
  ].filter(({ n }) => n > 0);
  const parts = reasons.map(
    ({ n, why }, index) => `${index === 0 ? countInWords(n, 'comment') : numberInWords(n)} ${why}`,
  );
  return `${listOf(parts)} ${pluralize(total, 'was', 'were')} skipped`;
}
