import type { CardRow, Question } from '../../core/records/card.js';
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
      note: `${whyRanked(ranked)}${brief ? `. The brief: ${brief}` : ''}`,
    };
  });
  return findingsCard.ask(group, subject, rows, tonight);
}
