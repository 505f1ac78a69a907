import { StewardError } from '../../core/errors.js';
import type { Progress } from '../../core/progress.js';
import type { Card } from '../../core/records/card.js';
import type { Merge } from '../../core/records/merge.js';
import type { Ruling } from '../../core/records/ruling.js';
import { clip } from '../../core/text/text.js';
import { cardRules } from '../../decisions/card-rules.js';
import { resolveCard } from '../../decisions/cards.js';
import { answerToUndo, isTakenBack, takeBack } from '../../decisions/undo/answer.js';
import { observeBranches } from '../../orchestrator/merge/observe.js';
import { cancelMerge } from '../../orchestrator/merge/settle.js';
import { restoreBranch } from '../../orchestrator/outcomes/restore-branch.js';
import { fetchUpstreamOf } from '../../orchestrator/remote/fetch-base.js';
import type { OpenWorkspace } from '../../orchestrator/runtime/context.js';
import { refreshRegistry } from '../../registry/refresh.js';
import { prose } from '../../reports/render/markdown.js';
import { getCard, openCardOn } from '../../store/cards.js';
import { allEvents, lastEventId } from '../../store/events.js';
import { getMerge, mergeOrderedBy, updateMerge } from '../../store/merges.js';
import type { Store } from '../../store/store.js';
import type { Session } from '../session.js';
import { afterItemChange } from './after-item-change.js';
import { type CardDetails, cardDetails } from './details.js';
import { waitForMerge } from './merge.js';

/**
 * Takes back the answer to a card and what it did, and reopens the card. Throws `refused` with the reason if it cannot.
 * If a merge can only be reverted, the error's `details.card` is the card that offers the revert.
 */
export async function undoCard(
  session: Session,
  name: string,
  progress: Progress,
  signal: AbortSignal,
): Promise<{ card: CardDetails; said: string }> {
  const opened = session.amend();
  const { store, workspace, config } = opened;
  const card = resolveCard(store, name);
  const details = (): CardDetails => cardDetails(store, getCard(store, card.id));
  const ruling = answerToUndo(store, card);
  if (isTakenBack(ruling))
    return { card: details(), said: prose('That answer is undone already.', sayState(store, card)) };

  // What the author has done in a tracker or in git since the answer counts as having moved.
  const { refreshBeforeAnswer, sendsBack } = cardRules(card);
  if (refreshBeforeAnswer === 'sources') await refreshRegistry(store, workspace.root, config, progress);
  // A push to an address leaves the remote-tracking branch behind, and the merge would seem unpushed.
  const merge = mergeOrderedBy(store, ruling.id);
  if (merge?.state === 'merged') await fetchUpstreamOf(opened, merge.branch, progress, signal);
  await observeBranches(store, workspace.root);

  const since = lastEventId(store);
  const aboutMerge = await undo(opened, card, ruling, progress, signal);
  const undone = allEvents(store, 'ruling.undone', since).map(({ did }) => did);
  if (sendsBack) await restoreBranch(store, workspace.root, sendsBack);
  const next = afterItemChange(opened);
  const whose = ruling.warrant === 'stand-in' ? 'The stand-in’s' : 'Your';
  const lead = `${whose} answer, “${clip(ruling.choice, 80)}”, is undone.`;
  return { card: details(), said: prose(lead, aboutMerge, ...undone, sayState(store, card), next) };
}

/** Returns a sentence about the merge that the answer ordered, if it ordered one. */
async function undo(
  opened: OpenWorkspace,
  card: Card,
  ruling: Ruling,
  progress: Progress,
  signal: AbortSignal,
): Promise<string | null> {
  const { store } = opened;
  const since = lastEventId(store);
  const merge = store.write(() => {
    // Another process may have undone it, or answered again, while this one was reading.
    const current = answerToUndo(store, getCard(store, card.id));
    if (current.id !== ruling.id || isTakenBack(current)) return null;
    const ordered = mergeOrderedBy(store, ruling.id);
    if (ordered?.state === 'intended') cancelMerge(store, ordered);
    if (ordered?.state === 'merged') updateMerge(store, { ...ordered, state: 'undoing' });
    if (!ordered || ordered.state === 'intended') takeBack(store, ruling);
    return ordered;
  });
  if (!merge) return null;
  if (merge.state === 'intended') return 'The merge is cancelled, and nothing was changed.';

  await waitForMerge(opened, merge, progress, signal);
  // git was moving the branch, so the merge had to end first.
  if (merge.state === 'built') return undo(opened, card, ruling, progress, signal);
  const { state, branch, oldTip } = getMerge(store, merge.id);
  if (state !== 'undone') throw whyMergeStays(store, merge, since);
  return `${branch} is back at ${oldTip?.slice(0, 10)}.`;
}

function whyMergeStays(store: Store, { id, commission, branch }: Merge, since: number): StewardError {
  const kept = allEvents(store, 'merge.kept', since).findLast(({ merge }) => merge === id);
  const offer = kept?.card ? getCard(store, kept.card) : null;
  const message = prose(
    `${commission} stays on ${branch}: ${kept?.cause ?? 'the undo did not finish'}.`,
    offer && (offer.state === 'open' ? `${offer.id} offers to revert it.` : `You ordered its revert on ${offer.id}.`),
  );
  return new StewardError('refused', message, offer ? { card: offer.id } : {});
}

function sayState(store: Store, { id, subject }: Card): string {
  const open = openCardOn(store, subject);
  if (open?.id === id) return `${id} is open again.`;
  return open ? `${open.id} asks about it now.` : `${id} stays closed, as it has nothing left to ask.`;
}
