import type { CommissionAttempt } from '../../core/records/attempt.js';
import { spendOfAttempt } from '../../core/records/attempt.js';
import { PENDING_STATES } from '../../core/records/commission.js';
import { provenanceOf, servedModels } from '../../core/records/provenance.js';
import { checkResult, deliverableIn, receiptsOf, sayEnding } from '../../core/records/receipt.js';
import { isReplaying } from '../../core/records/tape.js';
import type { Cell, Trial, TrialCorrection, TrialPlan } from '../../core/records/trial.js';
import type { VerdictResult } from '../../core/records/verdict.js';
import { NOT_CAUSED_BY_MODEL } from '../../core/records/verdict.js';
import { normalizeForSearch, wholePhraseRegex } from '../../core/text/text.js';
import { attemptsOf } from '../../store/attempts.js';
import { getCommission } from '../../store/commissions.js';
import { allEvents } from '../../store/events.js';
import type { Store } from '../../store/store.js';
import { cellsOf } from '../../store/trials.js';

/**
 * A cell's result. Only a cell in the state `read` has a value. A cell that gave no figure is `not-read`, and not 0.
 */
export interface CellResult extends Cell {
  state: 'pending' | 'void' | 'not-read' | 'read';
  value: number | null;
  /** Why the cell is void, or was not read. */
  cause: string | null;
  verdict: VerdictResult | null;
  servedModels: string[];
  /** The files that its deliverable cites. */
  cites: string[];
}

type Value = number | { unread: string };

export function readCells(store: Store, trial: Trial, corrections: readonly TrialCorrection[]): CellResult[] {
  return cellsOf(store, trial.id).map((cell) => {
    const attempts = attemptsOf(store, cell.commission);
    // Only the first verdict counts, so that a cell cannot be rerun until it gives a good result.
    const attempt = attempts.find(({ verdict }) => verdict);
    const receipts = attempt?.outcome?.receipts ?? [];
    const reading = {
      ...cell,
      value: null,
      cause: null,
      verdict: attempt?.verdict?.result ?? null,
      servedModels: servedModels(receipts),
      cites: receiptsOf(receipts, 'loop')[0]?.paths ?? [],
    };
    const voidCause = corrections.some(({ voids }) => voids === cell.commission)
      ? 'you made it void, in a correction'
      : null;
    if (!attempt && !voidCause && PENDING_STATES.includes(getCommission(store, cell.commission).state))
      return { ...reading, state: 'pending' };
    const cause = voidCause ?? (attempt ? whyVoid(attempt) : whyCancelled(store, cell.commission));
    if (cause || !attempt) return { ...reading, state: 'void', cause };
    const value = measure(attempt, trial.plan, cell.task);
    return typeof value === 'number'
      ? { ...reading, state: 'read', value }
      : { ...reading, state: 'not-read', cause: value.unread };
  });
}

function whyCancelled(store: Store, commission: string): string {
  const cancelled = allEvents(store, 'commission.cancelled').findLast((event) => event.commission === commission);
  return `it was cancelled: ${cancelled?.cause}`;
}

/**
 * A cell is void if its arm did not really run, or something that it relied on failed. Work that passes only by editing
 * its tests is not void, because the arm itself did that.
 */
function whyVoid({ order: { assignment }, outcome, verdict }: CommissionAttempt): string | null {
  if (isReplaying(assignment?.endpoint)) return 'its replies were replayed from a tape';
  const fault = verdict?.reasons.find(({ code }) => NOT_CAUSED_BY_MODEL.includes(code));
  if (fault) return fault.message;
  const receipts = outcome?.receipts ?? [];
  if (assignment && provenanceOf(assignment, receipts) !== 'verified')
    return `nothing shows that ${assignment.model} answered`;
  const ending = receiptsOf(receipts, 'command')[0]?.ending;
  const neverStarted =
    ending?.kind === 'not-started' || (ending?.kind === 'exited' && checkResult(ending) === 'unavailable');
  return ending && neverStarted ? `its command ${sayEnding(ending)}` : null;
}

function measure(attempt: CommissionAttempt, { expect, tasks }: TrialPlan, task: string): Value {
  const { verdict, outcome, startedAt, finishedAt } = attempt;
  if (expect.measure === 'passed') return verdict?.result === 'passed' ? 1 : 0;
  // Only passed work is measured. Giving up is cheap and quick, and an answer with made-up citations may say anything.
  if (verdict?.result !== 'passed') return { unread: `it did not pass: ${verdict?.reasons[0]?.message}` };
  const text = normalizeForSearch(deliverableIn(outcome?.receipts ?? []) ?? '');
  switch (expect.measure) {
    case 'found':
      return new Map(tasks).get(task)?.key.filter((phrase) => text.includes(normalizeForSearch(phrase))).length ?? 0;
    case 'figure':
      return figureAfter(expect.label ?? '', text);
    case 'seconds':
      return Math.round(((finishedAt ?? 0) - (startedAt ?? 0)) / 100) / 10;
    case 'tokens': {
      const isMeasured = receiptsOf(outcome?.receipts ?? [], 'call').every(({ basis }) => basis === 'measured');
      return (isMeasured ? spendOfAttempt(attempt)?.tokens : null) ?? { unread: 'its tokens were not counted' };
    }
  }
}

/**
 * Matches space-separated groups of digits as a whole, so that they are refused and not read as only the first group.
 */
const FIGURE = /^[\s:=*_`|]{0,9}([-+]?\.?\d[\d,.]{0,30}(?: \d{3}\b)*(?:e[-+]?\d{1,2})?)/;

/** The last number that directly follows the label. A number whose comma could be a decimal comma is refused. */
export function figureAfter(label: string, text: string): Value {
  const figures = [...text.replaceAll('−', '-').matchAll(wholePhraseRegex(normalizeForSearch(label)))].flatMap(
    ({ 0: found, index, input }) => FIGURE.exec(input.slice(index + found.length))?.[1]?.replace(/[.,]+$/, '') ?? [],
  );
  const written = figures.at(-1);
  if (written === undefined) return { unread: `no number follows “${label}” in its deliverable` };
  const value = Number(/^[-+]?[1-9]\d{0,2}(,\d{3})+(\.\d+)?$/.test(written) ? written.replaceAll(',', '') : written);
  return Number.isNaN(value) ? { unread: `“${written}” is not a number with a decimal point` } : value;
}
