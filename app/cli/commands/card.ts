import { clip } from '../../../core/text/text.js';
import { formatNumber, listOf, pluralize } from '../../../core/text/words.js';
import { askQuestion } from '../../usecases/ask-question.js';
import * as cards from '../../usecases/cards.js';
import { vetoCard } from '../../usecases/veto-card.js';
import { cardJson } from '../../views/decisions.js';
import type { Invocation } from '../invocation.js';
import { columns, paragraphs, wrapParagraph } from '../layout.js';
import { splitAtCommas } from '../option-parsers.js';
import type { Output } from '../output.js';
import { cardFooter, cardText, undoHint } from './card-text.js';

export function list({ session }: Invocation, options: { all?: boolean }): Output {
  const listed = options.all ? cards.listAll(session) : cards.listOpen(session);
  const rows = listed.map(({ id, state, question, options: choices, answer: ruling, count: timesAsked }) => {
    const stateLabel = ruling?.warrant === 'stand-in' ? 'answered by the stand-in' : state;
    return [
      id,
      state === 'open' ? clip(choices.map(({ name }) => name).join('|'), 36) : stateLabel,
      `${question}${timesAsked > 1 ? ` (asked ${formatNumber(timesAsked)} times)` : ''}`,
    ];
  });
  const hint =
    'Go through them with "steward card review", or see one with "steward card show ID" and answer it with "steward card answer ID CHOICE".';
  return {
    json: listed.map(cardJson),
    text:
      listed.length > 0
        ? paragraphs(columns(rows), listed.some(({ state }) => state === 'open') && wrapParagraph(hint))
        : 'No cards are waiting for you.',
  };
}

export function show({ session }: Invocation, id: string): Output {
  const card = cards.show(session, id);
  return { json: cardJson(card), text: paragraphs(cardText(card), cardFooter(card)) };
}

export async function answer(
  { session, progress, signal }: Invocation,
  id: string,
  choice: string,
  options: { note?: string; except?: string[]; commit?: string },
): Promise<Output> {
  const { answerCard } = await import('../../usecases/answer-card.js');
  const note = options.note?.trim() || null;
  const input = {
    choice,
    note,
    except: splitAtCommas(options.except),
    commit: options.commit,
    channel: 'cli',
  } as const;
  const { card, said } = await answerCard(session, id, input, progress, signal);
  return { json: { ...cardJson(card), said }, text: [`${card.id}: ${said}`, ...undoHint(card)].join('\n') };
}

export async function undo({ session, progress, signal }: Invocation, id: string): Promise<Output> {
  const { undoCard } = await import('../../usecases/undo-card.js');
  const { card, said } = await undoCard(session, id, progress, signal);
  return { json: { ...cardJson(card), said }, text: said };
}

interface AskOptions {
  item?: string;
  topic?: string;
  option?: string[];
  reopens?: string;
  because?: string;
}

export function ask({ session }: Invocation, question: string, options: AskOptions): Output {
  const card = askQuestion(session, { ...options, question, options: options.option }, 'cli');
  return {
    json: cardJson(card),
    text: paragraphs(card.count > 1 && 'That is on a card already, which now counts it.', cardText(card)),
  };
}

export function retract({ session }: Invocation, id: string): Output {
  const { card, cancelled } = cards.retract(session, id);
  const cancelledNote =
    cancelled.length > 0
      ? ` ${listOf(cancelled)}, which waited on it, ${pluralize(cancelled.length, 'is', 'are')} cancelled.`
      : '';
  const sweepNote = card.isFromSweep ? ' The next sweep asks again about whatever is still quiet.' : '';
  return { json: cardJson(card), text: `${card.id} is ${card.state}.${cancelledNote}${sweepNote}` };
}

export function veto({ session }: Invocation, id: string, options: { because?: string }): Output {
  const { card, vetoed, undone } = vetoCard(session, id, options.because ?? null);
  return {
    json: { ...cardJson(card), vetoed, undone },
    text: [
      `The stand-in’s answer, ${vetoed}, is vetoed.`,
      ...undone,
      ...(card.state === 'open' ? [`${card.id} is open for your own answer.`] : []),
    ].join('\n'),
  };
}
