import { isDeepStrictEqual } from 'node:util';
import { StewardError } from '../core/errors.js';
import { checkSize, LIMITS } from '../core/limits.js';
import type { Probe, Ruling } from '../core/records/ruling.js';
import { whyNotInForce } from '../core/records/ruling.js';
import { patternFault } from '../core/text/pattern.js';
import { resolveItem } from '../registry/items.js';
import { redactInput } from '../store/redact.js';
import { rulingsInForce } from '../store/rulings.js';
import type { Store } from '../store/store.js';
import { findOpenQuestion } from './ask.js';
import { closeCardWithRuling } from './enact.js';
import { applyRules } from './rules.js';
import { endRuling, recordEnactment, resolveRuling, signalAnswer, writeRuling } from './rulings.js';
import { topicKey } from './subject.js';

export interface NewRulingInput {
  text: string;
  item: string | null;
  topic: string | null;
  probe: Probe | null;
  supersedes: string | null;
}

/** Refuses input that is not a valid ruling. It needs no store. */
export function checkRulingInput({ text, probe }: Pick<NewRulingInput, 'text' | 'probe'>): void {
  const { forbid, check } = probe ?? {};
  const fields = {
    'The ruling': text,
    '--forbid': forbid?.pattern,
    '--in': forbid?.globs.toSorted()[0],
    '--check': check,
  };
  for (const [label, value] of Object.entries(fields)) {
    if (value?.trim() === '') throw new StewardError('usage', `${label} is empty.`);
    checkSize(label, Buffer.byteLength(value ?? ''), LIMITS.noteBytes);
  }
  const fault = forbid && patternFault(forbid.pattern);
  if (fault) throw new StewardError('usage', `--forbid is not a regular expression that can be used: ${fault}.`);
}

/** Adds a ruling that the author makes without being asked. It also answers an open question on the same subject. */
export function addRuling(store: Store, { text, item, topic, probe, supersedes }: NewRulingInput): Ruling {
  checkRulingInput({ text, probe });
  return store.write(() => {
    const items = item === null ? [] : [resolveItem(store, item).id];
    const earlier = supersedes === null ? null : resolveInForce(store, supersedes);
    const settles = topic === null ? [] : [topicKey(items[0] ?? null, topic)];
    const draft = { text: redactInput(store, text.trim()), items, settles, probe, supersedes: earlier?.id ?? null };

    const contentOf = ({ text, items, settles, probe }: typeof draft): unknown[] => [text, items, settles, probe];
    const duplicate = rulingsInForce(store).find((existing) =>
      isDeepStrictEqual(contentOf(existing), contentOf(draft)),
    );
    if (duplicate && !earlier) return duplicate;

    const openQuestion = findOpenQuestion(store, settles);
    const ruling = writeRuling(store, {
      ...draft,
      ...(openQuestion && { card: openQuestion.card.id, settles: [...settles, ...openQuestion.keys] }),
      warrant: 'author',
      channel: 'cli',
      stands: true,
    });
    for (const id of items) signalAnswer(store, ruling, id, `Ruled, in ${ruling.id}: ${ruling.text}`);
    if (openQuestion) closeCardWithRuling(store, openQuestion.card, ruling);
    else recordEnactment(store, ruling, { did: 'It goes into briefs from now on.' });
    if (earlier) applyRules(store);
    return ruling;
  });
}

/** Revokes a ruling, without undoing what it has already done. Returns false if it was already revoked. */
export function revokeRuling(store: Store, name: string, because: string | null): boolean {
  return store.write(() => {
    if (resolveRuling(store, name).end?.how === 'revoked') return false;
    endRuling(store, resolveInForce(store, name).id, 'revoked', redactInput(store, because));
    applyRules(store);
    return true;
  });
}

export function resolveInForce(store: Store, name: string): Ruling {
  const ruling = resolveRuling(store, name);
  const why = whyNotInForce(ruling);
  if (why) throw new StewardError('refused', `${ruling.id} is not in force: it ${why}.`);
  return ruling;
}
