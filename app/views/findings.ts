import type { Change } from '../../core/records/change.js';
import { CHECKBACK_DAYS } from '../../core/records/change.js';
import type { DetectorRun } from '../../core/records/finding.js';
import { DISMISSED } from '../../core/records/finding.js';
import { iso, localDay } from '../../core/time/calendar.js';
import { DAY, HOUR } from '../../core/time/duration.js';
import type { Ranked } from '../../detectors/drain/rank.js';
import { whyRanked } from '../../detectors/drain/rank.js';

/** The reason for a finding's rank, in words. */
export function sayWhyRanked(ranked: Ranked): string {
  return whyRanked(ranked);
}

export function findingJson(ranked: Ranked): object {
  const { finding, item, ageMs, score } = ranked;
  const { id, detector, about, classifiedBy, state, upperBound, card, commission, snoozedUntil } = finding;
  return {
    id,
    detector,
    item: item?.id ?? null,
    ref: item?.ref ?? null,
    about,
    job: detector === 'jobs' ? about : null,
    class: finding.class,
    classifiedBy,
    state,
    card,
    commission,
    snoozedUntil: state === 'snoozed' && snoozedUntil !== DISMISSED ? iso(snoozedUntil) : null,
    ageHours: Math.floor((ageMs / HOUR) * 10) / 10,
    upperBound,
    score: Math.round(score * 10) / 10,
    summary: `${item?.title ?? about}: ${whyRanked(ranked)}`,
  };
}

export function detectorJson(run: DetectorRun): object {
  const { name, result } = run;
  if (run.result === 'unavailable')
    return { name, result, examined: null, skipped: null, found: null, cause: run.cause, classifying: null };
  return {
    name,
    result,
    examined: run.examined,
    skipped: run.skipped,
    found: run.found,
    cause: null,
    classifying: run.classifying ?? null,
  };
}

/** Null unless a change was fixed after its last check-back. */
export function sayFixed({ mendedAt, checkbacks }: Change, zone: string): string | null {
  const isFixed = mendedAt !== null && mendedAt >= (checkbacks.at(-1)?.at ?? 0);
  return isFixed ? `it was no longer in doubt on ${localDay(mendedAt, zone)}` : null;
}

export function changeJson({ id, text, intent, subject, at, checkbacks, mendedAt }: Change): object {
  return {
    id,
    text,
    intent,
    kind: subject.kind,
    check: subject.kind === 'stated' ? subject.check : null,
    at: iso(at),
    mendedAt: iso(mendedAt),
    checkbacks: CHECKBACK_DAYS.map((days) => {
      const made = checkbacks.find((checkback) => checkback.days === days);
      const method = made ? (made.method ?? 'None: there was nothing to run.') : null;
      return {
        days,
        due: iso(at + days * DAY),
        result: made?.result ?? null,
        method,
        limit: made?.limit ?? null,
        at: iso(made?.at ?? null),
      };
    }),
  };
}
