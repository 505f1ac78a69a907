import { NOBODY } from '../../core/records/rule.js';
import { lineOf } from '../../core/records/sync-entry.js';
import { askForEffect } from '../../decisions/effects.js';
import { exchange } from '../../decisions/sync/exchange.js';
import { openCards } from '../../store/cards.js';
import { rulingsInForce } from '../../store/rulings.js';
import { answer } from './rulings.js';

/** Syncs with a remote that is only a list of lines. */
export function syncWith(remote, { store }) {
  const result = exchange(store, remote);
  remote.push(...result.toSend.map(lineOf));
  return result;
}

/** Syncs, and accepts all that is offered. */
export function syncAndAccept(remote, clone) {
  syncWith(remote, clone);
  for (const { id, payload } of openCards(clone.store)) if (payload.kind === 'arrivals') answer(clone, id, 'accept');
}

export const textsInForce = ({ store }) => rulingsInForce(store).map(({ text }) => text);

/** Answers whether a job may have the network. */
export function answerNetwork(clone, job, choice) {
  const act = { ...NOBODY, job, effect: 'network', host: null, how: 'declared' };
  return answer(clone, askForEffect(clone.store, act, null), choice);
}

/** A line as anyone who can push could write it. */
export function writtenLine(ruling, entry = {}) {
  const usual = { id: 'ruling-1', choice: '', warrant: 'author', at: 0, items: [], settles: [] };
  return JSON.stringify({
    format: 1,
    ruling: ruling && { ...usual, provision: null, probe: null, ...ruling },
    ...{ replaces: [], origin: 'elsewhere', pinned: false, because: null },
    ...entry,
  });
}
