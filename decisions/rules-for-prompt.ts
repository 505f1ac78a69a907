import { clausesInForce } from '../constitution/in-force.js';
import type { Assignment } from '../core/records/order.js';
import { roomIn, USUAL_WINDOW } from '../core/records/room.js';
import type { Ruling } from '../core/records/ruling.js';
import { sayRuling } from '../core/records/ruling.js';
import { tellingWords } from '../registry/telling-words.js';
import { listRatifications } from '../store/ratifications.js';
import { rulingsInForce, rulingsWithWords } from '../store/rulings.js';
import type { Store } from '../store/store.js';

/** What a model is being asked about. */
export interface Concern {
  items: readonly string[];
  text: string;
}

export type LawTold = Pick<Assignment, 'clauses' | 'rulings' | 'rulingsWithheld'>;

/** These must be told: the pinned, those about its own items, and those that the gate holds it to. */
function binds({ pinned, items, probe }: Ruling, concern: Concern): boolean {
  return pinned || Boolean(probe?.forbid) || items.some((item) => concern.items.includes(item));
}

/** The rulings in force: the pinned, the others that bind, those that share words with the concern, then the newest. */
export function rulingsByBearing(store: Store, concern: Concern): Ruling[] {
  const related = new Map(rulingsWithWords(store, tellingWords(concern.text), 'OR').map((id, place) => [id, place]));
  const place = (ruling: Ruling): number =>
    ruling.pinned ? -2 : binds(ruling, concern) ? -1 : (related.get(ruling.id) ?? related.size);
  return rulingsInForce(store)
    .reverse()
    .sort((a, b) => place(a) - place(b));
}

/** The ratified clauses and the rulings that bind, and as many more rulings as fit in `spare` bytes. None is ever cut short. */
export function rulesForPrompt(store: Store, concern: Concern, spare = roomIn(USUAL_WINDOW).rulings): LawTold {
  const all = rulingsByBearing(store, concern);
  let left = spare;
  const told = all.filter((ruling) => {
    if (binds(ruling, concern)) return true;
    const bytes = Buffer.byteLength(`${sayRuling(ruling)}\n\n`);
    if (bytes > left) return false;
    left -= bytes;
    return true;
  });
  return {
    clauses: clausesInForce(listRatifications(store)).flatMap(({ title, text, ratifiedAt }) =>
      ratifiedAt === null ? [] : { title, text },
    ),
    rulings: told.map((ruling) => ({ id: ruling.id, text: sayRuling(ruling), settles: ruling.settles })),
    rulingsWithheld: all.length - told.length,
  };
}
