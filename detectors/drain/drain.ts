import type { Terms } from '../../core/records/commission.js';
import type { EventOf } from '../../core/records/event.js';
import { openCard, withdrawCard } from '../../decisions/cards.js';
import type { FindingsGroup, TonightWork } from '../../decisions/kinds/findings.js';
import { findingsCard } from '../../decisions/kinds/findings.js';
import { lastCardOn, openCards, rewordCard } from '../../store/cards.js';
import { lastEventId, record } from '../../store/events.js';
import { findingsOn } from '../../store/findings.js';
import { storedSources } from '../../store/sources.js';
import type { Store } from '../../store/store.js';
import { FindingPlacer } from './finding-placer.js';
import { GROUPS, groupOf, OLD_AFTER } from './groups.js';
import { questionFor } from './question.js';
import { MAX_ROWS, type Ranked } from './rank.js';

/** A person will not read more rows than this before answering. The remaining rows go on the next card. */
const ROWS_PER_CARD = 50;

/** An old backlog is parked as a whole, not row by row. It needs at least this many rows to count as a backlog. */
const MIN_BACKLOG_ROWS = 10;

/** How many points more severe a new card must be than the least severe open card, to replace it. */
const MARGIN_TO_REPLACE = 60;

export type DrainCounts = Omit<EventOf<'drain.ran'>, 'id' | 'at' | 'type'>;

export interface DrainSettings {
  maxCards: number;
  /** The terms for work that a card orders. Null if there is no seat. */
  terms: Terms | null;
  /** The briefs to propose for tonight, by item. */
  plan: Record<string, string> | null;
}

/** The findings that share one card. */
interface CardBatch {
  group: FindingsGroup;
  subject: string;
  members: Ranked[];
  tonight: TonightWork;
  /** Null until the card is opened. */
  card: string | null;
}

/**
 * Gives every open finding a state: on a card, commissioned, snoozed, or queued until there is room for another card.
 */
export function drain(store: Store, settings: DrainSettings): DrainCounts {
  return store.write(() => {
    const placer = new FindingPlacer(store);
    const drainCards = openCards(store).filter(
      ({ id, origin }) => origin === 'drain' && findingsOn(store, id).length > 0,
    );
    const undecided = placer.triage(drainCards.length < settings.maxCards);
    const planned = undecided.filter(
      ({ item, finding }) => finding.class === 'stalled' && settings.plan?.[item?.id ?? ''],
    );
    const carded = undecided.filter((ranked) => ranked.finding.card !== null && !planned.includes(ranked));
    const openBatches = narrowCards(store, carded, settings.terms);
    const taken = new Set([...planned, ...openBatches.flatMap(({ members }) => members)]);
    const waiting = undecided.filter((ranked) => !taken.has(ranked));

    const plan =
      planned.length > 0
        ? [newBatch('plan', 'plan', planned, { terms: settings.terms, briefs: settings.plan ?? {} })]
        : [];
    const candidates = [...plan, ...candidateBatches(store, waiting, openBatches, settings)];
    for (const next of candidates) {
      const hasRoom = openBatches.length < settings.maxCards || makeRoom(store, openBatches, next);
      if (!hasRoom) continue;
      const card = openCard(store, questionFor(next.group, next.subject, next.members, next.tonight));
      openBatches.push({ ...next, card });
    }

    const cardOf = new Map(
      openBatches.flatMap(({ members, card }) => members.map((member) => [member, card] as const)),
    );
    for (const ranked of undecided) placer.place(ranked, cardOf.has(ranked) ? 'carded' : 'queued', cardOf.get(ranked));
    record(store, { type: 'drain.ran', ...placer.tally });
    return placer.tally;
  });
}

function newBatch(name: string, subject: string, members: Ranked[], tonight: TonightWork): CardBatch {
  const group = GROUPS.get(name);
  if (!group) throw new Error(`there is no group of findings named ${name}`);
  return { group, subject, members, tonight, card: null };
}

/**
 * Removes the rows that no longer belong on each open card. A card never gains a row, so an answer cannot apply to
 * anything that the author was not shown.
 */
export function narrowCards(store: Store, carded: readonly Ranked[], terms?: Terms | null): CardBatch[] {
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
    const kept = { ...newBatch(payload.group, subject, members, tonight), card: id };
    rewordCard(store, id, questionFor(kept.group, subject, members, tonight));
    if (members.length < rows.length) record(store, { type: 'card.narrowed', card: id, rows: members.length });
    return kept;
  });
}

/** The cards that could be opened, the most urgent first. Each group gets one card before any group gets a second. */
function candidateBatches(
  store: Store,
  waiting: readonly Ranked[],
  openBatches: readonly CardBatch[],
  { terms, maxCards }: DrainSettings,
): CardBatch[] {
  const tonight = { terms, briefs: {} };
  const imports = oldBacklogs(store, waiting).map(([source, members]) =>
    newBatch('import', `import/${source}`, members, tonight),
  );
  const taken = new Set(imports.flatMap(({ members }) => members));
  const byGroup = new Map<string, Ranked[]>([...GROUPS.keys()].map((name) => [name, []]));
  for (const ranked of waiting) if (!taken.has(ranked)) byGroup.get(groupOf(ranked))?.push(ranked);

  const batches = [...byGroup].flatMap(([name, members]) => {
    const open = openBatches.filter(({ group }) => group.name === name);
    // Like an old backlog, what is long overdue is parked as a whole.
    const rowsPerCard = name === 'long-overdue' ? MAX_ROWS : ROWS_PER_CARD;
    // A few new rows wait until the group's card is answered. Otherwise they would open a new card each day.
    if (members.length < rowsPerCard && open.some((card) => card.members.length < rowsPerCard)) return [];
    const cardCount = Math.min(maxCards, Math.ceil(members.length / rowsPerCard));
    return Array.from({ length: cardCount }, (_, index) => {
      const subject = `findings/${name}/${lastEventId(store)}/${index}`;
      const rows = members.slice(index * rowsPerCard, (index + 1) * rowsPerCard);
      return { round: open.length + index, ...newBatch(name, subject, rows, tonight) };
    });
  });
  return [...imports, ...batches.sort((a, b) => a.round - b.round || scoreOf(b) - scoreOf(a))];
}

function scoreOf({ members }: CardBatch): number {
  return members[0]?.score ?? 0;
}

/** For each source that has had no import card: the items that had been quiet for long when Steward first read them. */
function oldBacklogs(store: Store, waiting: readonly Ranked[]): [source: string, members: Ranked[]][] {
  const unasked = storedSources(store).filter(({ path }) => !lastCardOn(store, `import/${path}`));
  return unasked.flatMap(({ path }): [string, Ranked[]][] => {
    const old = waiting.filter(
      (ranked) =>
        ranked.item?.source === path &&
        ranked.finding.since <= ranked.item.seenAt - OLD_AFTER &&
        ['old', 'low'].includes(groupOf(ranked)),
    );
    return old.length >= MIN_BACKLOG_ROWS ? [[path, old.slice(-MAX_ROWS)]] : [];
  });
}

/** Withdraws the least severe open card if `next` is far more severe, so that unanswered cards cannot block it. */
function makeRoom(store: Store, openBatches: CardBatch[], next: CardBatch): boolean {
  const severityOf = ({ members }: CardBatch): number => Math.max(...members.map(({ severity }) => severity));
  const [least] = openBatches
    .filter(({ group }) => group.name !== 'import' && group.name !== 'plan')
    .sort((a, b) => severityOf(a) - severityOf(b));
  const isRepeat = openBatches.some(({ group }) => group === next.group);
  if (!least?.card || isRepeat || severityOf(next) < severityOf(least) + MARGIN_TO_REPLACE) return false;
  withdrawCard(store, least.card, 'something more pressing needs its place');
  openBatches.splice(openBatches.indexOf(least), 1);
  return true;
}
