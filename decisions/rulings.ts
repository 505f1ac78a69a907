import { StewardError } from '../core/errors.js';
import type { Actor } from '../core/records/rule.js';
import type { Ruling, RulingEnd } from '../core/records/ruling.js';
import { clip } from '../core/text/text.js';
import { addChange } from '../store/changes.js';
import { markEnacted } from '../store/enactments.js';
import { record } from '../store/events.js';
import {
  findRuling,
  getRuling,
  insertRuling,
  markRulingEnded,
  type NewRuling,
  rulingsInForce,
  setPinned,
} from '../store/rulings.js';
import { addSignal } from '../store/signals.js';
import type { Store } from '../store/store.js';
import { answerSameQuestion } from './subject.js';

export type RulingDraft = Pick<NewRuling, 'text' | 'warrant' | 'channel'> &
  Partial<NewRuling> & {
    /** The signature of the failure that the ruling is meant to prevent. */
    lesson?: string | undefined;
    /** For a ruling from another clone: when it was made, and the only rulings here that it replaces. */
    at?: number;
    replaces?: readonly string[];
  };

/** The only writer of rulings. Call it in the transaction that carries out the ruling. */
export function writeRuling(store: Store, { lesson, at, replaces, ...draft }: RulingDraft): Ruling {
  const settles = draft.settles ?? [];
  const superseded = rulingsInForce(store).filter(
    (earlier) =>
      replaces?.includes(earlier.id) ??
      (earlier.id === draft.supersedes || answerSameQuestion(earlier.settles, settles)),
  );
  const namesWhatItReplaces = Boolean(draft.supersedes ?? replaces);
  const fields: NewRuling = {
    card: null,
    move: null,
    choice: draft.text,
    note: null,
    except: [],
    items: [],
    stands: false,
    provision: null,
    ...draft,
    // The ruling also answers the questions of the rulings that it replaces, so that those questions do not come back.
    settles: [...new Set([...settles, ...superseded.flatMap((earlier) => earlier.settles)])],
    // An answer does not remove a probe. Only a ruling that names the ruling it replaces does.
    probe: draft.probe ?? (namesWhatItReplaces ? null : (superseded.findLast(({ probe }) => probe)?.probe ?? null)),
    supersedes: draft.supersedes ?? superseded.at(-1)?.id ?? null,
  };
  const ruling = insertRuling(store, fields, at);
  const { id, warrant: by, channel, text } = ruling;
  const event = record(store, { type: 'ruling.made', ruling: id, by, channel, text: clip(text, 300) });
  if (lesson)
    addChange(store, `${id}: ${text}`, 'That the failure does not recur', {
      kind: 'lesson',
      ruling: id,
      signature: lesson,
      event,
    });
  else if (ruling.stands && by === 'author' && ruling.move !== 'once')
    addChange(store, `${id}: ${text}`, 'That what you ruled is so', { kind: 'ruling', ruling: id });
  for (const earlier of superseded) endRuling(store, earlier.id, 'superseded', id);
  if (ruling.stands && superseded.some(({ pinned }) => pinned)) pinRuling(store, id, true);
  return getRuling(store, id);
}

export function pinRuling(store: Store, ruling: string, pinned: boolean): void {
  store.write(() => {
    const hasChanged = setPinned(store, ruling, pinned);
    if (hasChanged) record(store, { type: 'ruling.pinned', ruling, pinned });
  });
}

export function endRuling(store: Store, ruling: string, how: RulingEnd['how'], note: string | null): void {
  store.write(() => {
    const hasEnded = markRulingEnded(store, ruling, how, note);
    if (hasEnded) record(store, { type: 'ruling.ended', ruling, how, note });
  });
}

/** What carrying out a ruling did. `moved` and `left` count a card's rows. */
export interface EnactResult {
  did: string;
  moved?: number;
  left?: number;
}

export function recordEnactment(
  store: Store,
  { id, card, move }: Ruling,
  { did, moved = 0, left = 0 }: EnactResult,
): void {
  markEnacted(store, id, did);
  record(store, { type: 'ruling.enacted', ruling: id, card, move, moved, left, did });
}

/** Finds a ruling by its id or its bare number. */
export function resolveRuling(store: Store, name: string): Ruling {
  const ruling = findRuling(store, name.toLowerCase()) ?? findRuling(store, `ruling-${name}`);
  if (ruling) return ruling;
  throw new StewardError('not-found', `There is no ruling "${clip(name, 60)}". See "steward ruling list".`);
}

/** A grant of "once" ends with the work that it was for. */
export function useUpGrants(store: Store, { commission, job }: Pick<Actor, 'commission' | 'job'>, by: string): void {
  for (const { id, move, provision } of rulingsInForce(store)) {
    const isForThisWork =
      provision?.commission === commission && (commission !== null || provision.jobs.includes(job ?? ''));
    if (move === 'once' && isForThisWork) endRuling(store, id, 'used', by);
  }
}

/**
 * Records an answer from the author as a signal on the item. The stand-in's answer comes from Steward itself, so it is
 * not a signal.
 */
export function signalAnswer(
  store: Store,
  ruling: Ruling,
  item: string,
  text = `Answered ${ruling.card}: ${ruling.choice}`,
): void {
  if (ruling.warrant !== 'author') return;
  addSignal(store, {
    item,
    kind: 'answer',
    at: ruling.at,
    text: ruling.note ? `${text} (${ruling.note})` : text,
    closes: false,
  });
}
