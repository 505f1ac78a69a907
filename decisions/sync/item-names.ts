/** An item's number means something in one clone only. Between clones it is named `SOURCE#REF`. */

import { isAbsolute } from 'node:path';
import type { Item } from '../../core/records/item.js';
import type { SyncedRuling } from '../../core/records/sync-entry.js';
import { findItem, itemsByRef } from '../../store/items.js';
import { storedSources } from '../../store/sources.js';
import type { Store } from '../../store/store.js';

/** Each direction gives null unless exactly one item has the name. */
export interface ItemNames {
  nameOf(item: string): string | null;
  itemOf(name: string): string | null;
}

export function itemNames(store: Store): ItemNames {
  // A command or an outside path differs between machines and may be private, so its format stands for it.
  const sourceNames = new Map(
    storedSources(store).map(({ path, isCommand, format }) => [path, isCommand || isAbsolute(path) ? format : path]),
  );
  const spell = ({ source, ref }: Item): string | null => {
    const sourceName = source && sourceNames.get(source);
    return sourceName && ref ? `${escapeSeparators(sourceName)}#${escapeSeparators(ref)}` : null;
  };
  const itemOf = (name: string): string | null => {
    const ref = name.slice(name.indexOf('#') + 1).replace(/%(23|25|2F)/g, decodeURIComponent);
    const [item, another] = itemsByRef(store, ref).filter((candidate) => spell(candidate) === name);
    return item && !another ? item.id : null;
  };
  return {
    itemOf,
    nameOf(item) {
      const found = findItem(store, item);
      const name = found && spell(found);
      return name && itemOf(name) ? name : null;
    },
  };
}

/** A name goes into a question's key, whose parts are separated by slashes. */
function escapeSeparators(text: string): string {
  return text.replace(/[#%/]/g, encodeURIComponent);
}

type Rename = (item: string) => string | null;

/** The ruling with its items renamed. Null if one has no other name: without it, the ruling would be about all work. */
export function renameItems(ruling: SyncedRuling, rename: Rename): SyncedRuling | null {
  const items = ruling.items.flatMap((item) => rename(item) ?? []);
  if (items.length < ruling.items.length) return null;
  const { provision, settles } = ruling;
  return {
    ...ruling,
    items,
    settles: settles.flatMap((key) => renameInKey(key, rename) ?? []),
    provision: provision && { ...provision, item: provision.item && rename(provision.item) },
  };
}

/** The keys are those of `keysOf`: `topic/ITEM/TOPIC` and `words/HASH/ITEM`. */
function renameInKey(key: string, rename: Rename): string | null {
  const parts = key.split('/');
  const place = parts[0] === 'topic' ? 1 : 2;
  const item = parts[place] ?? '';
  if (!/^item-\d+$|#/.test(item)) return key;
  const renamed = rename(item);
  return renamed && parts.with(place, renamed).join('/');
}
