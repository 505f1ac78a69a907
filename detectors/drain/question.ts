import type { CardRow, Question } from '../../core/records/card.js';
import { DEFAULT_BRIEF } from '../../core/records/commission.js';
import { quoteModel } from '../../core/text/quote.js';
import type { FindingsGroup, TonightWork } from '../../decisions/kinds/findings.js';
import { findingsCard } from '../../decisions/kinds/findings.js';
import type { Ranked } from './rank.js';
import { whyRanked } from './rank.js';

export function questionFor(
  group: FindingsGroup,
  subject: string,
  members: readonly Ranked[],
  tonight: TonightWork,
): Question {
  const rows = members.map((ranked): CardRow => {
    const { finding, item } = ranked;
    const brief = item && tonight.briefs[item.id];
    return {
      item: item?.id ?? null,
      finding: finding.id,
      ref: item?.ref ?? null,
      title: item?.title ?? finding.about ?? '',
      note: `${whyRanked(ranked)}${brief ? `. ${sayBrief(brief)}` : ''}`,
    };
  });
  return findingsCard.ask(group, subject, rows, tonight);
}

function sayBrief(brief: string): string {
  return brief === DEFAULT_BRIEF ? `The brief: ${brief}` : `The brief, in a model’s words: ${quoteModel(brief)}`;
}
