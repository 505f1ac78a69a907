import { groupBy } from '../../../core/group-by.js';
import { rowId } from '../../../core/records/card.js';
import { sayRuling, whyNotInForce } from '../../../core/records/ruling.js';
import { clip } from '../../../core/text/text.js';
import { formatNumber, listOf } from '../../../core/text/words.js';
import type { CardDetails } from '../../usecases/details.js';
import { columns, fields, indented, paragraphs, wrapParagraph } from '../layout.js';

const RELATED_SHOWN = 3;

/** A card's question, evidence and related rulings, as terminal text. */
export function cardText(card: CardDetails): string {
  const { id, question, why, evidence, rows, related, topic, hasCheckboxes, holdsUp, count: timesAsked } = card;
  const rulings = related.slice(0, RELATED_SHOWN).map((ruling) => wrapParagraph(clip(sayRuling(ruling), 600), '  '));
  if (related.length > RELATED_SHOWN)
    rulings.push(`  And ${listOf(related.slice(RELATED_SHOWN).map((ruling) => ruling.id))}.`);
  const facts = fields([
    ...(hasCheckboxes ? [] : rows.map(({ item, ref, title }) => ['Item', `${ref ?? item}: ${title}`] as const)),
    ['Topic', card.isOpenQuestion && topic !== 'question' ? topic : null],
    ['Holds up', holdsUp.join(', ')],
    ['Asked', timesAsked > 1 ? `${formatNumber(timesAsked)} times` : null],
    ...evidence,
  ]);
  return paragraphs(
    `${wrapParagraph(`${id}: ${question}`)}\n${wrapParagraph(why)}`,
    hasCheckboxes && indented(fields(rows.map((row) => [row.ref ?? rowId(row), `${row.title}\n  ${row.note}`]))),
    indented(facts),
    related.length > 0 && `Rulings that may bear on it:\n${rulings.join('\n')}`,
  );
}

/** For an open card, how to answer it. For any other card, how it ended. */
export function cardFooter(card: CardDetails): string {
  const { id, state, options, recommendation, rows, hasCheckboxes, answer: ruling } = card;
  if (state === 'open') {
    const choices = options.map(({ name, does }) => [name, `${does}${name === recommendation ? ' (suggested)' : ''}`]);
    const exceptFlag = hasCheckboxes && rows.length > 1 ? ' [--except ROW]' : '';
    const howTo = `steward card answer ${id} CHOICE${exceptFlag}\n${columns(choices, '  ')}`.trimEnd();
    return paragraphs(howTo, undoLimits(card));
  }
  if (!ruling)
    return state === 'retracted' ? 'Retracted, with no answer.' : 'Withdrawn: what it asked about has moved on.';
  const { choice, note, warrant } = ruling;
  const byStandIn = warrant === 'stand-in';
  const lines = [
    `Answered${byStandIn ? ' by the stand-in' : ''}, in ${ruling.id}: ${choice}${note ? ` (${note})` : ''}`,
  ];
  if (ruling.enactment) lines.push(ruling.enactment);
  if (ruling.end) lines.push(`That ruling ${whyNotInForce(ruling)}.`);
  else if (byStandIn) lines.push(`To take it back, run "steward card veto ${id}".`);
  else lines.push(...(card.undo?.whyNot ? [card.undo.whyNot] : undoHint(card)));
  return lines.join('\n');
}

/** The options that undo cannot always take back. Empty if there are none. */
export function undoLimits({ options }: CardDetails): string {
  const limited = groupBy(options, ({ cannotUndo }) => cannotUndo);
  const lines = [...limited].flatMap(([limit, same]) =>
    limit ? wrapParagraph(`${same.map(({ name }) => name).join(', ')}: ${limit}`) : [],
  );
  return lines.join('\n');
}

/** The line that follows an answer, if it can be undone. */
export function undoHint({ id, undo }: CardDetails): string[] {
  return undo?.isPossible ? [`To take that back, run "steward card undo ${id}".`] : [];
}
