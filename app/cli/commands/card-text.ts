import { rowId } from '../../../core/records/card.js';
import { sayRuling, whyNotInForce } from '../../../core/records/ruling.js';
import { clip } from '../../../core/text/text.js';
import { figure, listOf } from '../../../core/text/words.js';
import type { CardDetails } from '../../usecases/details.js';
import { columns, fields, indented, paragraphs, wrapped } from '../layout.js';

const RELATED_SHOWN = 3;

/** A card's question and all that bears on it, for a person. */
export function cardText(card: CardDetails): string {
  const { id, question, why, evidence, rows, related, topic, hasTicks, holdsUp, count: asked } = card;
  const rulings = related.slice(0, RELATED_SHOWN).map((ruling) => wrapped(clip(sayRuling(ruling), 600), '  '));
  if (related.length > RELATED_SHOWN)
    rulings.push(`  And ${listOf(related.slice(RELATED_SHOWN).map((ruling) => ruling.id))}.`);
  const facts = fields([
    ...(hasTicks ? [] : rows.map(({ item, ref, title }) => ['Item', `${ref ?? item}: ${title}`] as const)),
    ['Topic', card.isOpenQuestion && topic !== 'question' ? topic : null],
    ['Holds up', holdsUp.join(', ')],
    ['Asked', asked > 1 ? `${figure(asked)} times` : null],
    ...evidence,
  ]);
  return paragraphs(
    `${wrapped(`${id}: ${question}`)}\n${wrapped(why)}`,
    hasTicks && indented(fields(rows.map((row) => [row.ref ?? rowId(row), `${row.title}\n  ${row.note}`]))),
    indented(facts),
    related.length > 0 && `Rulings that may bear on it:\n${rulings.join('\n')}`,
  );
}

/** How to answer it, or how it was. */
export function cardEnding(card: CardDetails): string {
  const { id, state, options, recommendation, rows, hasTicks, answer: ruling } = card;
  if (state === 'open') {
    const choices = options.map(({ name, does }) => [name, `${does}${name === recommendation ? ' (suggested)' : ''}`]);
    return `steward card answer ${id} CHOICE${hasTicks && rows.length > 1 ? ' [--except ROW]' : ''}\n${columns(choices, '  ')}`.trimEnd();
  }
  if (!ruling)
    return state === 'retracted' ? 'Retracted, with no answer.' : 'Withdrawn: what it asked about has moved on.';
  const { choice, note, warrant } = ruling;
  const byStandIn = warrant === 'stand-in';
  return [
    `Answered${byStandIn ? ' by the stand-in' : ''}, in ${ruling.id}: ${choice}${note ? ` (${note})` : ''}`,
    ruling.enactment,
    ruling.end
      ? `That ruling ${whyNotInForce(ruling)}.`
      : byStandIn && `To take it back, run "steward card veto ${id}".`,
  ]
    .filter(Boolean)
    .join('\n');
}
