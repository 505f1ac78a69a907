import { z } from 'zod';
import type { CardRow } from '../../core/records/card.js';
import { type Card, itemsOn, rowId } from '../../core/records/card.js';
import { NO_CARRY_OVER, PENDING_STATES, Terms } from '../../core/records/commission.js';
import { DISMISSED, type Finding } from '../../core/records/finding.js';
import type { Item, ItemState } from '../../core/records/item.js';
import type { Ruling } from '../../core/records/ruling.js';
import { asSentence, count, formatNumber, listOf, numberInWords, pluralize, someOf } from '../../core/text/words.js';
import { sayDuration } from '../../core/time/duration.js';
import { addItem, moveItem } from '../../registry/items.js';
import { commissionsOf, insertCommission } from '../../store/commissions.js';
import { record } from '../../store/events.js';
import {
  findingsNamed,
  findingsOn,
  markCommissioned,
  resolveFindingsOfItem,
  setFindingState,
  snoozeFinding,
  unsnoozeFindings,
} from '../../store/findings.js';
import { getItem } from '../../store/items.js';
import type { Store } from '../../store/store.js';
import { cardKind } from '../card-kind.js';
import { SNOOZE_DURATION } from '../cards.js';
import { fixForBase } from '../fix-base.js';
import type { EnactResult } from '../rulings.js';
import { signalAnswer } from '../rulings.js';

const MOVES = ['close', 'park', 'drop', 'keep', 'tonight', 'reopen', 'dismiss', 'no'] as const;
export type FindingsMove = (typeof MOVES)[number];

/**
 * The work that the move `tonight` orders. `terms` is null if there is no seat. `briefs` has the items that have their
 * own brief.
 */
const TonightWork = z.object({ terms: Terms.nullable(), briefs: z.record(z.string(), z.string()) });
export type TonightWork = z.infer<typeof TonightWork>;

/** Findings that one answer can fairly settle together. The groups are listed in `detectors/drain/groups.ts`. */
export interface FindingsGroup {
  name: string;
  /** `these` is "this item" or "these 28 items", with another noun or an adjective if one is given. */
  question(these: (noun?: string) => string, n: number, rows: readonly CardRow[]): string;
  why: string;
  /** The first move is the recommendation. It must never throw work away. */
  moves: readonly [FindingsMove, ...FindingsMove[]];
  /** For a group whose question already has its one row's title: what the row is called instead. */
  rowTitle?: string;
  /** The group's place among the cards of this kind. */
  weight: number;
}

/** What the detectors found: quiet items, or faults that only the author can fix. */
export const findingsCard = cardKind({
  name: 'findings',
  topic: 'backlog',
  payload: TonightWork.extend({ group: z.string(), weight: z.number() }),
  moves: MOVES,
  ask(group: FindingsGroup, subject: string, rows: CardRow[], tonight: TonightWork) {
    const n = rows.length;
    const these = (noun = 'item'): string => `${n === 1 ? 'this' : `these ${numberInWords(n)}`} ${pluralize(n, noun)}`;
    const isAboutItems = rows.some(({ item }) => item !== null);
    const moves = group.moves.filter((move) => move !== 'tonight' || isAboutItems || tonight.terms);
    const does = sayMoves(group, isAboutItems, tonight);
    return {
      subject,
      origin: 'drain',
      payload: { group: group.name, weight: group.weight, ...tonight },
      question: group.question(these, n, rows),
      why: group.why,
      options: moves.map((name) => ({ name, does: does[name] })),
      // If the best move is not on offer, putting the matter off is not advice.
      recommendation: moves.includes(group.moves[0]) ? group.moves[0] : null,
      rows: rows.map((row) => ({ ...row, title: group.rowTitle ?? row.title })),
      blocks: [],
    };
  },
  undo: {
    close: 'restores',
    park: 'restores',
    drop: 'restores',
    keep: 'restores',
    tonight: 'restores',
    reopen: 'restores',
    dismiss: 'restores',
    no: 'restores',
  },
  rules: (card, { group, weight, ...tonight }) => ({
    rank: 50 + weight,
    standIn: standInFor(card, group),
    hasCheckboxes: true,
    isFromSweep: true,
    // A row that has moved since the last sweep must not be closed or dropped for being quiet.
    refreshBeforeAnswer: 'sources',
    enact: ({ store, ruling, move }) => enactOnFindings(store, { ...card, tonight }, { ...ruling, move }),
  }),
});

function sayMoves(
  { name }: FindingsGroup,
  isAboutItems: boolean,
  { terms }: TonightWork,
): Record<FindingsMove, string> {
  return {
    close: 'mark as done',
    park: 'set aside, to reopen whenever you like',
    drop: 'mark as not going to be done',
    keep: `${isAboutItems ? 'leave open' : 'leave it with you'}, and do not ask again for ${sayDuration(SNOOZE_DURATION)}`,
    tonight: terms
      ? `have a model do ${isAboutItems ? 'each ticked row' : 'the fix'}, within ${terms.cap === null ? 'its seat’s cap' : `${formatNumber(terms.cap)} tokens an attempt`}`
      : 'take it up yourself, as there is no seat; you are asked again if it stays quiet',
    reopen: 'open again here',
    dismiss: isAboutItems ? 'take your word that it is done' : 'it is meant to be so: do not ask again while it lasts',
    no: name === 'import' ? 'ask about them in smaller groups' : 'leave them to the other cards',
  };
}

function standInFor({ rows }: Card, group: string): { mayChoose: FindingsMove[] } | { never: string } {
  if (rows.some(({ item }) => item === null)) return { never: 'only you can fix it' };
  if (group === 'overdue' || group === 'long-overdue') return { never: 'only you can let a due date go' };
  return group === 'import' ? { never: 'it is about a whole backlog' } : { mayChoose: ['keep', 'park'] };
}

type FindingsCard = Card & { tonight: TonightWork };
type FindingsRuling = Ruling & { move: FindingsMove | null };

const STATE_AFTER: Partial<Record<FindingsMove, ItemState>> = {
  close: 'done',
  park: 'parked',
  drop: 'dropped',
  reopen: 'open',
};

/** What each move does to an item, in the past tense. The other moves leave it open. */
export const DONE_TO_ITEM: Partial<Record<FindingsMove, string>> = {
  close: 'closed',
  park: 'parked',
  drop: 'dropped',
  reopen: 'reopened',
  tonight: 'took up',
};

function enactOnFindings(store: Store, card: FindingsCard, ruling: FindingsRuling): EnactResult {
  const { move, except } = ruling;
  const findings = findingsOn(store, card.id);
  for (const { id } of findings) setFindingState(store, id, 'queued');
  if (move === 'no') return { did: 'They will come up on other cards.' };

  // A row that is left out is not decided, so nothing is done to it.
  const ticked = card.rows.filter((row) => !except.includes(rowId(row)));
  const tickedFindings = new Set(ticked.map(({ finding }) => finding));
  const rows = findings.filter(({ id }) => tickedFindings.has(id));
  if (itemsOn(card).length === 0) return enactOnFaults(store, card, ruling, rows);

  const moved = rows.filter((finding) => enactOnItem(store, ruling, card, finding)).length;
  const left = card.rows.length - moved;
  const unmoved = ticked.length - moved;
  const rest = [
    ...(unmoved > 0 ? [`left ${unmoved} that had moved since`] : []),
    ...(except.length > 0 ? [`left ${except.length} still to decide`] : []),
  ];
  if (move === 'tonight') {
    const verb = card.tonight.terms ? 'commissioned' : 'noted that you are taking up';
    return { moved, left, did: asSentence(listOf([`${verb} ${count(moved, 'item')}`, ...rest])) };
  }
  if (move === 'dismiss') return { did: `${count(ticked.length, 'item')} taken as done, on your word.` };
  const verb = move && DONE_TO_ITEM[move];
  if (verb) {
    const summary = asSentence(listOf([`${verb} ${count(moved, 'item')}`, ...rest]));
    const undo = move === 'reopen' ? '' : ' "steward item reopen ID" undoes one.';
    return { moved, left, did: `${summary}${undo}` };
  }
  const noted = move === null ? 'Your words are noted on each row. ' : '';
  return {
    moved,
    left,
    did: `${noted}${count(unmoved, 'item')} left as ${pluralize(unmoved, 'it is', 'they are')}, and not asked about again for ${sayDuration(SNOOZE_DURATION)}.`,
  };
}

/** Returns whether the item changed state, or was chosen for tonight. */
function enactOnItem(store: Store, ruling: FindingsRuling, card: FindingsCard, finding: Finding): boolean {
  const item = getItem(store, finding.item ?? '');
  // If an item moved after the card was written, the card is out of date for it, so the move does not apply.
  const move = hasMovedSince(store, item, finding, card) ? null : ruling.move;
  signalAnswer(store, ruling, item.id);

  const to = (move && STATE_AFTER[move]) || item.state;
  if (to !== item.state) return moveItem(store, item, to, 'ruling');
  resolveFindingsOfItem(store, item.id, move === 'tonight' ? null : ruling.at + SNOOZE_DURATION);
  if (move === 'tonight') commissionItem(store, card.tonight.terms, ruling, item, card.tonight.briefs[item.id]);
  return move === 'tonight';
}

/** The rows that an answer left out, less those that have moved since the card was written. */
export function rowsStillToDecide(store: Store, card: Card, { move, except }: Ruling): CardRow[] {
  if (move === 'no') return [];
  return card.rows.filter((row) => {
    const [finding] = except.includes(rowId(row)) ? findingsNamed(store, row.finding ?? '') : [];
    if (finding?.state !== 'queued') return false;
    return row.item === null || !hasMovedSince(store, getItem(store, row.item), finding, card);
  });
}

function hasMovedSince(
  store: Store,
  { id, lastSignalAt }: Item,
  { detector, since }: Finding,
  { openedAt }: Card,
): boolean {
  if ((lastSignalAt ?? since) > (detector === 'silence' ? since : Math.max(since, openedAt))) return true;
  return commissionsOf(store, id).some(({ state }) => PENDING_STATES.includes(state));
}

function enactOnFaults(
  store: Store,
  card: FindingsCard,
  ruling: FindingsRuling,
  ticked: readonly Finding[],
): EnactResult {
  const { move, at } = ruling;
  const { tonight } = card;
  for (const { id } of ticked) snoozeFinding(store, id, move === 'dismiss' ? DISMISSED : at + SNOOZE_DURATION);
  if (move !== 'tonight' || ticked.length === 0 || !tonight.terms) {
    return {
      did: `${count(ticked.length, 'finding')} ${move === 'dismiss' ? 'dismissed' : `snoozed for ${sayDuration(SNOOZE_DURATION)}`}. "steward finding list" shows each until its cause has gone.`,
    };
  }

  const isBase = ticked.some((finding) => finding.class === 'base-red');
  const { title, terms } = isBase ? fixForBase(store, tonight.terms) : fixForBreaches(ticked, tonight.terms);
  const commission = commissionItem(store, terms, ruling, addItem(store, title), undefined, true);
  if (commission) {
    for (const { id } of ticked) {
      unsnoozeFindings(store, id);
      markCommissioned(store, id, commission);
    }
  }
  return { did: `${commission} is in line, to fix ${isBase ? 'the base' : count(ticked.length, 'place')}.` };
}

function fixForBreaches(findings: readonly Finding[], terms: Terms): { title: string; terms: Terms } {
  const names = findings.map(({ about }) => about ?? '');
  const places = findings.map(({ about, because }) => `- ${JSON.stringify(about)}: ${because}`);
  const brief = `Fix each of these, so that the ruling that it breaks is kept:\n${places.join('\n')}`;
  return { title: `Bring ${someOf(names, 3)} into line with the rulings`, terms: { ...terms, brief } };
}

function commissionItem(
  store: Store,
  terms: Terms | null,
  ruling: Ruling,
  { id: item, title }: Item,
  itemBrief: string | undefined,
  ownsItem = false,
): string | null {
  if (!terms) return null;
  const brief = [itemBrief ?? terms.brief, ruling.note].filter(Boolean).join('\n\n');
  const id = insertCommission(store, {
    item,
    title,
    terms: { ...terms, brief },
    urgent: false,
    spare: false,
    after: [],
    ownsItem,
    origin: 'author',
    dedupeKey: null,
    carryOver: NO_CARRY_OVER,
    createdAt: store.clock.now(),
  });
  record(store, { type: 'commission.added', commission: id, title });
  return id;
}
