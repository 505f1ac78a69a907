import type { EventOf } from '../../core/records/event.js';
import { isModel } from '../../core/records/provenance.js';
import { clip } from '../../core/text/text.js';
import { listOf } from '../../core/text/words.js';
import { getAttempt } from '../../store/attempts.js';
import { allEvents } from '../../store/events.js';
import { isCorrectedFor, listReports, reportFor } from '../../store/reports.js';
import type { Store } from '../../store/store.js';
import { toCommission, toEvents, toReport } from '../render/links.js';
import { prose } from '../render/markdown.js';
import { correctReport } from './corrections.js';
import type { ReportContext } from './stage.js';
import { fileDedupeKey } from './stage-file.js';

/** A commission that a different model worked on, with its latest offence. */
export interface Substitution {
  commission: string;
  /** Every attempt at the commission that was an offence. */
  attempts: string[];
  /** The dedupe keys of the files that contain the text of such an attempt, if it was submitted. */
  files: string[];
  offence: EventOf<'integrity.offence'>;
  reconciled: EventOf<'integrity.reconciled'> | null;
}

export function substitutions(store: Store): Substitution[] {
  const reconciliations = allEvents(store, 'integrity.reconciled');
  const found = new Map<string, Substitution>();
  for (const offence of allEvents(store, 'integrity.offence')) {
    const { order } = getAttempt(store, offence.attempt);
    if (order.for !== 'commission') continue;
    const earlier = found.get(order.commission);
    found.set(order.commission, {
      commission: order.commission,
      offence,
      attempts: [...(earlier?.attempts ?? []), offence.attempt],
      files: [...(earlier?.files ?? []), ...(order.submission ? [fileDedupeKey(order.submission)] : [])],
      reconciled: reconciliations.find(({ substituted }) => substituted === offence.attempt) ?? null,
    });
  }
  return [...found.values()];
}

/** Plain text that names both models and says what has happened since. */
export function saySubstitution(
  store: Store,
  { offence: { attempt, requested, servedAs, served }, reconciled }: Substitution,
): string {
  const others = listOf(served.filter((name) => !isModel({ model: requested, servedAs }, name)));
  const verdict = reconciled && getAttempt(store, reconciled.attempt).verdict?.result;
  return prose(
    `“${clip(getAttempt(store, attempt).order.title, 100)}” was commissioned on ${requested}, and the provider’s reply named ${others}. That work was not accepted.`,
    reconciled
      ? `It was rerun on ${requested}, and ${verdict === 'unverified' ? 'could not be verified' : verdict}: ${reconciled.comparison}.`
      : `There is as yet no work by ${requested} to put in its place.`,
  );
}

/** Corrects each report that included substituted work and does not give its current state. Safe to call repeatedly. */
export function correctSubstitutedReports(context: ReportContext): void {
  const { store } = context;
  const all = substitutions(store);
  if (all.length === 0) return;
  const stagings = new Map(allEvents(store, 'report.staged').map(({ report, id }) => [report, id]));
  for (const { id, file, carries } of listReports(store)) {
    for (const substitution of all) {
      const { commission, attempts, files, offence, reconciled } = substitution;
      const event = (reconciled ?? offence).id;
      // Steward's reports include what was known when they were written. A report from a file never includes an open
      // offence.
      const isUpToDate = (stagings.get(id) ?? 0) > event && (file === null || reconciled !== null);
      const includesWork =
        carries.some((work) => work === commission || attempts.includes(work)) ||
        files.some((dedupeKey) => reportFor(store, dedupeKey) === id);
      if (!includesWork || isUpToDate || isCorrectedFor(store, id, event)) continue;
      const rerunReport = reconciled && reportFor(store, reconciled.attempt);
      const links = [
        toCommission(commission),
        ...(rerunReport ? [toReport(rerunReport)] : []),
        ...toEvents([offence, reconciled]),
      ];
      correctReport(context, id, saySubstitution(store, substitution), { event, links });
    }
  }
}
