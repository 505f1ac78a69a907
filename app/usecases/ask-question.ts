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
import type { Session } from '../session.js';
import { rulingJson } from '../views/decisions.js';
import type { CardDetails } from './details.js';
import { cardDetails, rulingDetails } from './details.js';

/** A question from outside any attempt. */
export interface Asked {
  question: string;
  item?: string | undefined;
  topic?: string | undefined;
  options?: string[] | undefined;
  reopens?: string | undefined;
  because?: string | undefined;
}

const FROM = {
  cli: { why: 'It was asked from the command line.', reopens: '--reopens', because: '--because TEXT' },
  mcp: { why: 'One of your agents asks this, in its own words.', reopens: '"reopens":', because: '"because"' },
};

function checkAsked({ question, options = [], reopens, because = '' }: Asked, via: keyof typeof FROM): void {
  if (oneLine(question) === '') throw new StewardError('usage', 'The question is empty.');
  checkNoteSize('The question', [question, because, ...options].join(''));
  if ((reopens === undefined) !== (because.trim() === ''))
    throw new StewardError(
      'usage',
      `Give ${FROM[via].reopens} RULING and ${FROM[via].because} together: say what has changed since the ruling.`,
    );
}

/** Puts a question on a card. If it has been ruled on, the error holds the ruling. */
export function askQuestion(session: Session, given: Asked, via: keyof typeof FROM): CardDetails {
  checkAsked(given, via);
  const { question, options = [], because = '' } = given;
  const { store } = given.item === undefined && given.reopens === undefined ? session.write() : session.amend();
  const item = given.item === undefined ? null : resolveItem(store, given.item);
  const reopens = given.reopens === undefined ? null : { ruling: resolveRuling(store, given.reopens).id, because };
  const asked = ask(store, {
    question,
    about: item?.id ?? null,
    topic: asTopic(given.topic),
    options,
    reopens,
    blocks: [],
    origin: 'cli',
    why: `${FROM[via].why} Your answer becomes a ruling.`,
    rows: item ? [rowFor(store, { item: item.id, title: item.title }, '')] : [],
  });
  if ('card' in asked) return cardDetails(store, getCard(store, asked.card));
  const { ruling } = asked;
  const message = `That has been ruled on, so it was not asked. ${sayRuling(ruling)}\nIf something has changed since, add ${FROM[via].reopens} ${ruling.id} ${via === 'mcp' ? 'and ' : ''}${FROM[via].because}.`;
  throw new StewardError('already-ruled', message, { ruling: rulingJson(rulingDetails(store, ruling)) });
}
