/** The public JSON shapes. Times are ISO 8601 in UTC, and what is unknown is null. Fields are added, never removed. */

import { join } from 'node:path';
import type { Attempt, CommissionAttempt } from '../../core/records/attempt.js';
import { spendOfAttempt } from '../../core/records/attempt.js';
import { CHECKBACK_DAYS, type Change } from '../../core/records/change.js';
import type { Commission } from '../../core/records/commission.js';
import { requiredProof } from '../../core/records/commission.js';
import type { DetectorRun } from '../../core/records/finding.js';
import { DISMISSED } from '../../core/records/finding.js';
import type { Generation } from '../../core/records/generation.js';
import type { Item } from '../../core/records/item.js';
import { type Job, nextSlot } from '../../core/records/job.js';
import { bylineWanted } from '../../core/records/order.js';
import { testsOf } from '../../core/records/proof.js';
import { provenanceOf, servedModels } from '../../core/records/provenance.js';
import { accountIn, receiptsOf } from '../../core/records/receipt.js';
import { hasAudio, type ListedReport, reportState } from '../../core/records/report.js';
import { type Standing, whyUnfit } from '../../core/records/seat.js';
import { resultOf, type Slot } from '../../core/records/slot.js';
import { iso } from '../../core/time/calendar.js';
import { DAY, HOUR } from '../../core/time/duration.js';
import type { Workspace } from '../../core/workspace.js';
import type { Ranked } from '../../detectors/drain/rank.js';
import { whyRanked } from '../../detectors/drain/rank.js';
import { deficitOf } from '../../orchestrator/budget/pace.js';
import { evidenceFolder } from '../../orchestrator/outcomes/files.js';
import { reportPath } from '../../reports/publish/files.js';

export function itemJson(item: Item): object {
  const { id, ref, title, state, priority, labels, source, sourceState, file, line } = item;
  const times = { createdAt: iso(item.createdAt), lastSignalAt: iso(item.lastSignalAt), dueAt: iso(item.dueAt) };
  return {
    id,
    ref,
    title,
    state,
    priority,
    labels,
    dependsOn: item.dependsOn,
    ...times,
    source,
    sourceState,
    file,
    line,
    vanishedAt: iso(item.vanishedAt),
  };
}

export function commissionJson(
  workspace: Workspace,
  commission: Commission,
  attempts: readonly CommissionAttempt[],
): object {
  const { id, item, title, state, terms, urgent, after } = commission;
  const last = attempts.at(-1);
  return {
    id,
    item,
    title,
    state,
    branch: attempts.findLast(({ branch }) => branch)?.branch ?? null,
    ...terms,
    requiredProof: requiredProof(terms),
    proof: last?.verdict?.proof ?? null,
    outcome: accountIn(last?.outcome?.receipts ?? []).outcome,
    urgent,
    spare: commission.spare,
    after,
    origin: commission.origin,
    createdAt: iso(commission.createdAt),
    attempts: attempts.map((attempt) => attemptJson(workspace, attempt)),
  };
}

function attemptJson(workspace: Workspace, attempt: CommissionAttempt): object {
  const { id, number, state, generation, branch, order, outcome, verdict } = attempt;
  const [{ assignment }, wanted, receipts] = [order, bylineWanted(order), outcome?.receipts ?? []];
  const [agent] = receiptsOf(receipts, 'agent');
  const account = accountIn(receipts);
  return {
    id,
    number,
    state,
    generation,
    // A command has no seat and no model, and so no provenance.
    seat: assignment?.seat ?? null,
    requestedModel: wanted?.model ?? null,
    servedModels: servedModels(receipts),
    provenance: wanted && outcome && provenanceOf(wanted.model, receipts),
    agent: agent ? { name: agent.name, witnessed: agent.witnessed, lines: agent.lines } : null,
    spend: spendOfAttempt(attempt),
    containment: outcome?.containment ?? null,
    verdict: verdict?.result ?? null,
    reasons: verdict?.reasons.map(({ code }) => code) ?? [],
    explanations: verdict?.reasons.map(({ message }) => message) ?? [],
    checks: verdict?.checks.map(({ name, base, candidate }) => ({ name, base, candidate })) ?? [],
    proof: verdict?.proof ?? null,
    tests: verdict && testsOf(verdict),
    outcome: account.outcome,
    notDone: account.notDone || null,
    followUps: account.followUps,
    evidence: receiptsOf(outcome?.receipts ?? [], 'evidence').map(({ path, found, sha256 }) => {
      return { path, found, sha256, copy: found === 'written' ? join(evidenceFolder(workspace, id), path) : null };
    }),
    branch,
    base: order.base.kind === 'git' ? order.base.commit : null,
    tree: verdict?.tree ?? null,
    startedAt: iso(attempt.startedAt),
    finishedAt: iso(attempt.finishedAt),
  };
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

export function reportJson(workspace: Workspace, report: ListedReport): object {
  const { id, kind, title, headline, seconds, file, corrections } = report;
  return {
    id,
    kind,
    title,
    headline,
    state: reportState(report),
    checked: file === null,
    file,
    stagedAt: iso(report.stagedAt),
    corrections: corrections.map((correction) => ({ ...correction, at: iso(correction.at) })),
    seconds: seconds === null ? null : Math.round(seconds * 10) / 10,
    markdown: reportPath(workspace, id, 'markdown'),
    html: reportPath(workspace, id, 'html'),
    audio: hasAudio(report) ? reportPath(workspace, id, 'audio') : null,
    transcript: seconds === null ? null : reportPath(workspace, id, 'transcript'),
  };
}

export function slotJson(slot: Slot, attempt: Attempt | null): object {
  const { id, job, origin, late, state, note } = slot;
  return {
    id,
    job,
    slot: iso(slot.at),
    origin,
    late,
    result: resultOf(slot),
    state,
    note,
    reasons: attempt?.verdict?.reasons.map(({ code }) => code) ?? [],
    containment: attempt?.outcome?.containment ?? null,
    startedAt: iso(attempt?.startedAt ?? null),
    finishedAt: iso(attempt?.finishedAt ?? null),
  };
}

export function jobJson(job: Job, running: boolean): object {
  const { name, schedule, paused, config, lastRun } = job;
  return {
    name,
    schedule: schedule?.cron ?? null,
    timezone: schedule?.zone ?? null,
    run: config.run ?? null,
    brief: config.brief ?? null,
    gates: config.gates,
    wrapped: config.wrapped,
    paused,
    running,
    next: iso(nextSlot(job)),
    last: lastRun && { slot: iso(lastRun.at), result: resultOf(lastRun) },
  };
}

export function seatJson(standing: Standing, holdsLease: boolean, now: number): object {
  const { name, model, percent, band, resetsAt, unmeasured, windows, rest } = standing;
  return {
    name,
    model,
    percent,
    band,
    resetsAt: iso(resetsAt),
    holdsLease,
    unmeasured: unmeasured !== null,
    deficit: deficitOf(standing, now),
    unfit: whyUnfit(standing),
    restsUntil: iso(rest?.until ?? null),
    windows: windows.map((window) => ({ ...window, beganAt: iso(window.beganAt), resetsAt: iso(window.resetsAt) })),
  };
}

export function generationJson({ generation, seat, servedModel, reason, briefing, startedAt }: Generation): object {
  return { generation, seat, servedModel, reason, briefing, startedAt: iso(startedAt) };
}
