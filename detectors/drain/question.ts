import type { CardPayload, CardRow, Move, Question } from '../../core/records/card.js';
import { agree, figure, numeral } from '../../core/text/words.js';
import { sayDuration } from '../../core/time/duration.js';
import { KEPT_FOR } from '../../decisions/cards.js';
import type { Group } from './groups.js';
import { type Ranked, whyRanked } from './rank.js';

/** How a card stands to work: the terms that `tonight` would order it on, if there is a seat, and any briefs of its own. */
export type Orders = Pick<Extract<CardPayload, { kind: 'findings' }>, 'terms' | 'briefs'>;

function does(move: Move, { name }: Group, isAboutItems: boolean, { terms }: Orders): string {
  const phrases: Partial<Record<Move, string>> = {
    close: 'mark as done',
    park: 'set aside, to reopen whenever you like',
    drop: 'mark as not going to be done',
    keep: `${isAboutItems ? 'leave open' : 'leave it with you'}, and do not ask again for ${sayDuration(KEPT_FOR)}`,
    tonight: terms
      ? `have a model do ${isAboutItems ? 'each ticked row' : 'the mending'}, within ${figure(terms.cap ?? 0)} tokens an attempt`
      : 'take it up yourself, as there is no seat; you are asked again if it stays quiet',
    reopen: 'open again here',
    dismiss: isAboutItems ? 'take your word that it is done' : 'it is meant to be so: do not ask again while it lasts',
    no: name === 'import' ? 'ask about them in smaller groups' : 'leave them to the other cards',
  };
  return phrases[move] ?? move;
}

export function questionFor(group: Group, subject: string, members: readonly Ranked[], orders: Orders): Question {
  const n = members.length;
  const these = (noun = 'item'): string => `${n === 1 ? 'this' : `these ${numeral(n)}`} ${agree(n, noun)}`;
  const isAboutItems = members.some(({ item }) => item);
  const moves = group.moves.filter((move) => move !== 'tonight' || isAboutItems || orders.terms);
  return {
    subject,
    origin: 'drain',
    payload: { kind: 'findings', group: group.name, weight: group.weight, ...orders },
    question: group.question(these, n),
    why: group.why,
    options: moves.map((name) => ({ name, does: does(name, group, isAboutItems, orders) })),
    recommendation: group.moves[0],
    rows: members.map((ranked): CardRow => {
      const { finding, item } = ranked;
      const brief = item && orders.briefs[item.id];
      const note = `${whyRanked(ranked)}${brief ? `. The brief: ${brief}` : ''}`;
      return {
        item: item?.id ?? null,
        finding: finding.id,
        ref: item?.ref ?? null,
        title: item?.title ?? finding.about ?? '',
        note,
      };
    }),
    blocks: [],
  };
}
