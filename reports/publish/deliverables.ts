import { setImmediate } from 'node:timers/promises';
import { deliverableOf } from '../../core/records/attempt.js';
import { isModelWork } from '../../core/records/order.js';
import { redactorFor } from '../../core/secrets/workspace-secrets.js';
import { printable, splitLines } from '../../core/text/text.js';
import { localStamp } from '../../core/time/calendar.js';
import { unpublishedAttempts } from '../../store/reports.js';
import { workOf } from '../facts/work.js';
import { type Document, keepLineBreaks, workReport } from '../render/document.js';
import { toCommission } from '../render/links.js';
import { plain, prose } from '../render/markdown.js';
import { sayEvidence } from '../sections/got-done.js';
import { type ReportContext, stageReport } from './stage.js';
import { saySubstitution, substitutions } from './substitutions.js';

/** Makes a work report for each deliverable that has passed its gate and has no report yet. */
export async function stageDeliverables(context: ReportContext): Promise<void> {
  const { store, workspace, config } = context;
  const ids = unpublishedAttempts(store);
  const reruns = new Map(ids.length > 0 ? substitutions(store).map((rerun) => [rerun.commission, rerun]) : []);
  for (const stored of ids.flatMap((id) => workOf(store, id) ?? [])) {
    const work = redactorFor(workspace.root).redactAll(stored);
    const { commission, attempt } = work;
    const text = printable(splitLines(deliverableOf(attempt)?.text ?? '').join('\n')).trim();
    const substitution = reruns.get(commission.id);
    const document: Document = {
      title: commission.title,
      body: isModelWork(attempt.order) ? text : keepLineBreaks(text),
      status: 'This passed its gate.',
      detail: prose(
        sayEvidence(work),
        substitution && plain(saySubstitution(store, substitution)),
        `It was finished at ${localStamp(attempt.finishedAt ?? 0, config.timezone)}. Nothing has checked whether what it says is true.`,
      ),
      links: [toCommission(commission.id)],
    };
    stageReport(context, workReport(document, { dedupeKey: attempt.id, file: null, carries: [attempt.id] }));
    await setImmediate();
  }
}
