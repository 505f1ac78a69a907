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
import { itemWithParents } from '../plans/material.js';
import type { Section } from './fit-material.js';

export type Recipient = Pick<Assignment, 'seat' | 'model'>;

/**
 * A step has the parts of the items that it is a step of, too. `withheld` says what is left out for another reason than
 * its size.
 */
export function itemSections(
  store: Store,
  commission: Commission,
  recipient: Recipient,
): { sections: Section[]; withheld: string[] } {
  if (isDiagnosisOrTrial(commission)) return { sections: [], withheld: [] };
  const ids = itemWithParents(store, commission.item);
  const remarks = commission.carryOver.revisions?.flatMap(({ note }) => note ?? []) ?? [];
  const notes = ids.toReversed().flatMap((id) => notesOn(store, id, 'note'));
  const sections: Section[] = [{ name: 'the author’s notes', source: null, texts: notes, prefers: 'last' }];
  let unreadComments = 0;
  let keptBack = 0;

  for (const id of ids) {
    const item = getItem(store, id);
    const authorsTexts = [...notesOn(store, id, 'note'), ...(id === commission.item ? remarks : [])];
    const links = linkedItems(store, item, authorsTexts).filter((link) => !ids.includes(link.item.id));
    const shared = links.filter((link) => !isKeptFrom(store, link.item, recipient));
    sections.push(...untrustedSections(store, item, shared));
    unreadComments += detailsOf(store, id)?.unreadComments ?? 0;
    keptBack += links.length - shared.length;
  }
  const withheld = [
    unreadComments > 0 && `The tracker has ${count(unreadComments, 'comment')} that its export does not hold.`,
    keptBack > 0 && `The author has kept ${count(keptBack, 'linked item')} to another seat or model.`,
  ].flatMap((text) => (text ? `${text} If the work depends on that, ask.` : []));
  return { sections: sections.filter(({ texts }) => texts.length > 0), withheld };
}

function untrustedSections(store: Store, { id, ref }: Item, links: readonly LinkedItem[]): Section[] {
  const name = ref ?? id;
  const subTasks = links.filter(({ relation }) => relation === 'sub-task').map(sayLinked);
  const others = links.filter(({ relation }) => relation !== 'sub-task').map(sayLinked);
  const comments = detailsOf(store, id)?.comments ?? [];
  const agentsNotes = notesOn(store, id, 'agent');
  return [
    { name: 'the sub-tasks', source: `sub-tasks of ${name}`, texts: subTasks, prefers: 'first' },
    { name: 'the comments', source: `comments on ${name}`, texts: comments, prefers: 'last' },
    { name: 'the agents’ notes', source: `agents’ notes on ${name}`, texts: agentsNotes, prefers: 'last' },
    { name: 'the linked items', source: `items linked to ${name}`, texts: others, prefers: 'first' },
  ];
}

/** The oldest first. */
function notesOn(store: Store, item: string, wanted: SignalKind): string[] {
  return signalsOf(store, item)
    .reverse()
    .flatMap(({ kind, text }) => (kind === wanted && text !== REOPENED ? text : []));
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
