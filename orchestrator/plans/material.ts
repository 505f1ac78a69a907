import { type CommissionAttempt, deliverableOf } from '../../core/records/attempt.js';
import type { Commission } from '../../core/records/commission.js';
import type { Assignment } from '../../core/records/order.js';
import { saySteps } from '../../core/records/plan.js';
import { accountIn, receiptsOf } from '../../core/records/receipt.js';
import { hasReason } from '../../core/records/verdict.js';
import { clip } from '../../core/text/text.js';
import { formatNumber, someOf } from '../../core/text/words.js';
import { planProgress, sayStep } from '../../decisions/plans/progress.js';
import { standingAttemptOf } from '../../decisions/standing-attempt.js';
import { attemptsOf, getAttempt } from '../../store/attempts.js';
import { commissionsOf, getCommission } from '../../store/commissions.js';
import { getItem } from '../../store/items.js';
import { stepOfItem } from '../../store/plans.js';
import type { Store } from '../../store/store.js';
import { reportOf, workUnderRevision } from '../dispatch/earlier-work.js';

type Material = Assignment['material'];

const MAX_PART_CHARACTERS = 6000;

/** What a planner or a step's worker is told besides its own item. Models wrote most of it, so it is all untrusted. */
export function planMaterial(store: Store, commission: Commission): Material {
  const forPlanner = commission.terms.kind === 'plan' ? plannerMaterial(store, commission) : [];
  return [...stepMaterial(store, commission), ...forPlanner];
}

/** The item, and each item that it is a step of. Rulings about any of them bind its work. */
export function itemWithParents(store: Store, item: string): string[] {
  const step = stepOfItem(store, item);
  return [item, ...(step ? itemWithParents(store, step.parent) : [])];
}

function stepMaterial(store: Store, { id, item, after, terms }: Commission): Material {
  const step = stepOfItem(store, item);
  if (!step) return [];
  const parents = itemWithParents(store, step.parent).map((parent) => getItem(store, parent));
  const steps = accountIn(getAttempt(store, step.plan).outcome?.receipts ?? []).steps ?? [];
  const documents = after.flatMap((other) => {
    const attempt = standingAttemptOf(store, other);
    const text = attempt?.order.terms.kind === 'document' && deliverableOf(attempt)?.text;
    return text ? { source: `the document of ${other}, which this step builds on`, text: bounded(text) } : [];
  });
  const earlier = commissionsOf(store, item).findLast((other) => other.id !== id && other.terms.kind !== 'plan');
  return [
    ...parents.map(({ id, ref, title, body }) => ({
      source: ref ?? id,
      text: `This is a step of:\n${title}\n\n${body}`.trim(),
    })),
    { source: `the whole plan, of which this is step ${step.number}`, text: saySteps(steps) },
    ...progressMaterial(store, step.parent, 'where the steps stand'),
    ...documents,
    ...(earlier && terms.kind !== 'plan' ? attemptMaterial(store, earlier) : []),
  ];
}

function plannerMaterial(store: Store, commission: Commission): Material {
  const { id, item, terms, carryOver } = commission;
  const replaces = terms.forSteps?.replaces;
  // A repair is of the latest plan. A revision is of the plan that the author read, which an undo can make an earlier one.
  const revised = carryOver.failure === null ? workUnderRevision(store, commission) : null;
  const last = revised ?? attemptsOf(store, id).findLast(({ verdict }) => verdict !== null);
  const proposed = last && isTrusted(last) ? accountIn(last.outcome?.receipts ?? []).steps : undefined;
  return [
    ...(replaces ? attemptMaterial(store, getCommission(store, replaces)) : []),
    ...progressMaterial(store, item, 'an earlier plan. Yours replaces the steps that have not landed'),
    ...(proposed?.length ? [{ source: 'your last plan', text: bounded(saySteps(proposed), 30_000) }] : []),
  ];
}

function progressMaterial(store: Store, item: string, source: string): Material {
  const progress = planProgress(store, item);
  return progress ? [{ source, text: progress.steps.map(sayStep).join('\n') }] : [];
}

/** Another model's words must not pass under this one's name, and a secret must not be sent on. */
function isTrusted({ verdict }: CommissionAttempt): boolean {
  return verdict === null || !(hasReason(verdict, 'model-mismatch') || hasReason(verdict, 'secret-found'));
}

/** What a commission's last attempt did and learnt. */
function attemptMaterial(store: Store, { id, state }: Commission): Material {
  const standing = standingAttemptOf(store, id);
  const attempt = standing?.outcome ? standing : attemptsOf(store, id).findLast(({ outcome }) => outcome !== null);
  if (!attempt?.outcome || !isTrusted(attempt)) return [];
  const { receipts, changes } = attempt.outcome;
  const { notDone, followUps } = accountIn(receipts);
  const isInCheckout = state === 'passed' || state === 'merged';
  const parts = {
    'Why it did not pass': attempt.verdict?.reasons.map(({ message }) => message).join('; '),
    [`Files that it changed. Those changes are ${isInCheckout ? '' : 'not '}in your checkout`]: someOf(
      changes?.files.map(({ path }) => path) ?? [],
      40,
    ),
    'Its report': attempt.order.terms.run === null ? deliverableOf(attempt)?.text : reportOf(store, attempt),
    'Its last checkpoint': receiptsOf(receipts, 'loop')[0]?.checkpoint ?? attempt.order.assignment?.checkpoint,
    'What it left undone': notDone,
    'What it proposed next': followUps.join('\n'),
  };
  const text = Object.entries(parts).flatMap(([label, part]) => (part ? `${label}:\n${bounded(part)}` : []));
  return text.length > 0 ? [{ source: `${attempt.id}, an earlier attempt at this item`, text: text.join('\n\n') }] : [];
}

function bounded(text: string, limit = MAX_PART_CHARACTERS): string {
  if (text.length <= limit) return text;
  return `${clip(text, limit)}\n[${formatNumber(text.length - limit)} more characters are withheld.]`;
}
