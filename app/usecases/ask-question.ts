import { StewardError } from '../../core/errors.js';
import { checkNoteSize } from '../../core/limits.js';
import { sayRuling } from '../../core/records/ruling.js';
import { oneLine } from '../../core/text/text.js';
import { ask } from '../../decisions/ask.js';
import { rowFor } from '../../decisions/cards.js';
import { resolveRuling } from '../../decisions/rulings.js';
import { asTopic } from '../../decisions/subject.js';
import { resolveItem } from '../../registry/items.js';
import { getCard } from '../../store/cards.js';
import { redactInput } from '../../store/redact.js';
import type { Session } from '../session.js';
import { rulingJson } from '../views/decisions.js';
import type { CardDetails } from './details.js';
import { cardDetails, rulingDetails } from './details.js';

/** A question from the CLI or from an MCP client, not from an attempt. */
export interface QuestionInput {
  question: string;
  item?: string | undefined;
  topic?: string | undefined;
  options?: string[] | undefined;
  reopens?: string | undefined;
  because?: string | undefined;
}

const WORDING = {
  cli: { why: 'It was asked from the command line.', reopens: '--reopens', because: '--because TEXT' },
  mcp: { why: 'One of your agents asks this, in its own words.', reopens: '"reopens":', because: '"because"' },
};

function checkQuestion(
  { question, options = [], reopens, because = '' }: QuestionInput,
  via: keyof typeof WORDING,
): void {
  if (oneLine(question) === '') throw new StewardError('usage', 'The question is empty.');
  checkNoteSize('The question', [question, because, ...options].join(''));
  if ((reopens === undefined) !== (because.trim() === ''))
    throw new StewardError(
      'usage',
      `Give ${WORDING[via].reopens} RULING and ${WORDING[via].because} together: say what has changed since the ruling.`,
    );
}

/** Puts a question on a card. If a ruling already answers it, this throws an error that holds the ruling. */
export function askQuestion(session: Session, input: QuestionInput, via: keyof typeof WORDING): CardDetails {
  checkQuestion(input, via);
  const { store } = input.item === undefined && input.reopens === undefined ? session.write() : session.amend();
  const { question, topic, options = [], because = '' } = redactInput(store, input);
  const item = input.item === undefined ? null : resolveItem(store, input.item);
  const reopens = input.reopens === undefined ? null : { ruling: resolveRuling(store, input.reopens).id, because };
  const result = ask(store, {
    question,
    about: item?.id ?? null,
    topic: asTopic(topic),
    options,
    reopens,
    blocks: [],
    origin: 'cli',
    why: `${WORDING[via].why} Your answer becomes a ruling.`,
    rows: item ? [rowFor(store, { item: item.id, title: item.title }, '')] : [],
  });
  if ('card' in result) return cardDetails(store, getCard(store, result.card));
  const { ruling } = result;
  const message = `That has been ruled on, so it was not asked. ${sayRuling(ruling)}\nIf something has changed since, add ${WORDING[via].reopens} ${ruling.id} ${via === 'mcp' ? 'and ' : ''}${WORDING[via].because}.`;
  throw new StewardError('already-ruled', message, { ruling: rulingJson(rulingDetails(store, ruling)) });
}
