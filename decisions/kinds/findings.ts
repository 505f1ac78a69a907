import { type Card, type CardPayload, DONE_TO_ITEM, itemsOn, type Move } from '../../core/records/card.js';
import { NO_CARRY_OVER, PENDING_STATES } from '../../core/records/commission.js';
import { DISMISSED, type Finding } from '../../core/records/finding.js';
import type { Item, ItemState } from '../../core/records/item.js';
import type { Ruling } from '../../core/records/ruling.js';
import { agree, count, listOf, sentence, someOf } from '../../core/text/words.js';
import { sayDuration } from '../../core/time/duration.js';
import { addItem, moveItem } from '../../registry/items.js';
import { commissionsOf, insertCommission } from '../../store/commissions.js';
import { addConsequence } from '../../store/enactments.js';
import { record } from '../../store/events.js';
import {
  findingsOn,
  markCommissioned,
  setFindingState,
  settleFindings,
  snoozeFinding,
  wakeFindings,
} from '../../store/findings.js';
import { getItem } from '../../store/items.js';
import { addSignal } from '../../store/signals.js';
import type { Store } from '../../store/store.js';
import { KEPT_FOR } from '../cards.js';
import type { Done } from '../rulings.js';

type FindingsCard = Card & { payload: Extract<CardPayload, { kind: 'findings' }> };

const STATE_AFTER: Partial<Record<Move, ItemState>> = {
  close: 'done',
  park: 'parked',
  drop: 'dropped',
  reopen: 'open',
};

export function enactOnFindings(store: Store, card: FindingsCard, ruling: Ruling): Done {
  const { move, except } = ruling;
  const findings = findingsOn(store, card.id);
  for (const { id } of findings) setFindingState(store, id, 'queued');
  if (move === 'no') return { did: 'They will come up on other cards.' };

  const shown = new Map(card.rows.map((row) => [row.finding, row]));
  const rows = findings.filter(({ id }) => shown.has(id));
  if (itemsOn(card).length === 0) return enactOnFaults(store, card, ruling, rows);

  const moved = rows.filter((finding) => enactOnItem(store, ruling, card, finding)).length;
  const left = card.rows.length - moved;
  const rest =
    left > 0
      ? [
          `left ${left} that ${except.length === left ? 'you excepted' : except.length === 0 ? 'had moved since' : 'you excepted or that had moved since'}`,
        ]
      : [];
  if (move === 'tonight')
    return {
      moved,
      left,
      did: sentence(
        listOf([
          `${card.payload.terms ? 'commissioned' : 'noted that you are taking up'} ${count(moved, 'item')}`,
          ...rest,
        ]),
      ),
    };
  if (move === 'dismiss')
    return { did: `${count(card.rows.length - except.length, 'item')} taken as done, on your word.` };
  const verb = move && DONE_TO_ITEM[move];
  if (verb)
    return {
      moved,
      left,
      did: `${sentence(listOf([`${verb} ${count(moved, 'item')}`, ...rest]))}${move === 'reopen' ? '' : ' "steward item reopen ID" undoes one.'}`,
    };
  const noted = move === null ? 'Your words are noted on each row. ' : '';
  return {
    moved,
    left,
    did: `${noted}${count(left, 'item')} left as ${agree(left, 'it is', 'they are')}, and not asked about again for ${sayDuration(KEPT_FOR)}.`,
  };
}

/** Returns whether the item changed state, or was taken up. */
function enactOnItem(store: Store, ruling: Ruling, card: FindingsCard, finding: Finding): boolean {
  const item = getItem(store, finding.item ?? '');
  const leftOut = ruling.except.includes(item.id);
  // Left out of "accept these as done", it is still in doubt.
  if (leftOut && item.state === 'done') return false;
  // A row that came back to life after the card was written is no longer what the author was told it was.
  const move = leftOut || hasRevived(store, item, finding, card) ? null : ruling.move;
  signalAnswer(store, ruling, item.id, leftOut ? `Left out of the answer to ${card.id}` : undefined);

  const to = (move && STATE_AFTER[move]) || item.state;
  addConsequence(store, ruling.id, { kind: 'item', subject: item.id, to });
  if (to !== item.state) return moveItem(store, item, to, 'ruling');
  settleFindings(store, item.id, move === 'tonight' ? null : ruling.at + KEPT_FOR);
  if (move === 'tonight') order(store, card, ruling, item, card.payload.briefs[item.id]);
  return move === 'tonight';
}

function hasRevived(
  store: Store,
  { id, lastSignalAt }: Item,
  { detector, since }: Finding,
  { openedAt }: Card,
): boolean {
  if ((lastSignalAt ?? since) > (detector === 'silence' ? since : Math.max(since, openedAt))) return true;
  return commissionsOf(store, id).some(({ state }) => PENDING_STATES.includes(state));
}

function enactOnFaults(store: Store, card: FindingsCard, ruling: Ruling, findings: readonly Finding[]): Done {
  const { move, except, at } = ruling;
  const ticked = findings.filter(({ id }) => !except.includes(id));
  for (const finding of findings)
    snoozeFinding(store, finding.id, move === 'dismiss' && ticked.includes(finding) ? DISMISSED : at + KEPT_FOR);
  if (move !== 'tonight' || ticked.length === 0) {
    return {
      did: `${count(ticked.length, 'finding')} ${move === 'dismiss' ? 'dismissed' : `snoozed for ${sayDuration(KEPT_FOR)}`}. "steward finding list" shows each until its cause has gone.`,
    };
  }

  const item = addItem(
    store,
    `Bring ${someOf(
      ticked.map(({ about }) => about ?? ''),
      3,
    )} into line with the rulings`,
  );
  const places = ticked.map(({ about, because }) => `- ${JSON.stringify(about)}: ${because}`);
  const commission = order(
    store,
    card,
    ruling,
    item,
    `Mend each of these, so that the ruling that it breaks is kept:\n${places.join('\n')}`,
    true,
  );
  for (const { id } of commission ? ticked : []) {
    wakeFindings(store, id);
    markCommissioned(store, id, commission ?? '');
  }
  return { did: `${commission} is in line, to mend ${count(ticked.length, 'place')}.` };
}

function order(
  store: Store,
  { payload: { terms } }: FindingsCard,
  ruling: Ruling,
  { id: item, title }: Item,
  own: string | undefined,
  ownsItem = false,
): string | null {
  if (!terms) return null;
  const brief = [own ?? terms.brief, ruling.note].filter(Boolean).join('\n\n');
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
  addConsequence(store, ruling.id, { kind: 'commission', subject: id, state: 'queued', sequel: NO_CARRY_OVER });
  return id;
}

/** Every answer of the author's moves the item. The stand-in's is Steward's own doing, and so no sign of life. */
export function signalAnswer(
  store: Store,
  ruling: Ruling,
  item: string,
  said = `Answered ${ruling.card}: ${ruling.choice}`,
): void {
  if (ruling.warrant !== 'author') return;
  addSignal(store, {
    item,
    kind: 'answer',
    at: ruling.at,
    text: ruling.note ? `${said} (${ruling.note})` : said,
    closes: false,
  });
}
