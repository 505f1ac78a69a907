import { StewardError } from '../core/errors.js';
import { checkNoteSize } from '../core/limits.js';
import type { Item, ItemState, MovedBy } from '../core/records/item.js';
import { asTitle, clip } from '../core/text/text.js';
import { listOf } from '../core/text/words.js';
import { record } from '../store/events.js';
import { resolveFindingsOfItem } from '../store/findings.js';
import { findItem, getItem, insertItem, itemsByRef, setItemState } from '../store/items.js';
import { redactInput } from '../store/redact.js';
import { addSignal } from '../store/signals.js';
import type { Store } from '../store/store.js';

/** Finds an item by Steward's id, by its tracker's id, or by its bare number. */
export function resolveItem(store: Store, name: string): Item {
  const exact = findItem(store, name.toLowerCase());
  const matches = exact
    ? [exact]
    : [...new Set([name, name.replace(/^#/, '')])].flatMap((ref) => itemsByRef(store, ref));
  if (matches.length > 1) {
    const choices = matches.slice(0, 5).map(({ id, file, line }) => `${id} (${file}:${line})`);
    throw new StewardError('usage', `"${name}" names more than one item. Use ${listOf(choices, 'disjunction')}.`);
  }
  const item = matches[0] ?? findItem(store, `item-${name}`);
  if (item) return item;
  throw new StewardError('not-found', `There is no item "${clip(name, 60)}". See "steward item list --state all".`);
}

export function parseTitle(text: string): string {
  const title = asTitle(text);
  if (title === '') throw new StewardError('usage', 'The title is empty.');
  return title;
}

export function addItem(
  store: Store,
  text: string,
  priority: number | null = null,
  by: 'author' | 'agent' = 'author',
  body = '',
): Item {
  checkNoteSize('The text', body);
  const title = parseTitle(redactInput(store, text));
  return store.write(() => {
    const id = insertItem(
      store,
      {
        title,
        priority,
        body: redactInput(store, body.trim()),
        labels: [],
        dependsOn: [],
        started: false,
        parts: 0,
        partsClosed: 0,
        dueAt: null,
        ref: null,
        file: null,
        line: null,
      },
      {
        state: 'open',
        createdAt: store.clock.now(),
        datedBy: by,
        source: null,
        sourceState: null,
        revision: null,
      },
    );
    record(store, { type: 'item.added', item: id, title });
    return getItem(store, id);
  });
}

export function noteItem(store: Store, item: Item, text: string, kind: 'note' | 'agent' = 'note'): void {
  checkNoteSize('The note', text);
  if (text.trim() === '') throw new StewardError('usage', 'The note is empty.');
  const note = redactInput(store, text.trim());
  store.write(() => {
    addSignal(store, { item: item.id, kind, at: store.clock.now(), text: note, closes: false });
    // An agent's note does not settle what the author has been asked. The next sweep takes it into account.
    if (kind === 'note') resolveFindingsOfItem(store, item.id, null);
    record(store, { type: 'item.noted', item: item.id });
  });
}

/** The note that Steward leaves when the author reopens an item. */
export const REOPENED = 'Reopened';

/** Every change of an item's state goes through here. Returns false if the item is already in that state. */
export function moveItem(store: Store, item: Item, to: ItemState, by: MovedBy): boolean {
  if (item.state === to) return false;
  store.write(() => {
    setItemState(store, item.id, to, by);
    resolveFindingsOfItem(store, item.id, null);
    record(store, { type: 'item.moved', item: item.id, from: item.state, to, by });
    // Otherwise an item that the author has just reopened would be reported as quiet that same night.
    if (to === 'open' && by === 'author') {
      addSignal(store, { item: item.id, kind: 'note', at: store.clock.now(), text: REOPENED, closes: false });
    }
  });
  return true;
}
