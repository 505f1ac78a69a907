import { type Card, MORNING_CARDS } from '../../core/records/card.js';
import { capitalize, countInWords, numberInWords, pluralize } from '../../core/text/words.js';
import type { Facts } from '../facts/facts.js';
import { toPage } from '../render/links.js';
import { prose } from '../render/markdown.js';
import { storedKey } from '../render/tell-once.js';
import { type Entry, routine, spokenEntry } from './section.js';

/** A card is told once. The same card comes up again only if it is asked again. */
export function onceFor({ cards, told }: Facts, { id, count }: Card): NonNullable<Entry['once']> {
  const earlier = cards.length - newCards({ cards, told }).length;
  return {
    key: keyOf({ id, count }),
    reminder: `${countInWords(earlier, 'question waits', 'questions wait')} for you`,
  };
}

function keyOf({ id, count }: Pick<Card, 'id' | 'count'>): string {
  return `${id}/${count}`;
}

/** The cards that no report has shown yet, and that this one shows. On a first morning, all of them. */
function newCards({ cards, told }: Pick<Facts, 'cards' | 'told'>): Card[] {
  const shown = cards.slice(0, MORNING_CARDS);
  const unseen = shown.filter((card) => !told.includes(storedKey(keyOf(card))));
  return unseen.length === shown.length ? cards : unseen;
}

/** For the short version: how many questions are new. */
export function questionSummary(facts: Facts): Entry[] {
  const { cards, backlog, span } = facts;
  const fresh = newCards(facts).length;
  // The counts come from the sweep. Only a night report uses them, because it is written before the author can answer.
  const { quiet = 0, carded = 0, queued = 0, snoozed = 0 } = (span.kind === 'night' && backlog.counts) || {};
  const all = carded === quiet ? 'every quiet item' : `${numberInWords(carded)} of the quiet items`;
  const covers = carded > 1 ? `, and ${pluralize(cards.length, 'it covers', 'together they cover')} ${all}` : '';
  const text =
    fresh < cards.length
      ? `${capitalize(countInWords(fresh, 'new question waits', 'new questions wait'))} for you.`
      : prose(
          `${capitalize(countInWords(fresh, 'question waits', 'questions wait'))} for you${span.isCurrent ? '' : ' still'}${covers}.`,
          queued > 0 && `Another ${numberInWords(queued)} will come up as you answer.`,
        );
  const notAsked = prose(
    queued > 0 && cards.length === 0 && `No question was raised about ${countInWords(queued, 'quiet item')}.`,
    snoozed > 0 &&
      `You chose to keep ${numberInWords(snoozed)}, so Steward is not asking about ${pluralize(snoozed, 'it', 'them')} yet.`,
  );
  return [...spokenEntry(fresh > 0 && text, toPage('cards')), ...routine(spokenEntry(notAsked, toPage('findings')))];
}
