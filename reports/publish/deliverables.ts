import { setImmediate } from 'node:timers/promises';
import { deliverableOf } from '../../core/records/attempt.js';
import { doesNotHold, sayClaimCounts, type TestedClaims, testedClaimsIn } from '../../core/records/claim-results.js';
import { isModelWork } from '../../core/records/order.js';
import type { Verdict } from '../../core/records/verdict.js';
import { redactorFor } from '../../core/secrets/workspace-secrets.js';
import { printable, splitLines } from '../../core/text/text.js';
import { localStamp } from '../../core/time/calendar.js';
import { unpublishedAttempts } from '../../store/reports.js';
import { workOf } from '../facts/work.js';
import { type Document, keepLineBreaks, workReport } from '../render/document.js';
import { toCommission } from '../render/links.js';
import { plain, prose } from '../render/markdown.js';
import { claimsSection } from '../sections/claims.js';
import { sayEvidence } from '../sections/got-done.js';
import { type ReportContext, stageReport } from './stage.js';
import { saySubstitution, substitutions } from './substitutions.js';

const VERDICT_SENTENCES: Record<Verdict['result'], string> = {
  passed: 'This passed its gate.',
  unverified: 'This is held back, because of a refuted claim.',
  failed: 'This failed its gate, because of an unfounded claim.',
};

/** Makes a work report for each deliverable that is due one. */
export async function stageDeliverables(context: ReportContext): Promise<void> {
  const { store, workspace, config } = context;
  const ids = unpublishedAttempts(store);
  const reruns = new Map(ids.length > 0 ? substitutions(store).map((rerun) => [rerun.commission, rerun]) : []);
  for (const stored of ids.flatMap((id) => workOf(store, id) ?? [])) {
    const work = redactorFor(workspace.root).redactAll(stored);
    const { commission, attempt } = work;
    const text = printable(splitLines(deliverableOf(attempt)?.text ?? '').join('\n')).trim();
    const substitution = reruns.get(commission.id);
    const claims = testedClaimsIn(attempt.outcome?.receipts ?? []);
    const status = prose(VERDICT_SENTENCES[work.verdict.result], claims && plain(sayClaimCounts(claims)));
    const document: Document = {
      title: commission.title,
      body: isModelWork(attempt.order) ? text : keepLineBreaks(text),
      status,
      ...(claims && claimParts(claims)),
      detail: prose(
        sayEvidence(work),
        substitution && plain(saySubstitution(store, substitution)),
        `It was finished at ${localStamp(attempt.finishedAt ?? 0, config.timezone)}.`,
        claims ? 'Only the claims that it lists were checked.' : 'Nothing has checked whether what it says is true.',
      ),
      links: [toCommission(commission.id)],
    };
    stageReport(context, workReport(document, { dedupeKey: attempt.id, file: null, carries: [attempt.id] }));
    await setImmediate();
  }
}

/** A notice carries the headline, and the text's first sentence could be the very claim that was refuted. */
function claimParts(tested: TestedClaims): Pick<Document, 'lead' | 'headline'> {
  const lead = claimsSection(tested);
  return tested.claims.some(doesNotHold) ? { lead, headline: plain(sayClaimCounts(tested)) } : { lead };
}
