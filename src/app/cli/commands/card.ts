import { sayDuration } from '../../../core/duration.js';
import { type Card, DONE_TO_ITEM, type Ruling } from '../../../core/records/card.js';
import { agree, count, listOf } from '../../../core/words.js';
import { answerCard } from '../../../decisions/answer.js';
import { resolveCard } from '../../../decisions/cards.js';
import { type Enactment, enactRulings, KEPT_FOR } from '../../../decisions/enact.js';
import { refreshRegistry } from '../../../registry/refresh.js';
import { allCards, getCard, openCards } from '../../../store/cards.js';
import { rulingOn } from '../../../store/rulings.js';
import { cardJson } from '../../json.js';
import type { Invocation } from '../invocation.js';
import { columns, fields, indented, paragraphs, wrapped } from '../layout.js';
import type { Output } from '../output.js';

export function list(invocation: Invocation, options: { all?: boolean }): Output {
  const { store } = invocation.read();
  const cards = options.all ? allCards(store) : openCards(store);
  const rows = cards.map(({ id, state, question, options: choices }) => {
    return [id, state === 'open' ? choices.map(({ name }) => name).join('|') : state, question];
  });
  const how =
    'See one with "steward card show ID". Answer with "steward card answer ID CHOICE"; the first choice is the suggestion.';
  return {
    json: cards.map((card) => cardJson(card, rulingOn(store, card.id))),
    text: cards.length > 0 ? paragraphs(columns(rows), wrapped(how)) : 'No cards are waiting for you.',
  };
}

export function show(invocation: Invocation, id: string): Output {
  const { store } = invocation.read();
  const card = resolveCard(store, id);
  const ruling = rulingOn(store, card.id);
  const rows = fields(card.rows.map(({ item, ref, title, note }) => [ref ?? item, `${title}\n  ${note}`]));
  const options = card.options.map(({ name, does }) => [
    name,
    `${does}${name === card.recommendation ? ' (suggested)' : ''}`,
  ]);
  const except = card.rows.length > 1 && card.blocks.length === 0 ? ' [--except ITEM]' : '';
  const state = ruling
    ? `Answered: ${ruling.choice}${ruling.note ? ` (${ruling.note})` : ''}`
    : 'Withdrawn: what it asked about has moved on.';
  return {
    json: cardJson(card, ruling),
    text: paragraphs(
      `${card.id}: ${card.question}\n${wrapped(card.why)}`,
      indented(rows),
      card.state === 'open' ? `steward card answer ${card.id} CHOICE${except}\n${columns(options, '  ')}` : state,
    ),
  };
}

export async function answer(
  invocation: Invocation,
  id: string,
  choice: string,
  options: { note?: string; except?: string[] },
): Promise<Output> {
  const { store, workspace, config } = invocation.amend();
  const except = (options.except ?? []).flatMap((names) => names.split(',')).map((name) => name.trim());
  const { id: cardId, origin, state } = resolveCard(store, id);
  // A row that has moved since the last sweep must not be closed or dropped for being quiet.
  if (origin === 'drain' && state === 'open') await refreshRegistry(store, workspace.root, config, invocation.progress);
  const { ruling, repeated } = answerCard(store, cardId, {
    choice,
    note: options.note?.trim() || null,
    except,
    channel: 'cli',
  });
  const enactment = enactRulings(store).find((done) => done.ruling === ruling.id);
  const card = getCard(store, cardId);
  const result = enactment && !repeated ? sayEnacted(card, ruling, enactment) : 'That answer is on record.';
  return { json: cardJson(card, ruling), text: `${card.id}: ${result}` };
}

function sayEnacted({ blocks, origin }: Card, { move }: Ruling, { moved, left }: Enactment): string {
  if (origin === 'seat') return move === 'retry' ? 'the seat is tried as soon as there is work for it.' : 'noted.';
  if (blocks.length > 0) {
    const goesOn = origin === 'model' ? move !== 'cancel' : move === 'retry';
    return `${listOf(blocks)} ${agree(blocks.length, 'is', 'are')} ${goesOn ? 'back in line' : origin === 'gate' ? 'left as it stands' : 'cancelled'}.`;
  }
  const verb = move && DONE_TO_ITEM[move];
  if (!verb) {
    const noted = move === null ? 'Your words are noted on each row. ' : '';
    return `${noted}${count(left, 'item')} left open, and not asked about again for ${sayDuration(KEPT_FOR)}.`;
  }
  const parts = [
    `${verb} ${count(moved, 'item')}`,
    ...(left > 0 ? [`left ${left} that you excepted or that had moved since`] : []),
  ];
  return `${listOf(parts)}. Your tracker is not edited; "steward item reopen ID" undoes one.`;
}
