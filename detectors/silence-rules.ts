import type { Commission } from '../core/records/commission.js';
import type { Observation, SilenceClass } from '../core/records/finding.js';
import type { Item, Signal } from '../core/records/item.js';
import { clip, oneLine } from '../core/text/text.js';
import { numberInWords, someOf } from '../core/text/words.js';
import { sayReverts } from '../registry/mentions.js';

const WAITING_LABEL =
  /^(question|decision|human|needs?[-_ :](decision|input|review|approval|answer|human|author)|(a?waiting|blocked)[-_ :]((on|for)[-_ ])?(me|you|author|owner|human|decision|review|approval))$/i;
const WAITING_WORDS =
  /\b((waiting (on|for)|awaiting|blocked (on|by)|pending) (me|you|(the )?(author|owner|human|overseer)|((my|your|a|an|human) )?(decision|approval|answer|review|sign-?off))|needs? ((my|your|a|human) )?(decision|approval|sign-?off))\b/i;
const QUESTION_TITLE = /^(decide|decision|question)\b|\?$/i;
/**
 * Matches a line that reports the work as done. It does not match "Done when", or "Done: the tests pass" under a
 * heading.
 */
const FINISHED_LINE =
  /^[ \t*_✅-]{0,8}(status[*_]{0,2}:[ *_]{0,3}(done|completed?|finished|shipped|merged)|(already (done|fixed|implemented|merged|shipped))|(done|completed|fixed|implemented|merged|shipped|landed) in (commit|pr|#\d|v\d|[0-9a-f]{7})|(done|shipped|merged)[.!]?$).*/im;
const FINISHED_TITLE = /^(\[(done|fixed|shipped)\]|(done|fixed|shipped):)|\((done|fixed|shipped)\)$/i;

type Classification = Pick<Observation, 'because'> & { class: SilenceClass };

const finished = (because: string): Classification => ({ class: 'looks-finished', because });
const waiting = (because: string): Classification => ({ class: 'waiting-on-author', because });

/**
 * The commit that says it finishes the item, unless it was reverted or the author has added a note or an answer since.
 */
export function closingCommit(signals: readonly Signal[]): Signal | undefined {
  const isReverted = (commit: string): boolean => signals.some(({ text }) => text.endsWith(sayReverts(commit)));
  const last = signals.find(
    ({ kind, closes, text }) =>
      kind === 'note' || kind === 'answer' || (kind === 'commit' && closes && !isReverted(text)),
  );
  return last?.kind === 'commit' ? last : undefined;
}

/**
 * Classifies a quiet item from Steward's records, if they explain it. Records take priority over text and over a model.
 */
export function classifyByRecords(
  signals: readonly Signal[],
  commissions: readonly Commission[],
): Classification | null {
  const closing = closingCommit(signals);
  if (closing) return finished(`commit ${quote(closing.text)} says that it finishes this`);
  // An answer after the verdict means that the author has already decided about that work.
  const last = signals[0]?.kind === 'answer' ? undefined : commissions.at(-1);
  if (last?.state === 'passed' && last.terms.kind === 'change') return waiting(`${last.id} passed, and is not merged`);
  return last?.state === 'unverified' ? waiting(`${last.id} could not be verified`) : null;
}

/** Whether the item's title, body or labels ask for the author. */
export function asksForAuthor({ title, body, labels }: Item): boolean {
  return (
    QUESTION_TITLE.test(title) ||
    WAITING_WORDS.test(`${title}\n${body}`) ||
    labels.some((name) => WAITING_LABEL.test(name))
  );
}

/**
 * Guesses the class from the item's text, preferring newer text. The class only decides which question the author is
 * asked.
 */
export function classifyByText(
  item: Item,
  signals: readonly Signal[],
  commissions: readonly Commission[],
  blockers: readonly string[],
  isInCircle = false,
): Classification {
  const authorSignal = signals.find(({ kind }) => kind === 'note' || kind === 'answer');
  const last = commissions.at(-1);

  // After a note or an answer from the author, older text that says the item waits for them is out of date.
  const text = authorSignal ? authorSignal.text : item.body;
  const report = FINISHED_LINE.exec(text)?.[0];
  if (report) return finished(`it says ${quote(report)}`);
  if (!authorSignal) {
    const label = item.labels.find((name) => WAITING_LABEL.test(name));
    const { all, ticked } = countCheckboxes(item.body);
    if (FINISHED_TITLE.test(item.title)) return finished('its title says so');
    if (label) return waiting(`it is labelled ${quote(label)}`);
    const parts = item.parts + all;
    if (parts > 0 && item.partsClosed + ticked === parts)
      return finished(parts === 1 ? 'its only part is closed' : `all ${numberInWords(parts)} of its parts are closed`);
    if (QUESTION_TITLE.test(item.title)) return waiting('it asks for a decision');
  }
  const waitingPhrase = WAITING_WORDS.exec(authorSignal ? text : `${item.title}\n${text}`)?.[0];
  if (waitingPhrase && authorSignal?.kind !== 'answer') return waiting(`it says ${quote(waitingPhrase)}`);

  if (last?.state === 'failed') return { class: 'stalled', because: `${last.id} failed, and nothing followed` };
  if (isInCircle)
    return {
      class: 'stalled',
      because: `it needs ${someOf(blockers, 3)} first, in a circle of items that wait on each other`,
    };
  if (blockers.length > 0) return { class: 'stalled', because: `it needs ${someOf(blockers, 3)} first` };
  if (item.vanishedAt !== null) return { class: 'stalled', because: `it is no longer in ${item.file}` };
  return { class: 'stalled', because: item.started ? 'it was started and left' : null };
}

function countCheckboxes(body: string): { all: number; ticked: number } {
  if (!body.includes('[')) return { all: 0, ticked: 0 };
  const marks = [...body.matchAll(/^[ \t]*[-*+] \[([ xX])\]/gm)].map(([, mark]) => mark);
  return { all: marks.length, ticked: marks.filter((mark) => mark !== ' ').length };
}

export function quote(text: string): string {
  return `“${clip(oneLine(text), 80)}”`;
}
