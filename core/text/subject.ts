import { oneLine } from './text.js';

/** A priority, as trackers write it before a title: `(A)`, `[#A]`, `[P1]`, `P1:` or `!!`. */
const LEADING_MARK = /^(\([A-Z]\)|\[#[A-Z]\]|\[[pP]\d\]|P\d:|!{1,3})$/;
/** A tag, a context, a project, a priority, a date or a block's id. */
const TRAILING_MARK =
  /^([#@+]\p{L}[\p{L}\d_/-]*|!(\d|high|medium|low|urgent)|!{1,3}|[[(][pP]\d[\])]|(due|t|pri|rec):\S+|\^[a-z][a-z\d-]{5,})$/u;
/** After one of these, a mark is part of the sentence, as in "Fix the crash on #include". */
const EXPECTS_A_NOUN = /^(a|an|and|as|at|by|for|from|in|into|of|on|or|the|to|with|without)$/i;

/** A line without the `#tag` that commissions work, or `#steward`. */
export function withoutTag(line: string, label = 'steward'): string {
  const tags = ['#steward', `#${label.replace(/^#/, '').toLowerCase()}`];
  const isTag = (word: string): boolean => tags.includes(word.replace(/^[([]|[)\],;:.!?]{1,20}$/g, '').toLowerCase());
  return oneLine(line)
    .split(' ')
    .filter((word) => !isTag(word))
    .join(' ');
}

/** An item's title, without what is there only for its tracker. Empty if that is all of it. */
export function subjectFrom(title: string, label?: string): string {
  const words = withoutTag(title, label).split(' ');
  while (LEADING_MARK.test(words[0] ?? '')) words.shift();
  while (words.length > 2 && TRAILING_MARK.test(words.at(-1) ?? '') && !EXPECTS_A_NOUN.test(words.at(-2) ?? ''))
    words.pop();
  return words.join(' ').replace(/(?<![\s,;:–—-])[\s,;:–—-]+$/, '');
}
