import { deliverableOf } from '../../core/records/attempt.js';
import type { AuditSide } from '../../core/records/blind-audit.js';
import { sayByline } from '../../core/records/byline.js';
import { sayClaimCounts } from '../../core/records/claim-results.js';
import { redactorFor } from '../../core/secrets/workspace-secrets.js';
import { getBlindAudit, unpublishedBlindAudits } from '../../store/blind-audits.js';
import { workReport } from '../render/document.js';
import { toCommission } from '../render/links.js';
import { blocks, plain, prose, quotation } from '../render/markdown.js';
import { comparisonSections, sayAgreement, seatOf } from '../sections/blind-audit.js';
import { type ReportContext, stageReport } from './stage.js';

/** Makes one report for the two sides of each blind audit that can go no further. */
export function stageBlindAudits(context: ReportContext): void {
  const { store, workspace } = context;
  for (const { first, dedupeKey } of unpublishedBlindAudits(store)) {
    const sides = redactorFor(workspace.root).redactAll(getBlindAudit(store, first).sides);
    const agreement = sayAgreement(sides);
    const document = {
      title: sides[0].commission.title,
      status: agreement,
      headline: agreement,
      detail: 'Neither seat could see the other’s work.',
      links: sides.map(({ commission }) => toCommission(commission.id)),
      lead: {
        page: blocks(comparisonSections(sides, 'page'), ...sides.map(sideSection)),
        aloud: comparisonSections(sides, 'aloud'),
      },
      body: '',
    };
    const carries = sides.flatMap(({ attempt, tested }) => (attempt && tested ? attempt.id : []));
    stageReport(context, workReport(document, { dedupeKey, file: null, carries }));
  }
}

/** The report is quoted, so that one side's Markdown cannot hide the other's or pass for Steward's. */
function sideSection(side: AuditSide): string | false {
  const { attempt, tested } = side;
  if (!attempt || !tested) return false;
  return blocks(
    `## The report from the seat ${plain(seatOf(side))}`,
    plain(prose(`It is the work of ${sayByline(attempt)}.`, sayClaimCounts(tested), 'Only those claims were checked.')),
    quotation(deliverableOf(attempt)?.text ?? ''),
  );
}
