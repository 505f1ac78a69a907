import { type ErrorCode, StewardError } from '../../core/errors.js';
import type { Progress } from '../../core/progress.js';
import type { ActionRun } from '../../core/records/action.js';
import type { Card } from '../../core/records/card.js';
import { culpritIn, sayCulprit } from '../../core/records/failure.js';
import type { Merge, MergeFault } from '../../core/records/merge.js';
import { accountIn, succeeded } from '../../core/records/receipt.js';
import type { Ruling } from '../../core/records/ruling.js';
import { clip, splitLines } from '../../core/text/text.js';
import { agree } from '../../core/text/words.js';
import type { Answer } from '../../decisions/answer.js';
import { answerCard } from '../../decisions/answer.js';
import { resolveCard } from '../../decisions/cards.js';
import { followUpSubject } from '../../decisions/kinds/follow-ups.js';
import { refreshOffers } from '../../orchestrator/actions/refresh-offers.js';
import { runActions } from '../../orchestrator/actions/run.js';
import { carryOutMerges } from '../../orchestrator/merge/merge.js';
import { observeBranches } from '../../orchestrator/merge/observe.js';
import { refuseMerge } from '../../orchestrator/merge/settle.js';
import { runErrand } from '../../orchestrator/runtime/holder-request.js';
import { refreshRegistry } from '../../registry/refresh.js';
import { prose } from '../../reports/render/markdown.js';
import { actionRunsOf } from '../../store/actions.js';
import { getAttempt } from '../../store/attempts.js';
import { getCard, openCardOn } from '../../store/cards.js';
import { getCommission } from '../../store/commissions.js';
import { enactmentOf } from '../../store/enactments.js';
import { getItem } from '../../store/items.js';
import { getMerge, mergesInHand, mergesOf } from '../../store/merges.js';
import type { Store } from '../../store/store.js';
import type { Session } from '../session.js';
import { actionJson, mergeJson } from '../views/decisions.js';
import { followUp } from './after-item-change.js';

/** What came of an answer. `fault` is why a merge or an action that it ordered did not succeed. */
export interface Decided {
  card: Card;
  ruling: Ruling;
  said: string;
  fault: StewardError | null;
}

/** Brings a card up to date before it is answered, so that the answer is to things as they are. */
async function freshen(
  { store, workspace, config }: Session,
  { state, payload }: Card,
  progress: Progress,
): Promise<void> {
  if (state !== 'open') return;
  // A row that has moved since the last sweep must not be closed or dropped for being quiet.
  if (payload.kind === 'findings') await refreshRegistry(store, workspace.root, config, progress);
  if (payload.kind === 'merge') await observeBranches(store, workspace.root);
  refreshOffers(store, workspace.root, config);
}

/** Takes the author's answer, and sees out whatever it orders. */
export async function decide(
  session: Session,
  name: string,
  answer: Answer,
  progress: Progress,
  signal: AbortSignal,
): Promise<Decided> {
  const { store, workspace, config } = session;
  const { id } = resolveCard(store, name);
  await freshen(session, getCard(store, id), progress);
  const { ruling, repeated } = answerCard(store, id, answer);
  const { payload } = getCard(store, id);
  let outcome: Pick<Decided, 'said' | 'fault'> = { said: enactmentOf(store, ruling.id) ?? '', fault: null };

  const merge =
    payload.kind === 'merge'
      ? mergesOf(store, payload.commission).find((ordered) => ordered.ruling === ruling.id)
      : null;
  if (merge) outcome = mergeOutcome(store, await seeMergeOut(session, merge, progress, signal));
  if (repeated && !outcome.fault)
    outcome.said = `It was already answered "${clip(ruling.choice, 80)}", in ${ruling.id}, so nothing more was done.`;
  else if (!repeated && actionRunsOf(store, ruling.id).length > 0) {
    progress.doing('Running the action');
    outcome = actionOutcome(await runActions(store, workspace.root, config, ruling.id, signal));
  }
  return { card: getCard(store, id), ruling, ...outcome, said: prose(outcome.said, followUp(session)) };
}

/** Has a merge carried out, here or by whoever holds the lease, and returns how it ended. */
export async function seeMergeOut(
  session: Session,
  { id }: Merge,
  progress: Progress,
  signal: AbortSignal,
): Promise<Merge> {
  const { store, workspace, config } = session;
  const isInHand = (): boolean => mergesInHand(store).some((merge) => merge.id === id);
  if (isInHand()) {
    await runErrand(session, { kind: 'merge' }, progress, signal, async (tenure) => {
      progress.doing('Merging');
      await carryOutMerges(tenure.store, workspace, config, signal);
      if (isInHand()) refuseMerge(tenure.store, id, { kind: 'unfinished', cause: 'you interrupted it' });
    });
  }
  // The work that it was built on has gone in with it.
  await observeBranches(store, workspace.root);
  return getMerge(store, id);
}

const CODES: Record<MergeFault['kind'], ErrorCode> = {
  failed: 'failed',
  refused: 'refused',
  unfinished: 'unavailable',
};

export function mergeOutcome(store: Store, merge: Merge): Pick<Decided, 'said' | 'fault'> {
  const { commission, branch, newTip, checks, forced, fault } = merge;
  if (fault) {
    const culprit = culpritIn(checks);
    const lines = culprit ? splitLines(sayCulprit(culprit, 900)).filter(Boolean) : [];
    const message = [
      `${commission} was not merged, and nothing was changed: ${fault.cause}.`,
      ...lines.map((line) => `  ${clip(line, 200)}`),
    ].join('\n');
    return { said: '', fault: new StewardError(CODES[fault.kind], message, { merge: mergeJson(merge) }) };
  }
  const item = getItem(store, getCommission(store, commission).item);
  const { outcome, verdict } = getAttempt(store, merge.attempt);
  const whyOpen =
    accountIn(outcome?.receipts ?? []).outcome === 'partial' ? 'this was only part of it' : 'it has more work to come';
  const next = openCardOn(store, followUpSubject(commission));
  const how = verdict?.result === 'unverified' ? ' (unverified)' : forced ? ' (by force)' : '';
  const said = prose(
    `Merged ${commission}${how} into ${branch}, which is now at ${newTip?.slice(0, 10)}.`,
    checks.length > 0 &&
      checks.every(({ ending }) => succeeded(ending)) &&
      `Its ${agree(checks.length, 'check was', 'checks were')} run again on the merged tree, and passed.`,
    item.state === 'done'
      ? `${item.id} is done.`
      : `${item.id} stays ${item.state}${item.state === 'open' ? `, since ${whyOpen}` : ''}.`,
    next && `Next, ${next.id} asks: ${next.question}`,
  );
  return { said, fault: null };
}

function actionOutcome(runs: readonly ActionRun[]): Pick<Decided, 'said' | 'fault'> {
  const lines = runs.map(({ id, offer: { action, target }, cause }) =>
    cause ? `${action} did not succeed for ${target}: ${cause} (${id}).` : `${action} ran for ${target} (${id}).`,
  );
  const undo = runs.find(({ state }) => state === 'passed')?.offer.undo;
  const said = [...lines, ...(undo ? [`To undo it: ${undo}.`] : [])].join('\n');
  if (runs.every(({ state }) => state === 'passed')) return { said, fault: null };
  const code = runs.some(({ state }) => state === 'failed')
    ? 'failed'
    : runs.some(({ state }) => state === 'unknown')
      ? 'unavailable'
      : 'refused';
  return { said: '', fault: new StewardError(code, said, { actions: runs.map(actionJson) }) };
}
