import { checkSize, LIMITS } from '../../../core/limits.js';
import { clip } from '../../../core/text/text.js';
import { agree, figure, listOf } from '../../../core/text/words.js';
import { retractCard } from '../../../decisions/ask.js';
import { resolveCard } from '../../../decisions/cards.js';
import { rankedCards } from '../../../decisions/rank.js';
import { veto as vetoAnswer } from '../../../decisions/veto.js';
import { refreshOffers } from '../../../orchestrator/actions/refresh-offers.js';
import { allCards } from '../../../store/cards.js';
import { rulingOn } from '../../../store/rulings.js';
import { checkAsked, inquire } from '../../usecases/ask-question.js';
import { cardJson } from '../../views/decisions.js';
import type { Invocation } from '../invocation.js';
import { columns, paragraphs, wrapped } from '../layout.js';
import type { Output } from '../output.js';
import { cardEnding, cardText } from './card-text.js';

export function list(invocation: Invocation, options: { all?: boolean }): Output {
  const { store } = invocation.read();
  const cards = options.all ? allCards(store) : rankedCards(store);
  const rows = cards.map(({ id, state, question, options: choices, count: asked }) => {
    const stands =
      state === 'answered' && rulingOn(store, id)?.warrant === 'stand-in' ? 'answered by the stand-in' : state;
    return [
      id,
      state === 'open' ? clip(choices.map(({ name }) => name).join('|'), 36) : stands,
      `${question}${asked > 1 ? ` (asked ${figure(asked)} times)` : ''}`,
    ];
  });
  const how =
    'Go through them with "steward card review", or see one with "steward card show ID" and answer it with "steward card answer ID CHOICE".';
  return {
    json: cards.map((card) => cardJson(store, card)),
    text:
      cards.length > 0
        ? paragraphs(columns(rows), cards.some(({ state }) => state === 'open') && wrapped(how))
        : 'No cards are waiting for you.',
  };
}

export function show(invocation: Invocation, id: string): Output {
  const { store } = invocation.read();
  const card = resolveCard(store, id);
  return { json: cardJson(store, card), text: paragraphs(cardText(store, card), cardEnding(store, card)) };
}

export async function answer(
  invocation: Invocation,
  id: string,
  choice: string,
  options: { note?: string; except?: string[] },
): Promise<Output> {
  const session = invocation.amend();
  const { decide } = await import('../../usecases/answer-card.js');
  const except = (options.except ?? []).flatMap((names) => names.split(',')).map((name) => name.trim());
  const given = { choice, note: options.note?.trim() || null, except, channel: 'cli' } as const;
  const { card, said, fault } = await decide(session, id, given, invocation.progress, invocation.signal);
  if (fault) throw fault;
  return { json: { ...cardJson(session.store, card), said }, text: `${card.id}: ${said}` };
}

interface AskOptions {
  item?: string;
  topic?: string;
  option?: string[];
  reopens?: string;
  because?: string;
}

export function ask(invocation: Invocation, question: string, options: AskOptions): Output {
  const asked = { ...options, question, options: options.option };
  checkAsked(asked, 'cli');
  const { store } =
    options.item === undefined && options.reopens === undefined ? invocation.write() : invocation.amend();
  const card = inquire(store, asked, 'cli');
  return {
    json: cardJson(store, card),
    text: paragraphs(card.count > 1 && 'That is on a card already, which now counts it.', cardText(store, card)),
  };
}

export function retract(invocation: Invocation, id: string): Output {
  const { store } = invocation.amend();
  const { card, cancelled } = retractCard(store, id);
  const work =
    cancelled.length > 0
      ? ` ${listOf(cancelled)}, which waited on it, ${agree(cancelled.length, 'is', 'are')} cancelled.`
      : '';
  const again = card.payload.kind === 'findings' ? ' The next sweep asks again about whatever is still quiet.' : '';
  return { json: cardJson(store, card), text: `${card.id} is ${card.state}.${work}${again}` };
}

export function veto(invocation: Invocation, id: string, options: { because?: string }): Output {
  const { store, workspace, config } = invocation.amend();
  checkSize('--because', Buffer.byteLength(options.because ?? ''), LIMITS.noteBytes);
  const { card, ruling, undone } = vetoAnswer(store, id, options.because?.trim() || null);
  refreshOffers(store, workspace.root, config);
  return {
    json: { ...cardJson(store, card), vetoed: ruling.id, undone },
    text: [
      `The stand-in’s answer, ${ruling.id}, is vetoed.`,
      ...undone,
      ...(card.state === 'open' ? [`${card.id} is open for your own answer.`] : []),
    ].join('\n'),
  };
}
