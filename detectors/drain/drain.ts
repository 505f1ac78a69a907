import type { Terms } from '../../core/records/commission.js';
import type { EventOf } from '../../core/records/event.js';
import { openCard, withdrawCard } from '../../decisions/cards.js';
import type { FindingsGroup, Tonight } from '../../decisions/kinds/findings.js';
import { findingsCard } from '../../decisions/kinds/findings.js';
import { lastCardOn, openCards, rewordCard } from '../../store/cards.js';
import { lastEventId, record } from '../../store/events.js';
import { findingsOn } from '../../store/findings.js';
import { knownSources } from '../../store/sources.js';
import type { Store } from '../../store/store.js';
import { GROUPS, groupOf, OLD_AFTER } from './groups.js';
import { Placing } from './placing.js';
import { questionFor } from './question.js';
import { MOST_ROWS, type Ranked } from './rank.js';

/** More rows than a person will look over before answering. The rest go on the next card. */
const ROWS_PER_CARD = 50;

/** An old backlog is parked as a whole, and not row by row. Fewer rows than this are no backlog. */
const LEAST_BACKLOG = 10;

/** By how many points what has no card must lead the least of what has, to take its place. */
const LEAD_TO_DISPLACE = 60;

export type Drained = Omit<EventOf<'drain.ran'>, 'id' | 'at' | 'type'>;

export interface DrainSettings {
  maxCards: number;
  /** For work that a card orders. Null with no seat. */
  terms: Terms | null;
  /** The briefs to propose for tonight, by item. */
  plan: Record<string, string> | null;
}

interface Hand {
  group: FindingsGroup;
  subject: string;
  members: Ranked[];
  tonight: Tonight;
  /** Null until it is opened. */
  card: string | null;
}

/** Gives every open finding a place: on a card, with a commission, snoozed, or queued behind the cards that are open. */
export function drain(store: Store, settings: DrainSettings): Drained {
  return store.write(() => {
    const placing = new Placing(store);
    const undecided = placing.sort(
      openCards(store).filter(({ id, origin }) => origin === 'drain' && findingsOn(store, id).length > 0).length <
        settings.maxCards,
    );
    const planned = undecided.filter(
      ({ item, finding }) => finding.class === 'stalled' && settings.plan?.[item?.id ?? ''],
    );
    const held = narrowCards(
      store,
      undecided.filter((ranked) => ranked.finding.card !== null && !planned.includes(ranked)),
      settings.terms,
    );
    const taken = new Set([...planned, ...held.flatMap(({ members }) => members)]);

    const plan =
      planned.length > 0 ? [hand('plan', 'plan', planned, { terms: settings.terms, briefs: settings.plan ?? {} })] : [];
    for (const next of [
      ...plan,
      ...deal(
        store,
        undecided.filter((ranked) => !taken.has(ranked)),
        held,
        settings,
      ),
    ]) {
      if (held.length >= settings.maxCards && !makeRoom(store, held, next)) continue;
      held.push({ ...next, card: openCard(store, questionFor(next.group, next.subject, next.members, next.tonight)) });
    }

    const cardOf = new Map(held.flatMap(({ members, card }) => members.map((member) => [member, card] as const)));
    for (const ranked of undecided) placing.place(ranked, cardOf.has(ranked) ? 'carded' : 'queued', cardOf.get(ranked));
    record(store, { type: 'drain.ran', ...placing.tally });
    return placing.tally;
  });
}

function hand(name: string, subject: string, members: Ranked[], tonight: Tonight): Hand {
  const group = GROUPS.get(name);
  if (!group) throw new Error(`there is no group of findings named ${name}`);
  return { group, subject, members, tonight, card: null };
}

/**
 * Takes off each open card the rows that no longer belong there. A card never gains a row, so an answer cannot reach
 * anything that the author was not shown.
 */
export function narrowCards(store: Store, carded: readonly Ranked[], terms?: Terms | null): Hand[] {
  return openCards(store).flatMap((card) => {
    const { id, subject, rows } = card;
    const payload = findingsCard.payloadOf(card);
    if (!payload) return [];
    const isStalled = payload.group === 'import' || payload.group === 'plan';
    const members = carded.filter(
      (ranked) =>
        ranked.finding.card === id &&
        (isStalled ? ranked.finding.class === 'stalled' : groupOf(ranked) === payload.group),
    );
    const tonight = { terms: terms === undefined ? payload.terms : terms, briefs: payload.briefs };
    if (members.length === 0 || (payload.group === 'plan' && !tonight.terms)) {
      withdrawCard(store, id, 'none of its rows belongs on it any longer');
      return [];
    }
    const kept = { ...hand(payload.group, subject, members, tonight), card: id };
    rewordCard(store, id, questionFor(kept.group, subject, members, tonight));
    if (members.length < rows.length) record(store, { type: 'card.narrowed', card: id, rows: members.length });
    return kept;
  });
}

/** The cards that could be opened, the most wanted first. Each group gets one before any gets a second. */
function deal(
  store: Store,
  waiting: readonly Ranked[],
  held: readonly Hand[],
  { terms, maxCards }: DrainSettings,
): Hand[] {
  const tonight = { terms, briefs: {} };
  const imports = oldBacklogs(store, waiting).map(([source, members]) =>
    hand('import', `import/${source}`, members, tonight),
  );
  const taken = new Set(imports.flatMap(({ members }) => members));
  const byGroup = new Map<string, Ranked[]>([...GROUPS.keys()].map((name) => [name, []]));
  for (const ranked of waiting) if (!taken.has(ranked)) byGroup.get(groupOf(ranked))?.push(ranked);

  const hands = [...byGroup].flatMap(([name, members]) => {
    const open = held.filter(({ group }) => group.name === name);
    // A few new rows wait until the group's card has been answered, and do not make a card of their own each day.
    if (members.length < ROWS_PER_CARD && open.some((card) => card.members.length < ROWS_PER_CARD)) return [];
    return Array.from({ length: Math.min(maxCards, Math.ceil(members.length / ROWS_PER_CARD)) }, (_, n) => ({
      round: open.length + n,
      ...hand(
        name,
        `findings/${name}/${lastEventId(store)}/${n}`,
        members.slice(n * ROWS_PER_CARD, (n + 1) * ROWS_PER_CARD),
        tonight,
      ),
    }));
  });
  return [...imports, ...hands.sort((a, b) => a.round - b.round || scoreOf(b) - scoreOf(a))];
}

function scoreOf({ members }: Hand): number {
  return members[0]?.score ?? 0;
}

/** For each source that has not been asked about: what had long been quiet when Steward first read it. */
function oldBacklogs(store: Store, waiting: readonly Ranked[]): [source: string, members: Ranked[]][] {
  const unasked = knownSources(store).filter(({ path }) => !lastCardOn(store, `import/${path}`));
  return unasked.flatMap(({ path }): [string, Ranked[]][] => {
    const old = waiting.filter(
      (ranked) =>
        ranked.item?.source === path &&
        ranked.finding.since <= ranked.item.seenAt - OLD_AFTER &&
        ['old', 'low'].includes(groupOf(ranked)),
    );
    return old.length >= LEAST_BACKLOG ? [[path, old.slice(-MOST_ROWS)]] : [];
  });
}

/** Cards that go unanswered must not keep out what matters far more. */
function makeRoom(store: Store, held: Hand[], next: Hand): boolean {
  const gravityOf = ({ members }: Hand): number => Math.max(...members.map(({ gravity }) => gravity));
  const [least] = held
    .filter(({ group }) => group.name !== 'import' && group.name !== 'plan')
    .sort((a, b) => gravityOf(a) - gravityOf(b));
  const isRepeat = held.some(({ group }) => group === next.group);
  if (!least?.card || isRepeat || gravityOf(next) < gravityOf(least) + LEAD_TO_DISPLACE) return false;
  withdrawCard(store, least.card, 'something more pressing needs its place');
  held.splice(held.indexOf(least), 1);
  return true;
}
