/** What a brief holds about its item, besides the item's own text. */

import { type Commission, isDiagnosisOrTrial } from '../../core/records/commission.js';
import type { Item, SignalKind } from '../../core/records/item.js';
import type { Assignment } from '../../core/records/order.js';
import { count } from '../../core/text/words.js';
import { REOPENED } from '../../registry/items.js';
import { type LinkedItem, linkedItems } from '../../registry/linked-items.js';
import { commissionsOf } from '../../store/commissions.js';
import { detailsOf } from '../../store/item-details.js';
import { getItem } from '../../store/items.js';
import { signalsOf } from '../../store/signals.js';
import type { Store } from '../../store/store.js';
import type { Section } from './fit-material.js';

export type Recipient = Pick<Assignment, 'seat' | 'model'>;

/** `withheld` says what is left out for another reason than its size. */
export function itemSections(
  store: Store,
  commission: Commission,
  recipient: Recipient,
): { sections: Section[]; withheld: string[] } {
  if (isDiagnosisOrTrial(commission)) return { sections: [], withheld: [] };
  const item = getItem(store, commission.item);
  const name = item.ref ?? item.id;
  const signals = signalsOf(store, item.id).reverse();
  const notesBy = (wanted: SignalKind): string[] =>
    signals.flatMap(({ kind, text }) => (kind === wanted && text !== REOPENED ? text : []));
  const { comments = [], unreadComments = 0 } = detailsOf(store, item.id) ?? {};

  const remarks = commission.carryOver.revisions?.flatMap(({ note }) => note ?? []) ?? [];
  const links = linkedItems(store, item, [...notesBy('note'), ...remarks]);
  const shared = links.filter((link) => !isKeptFrom(store, link.item, recipient));
  const subTasks = shared.filter(({ relation }) => relation === 'sub-task').map(sayLinked);
  const others = shared.filter(({ relation }) => relation !== 'sub-task').map(sayLinked);
  const keptBack = links.length - shared.length;

  const sections: Section[] = [
    { name: 'the author’s notes', source: null, texts: notesBy('note'), prefers: 'last' },
    { name: 'the sub-tasks', source: `sub-tasks of ${name}`, texts: subTasks, prefers: 'first' },
    { name: 'the comments', source: `comments on ${name}`, texts: comments, prefers: 'last' },
    { name: 'the agents’ notes', source: `agents’ notes on ${name}`, texts: notesBy('agent'), prefers: 'last' },
    { name: 'the linked items', source: `items linked to ${name}`, texts: others, prefers: 'first' },
  ];
  const withheld = [
    unreadComments > 0 && `The tracker has ${count(unreadComments, 'comment')} that its export does not hold.`,
    keptBack > 0 && `The author has kept ${count(keptBack, 'linked item')} to another seat or model.`,
  ].flatMap((text) => (text ? `${text} If the work depends on that, ask.` : []));
  return { sections: sections.filter(({ texts }) => texts.length > 0), withheld };
}

/** Work that was ordered with `--seat` or `--model` is shared only with that seat or model. */
function isKeptFrom(store: Store, { id }: Item, { seat, model }: Recipient): boolean {
  const briefs = commissionsOf(store, id)
    .map(({ terms, carryOver }) => carryOver.revising?.terms ?? terms)
    .filter(({ brief }) => brief !== null);
  const isShared = briefs.some((terms) => (terms.seat ?? seat) === seat && (terms.model ?? model) === model);
  return briefs.length > 0 && !isShared;
}

function sayLinked({ item: { id, ref, state, title, body }, relation }: LinkedItem): string {
  return `${ref ?? id} (${relation}, ${state}): ${title}\n${body}`.trim();
}
