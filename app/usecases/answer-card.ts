import type { Progress } from '../../core/progress.js';
import type { Card } from '../../core/records/card.js';
import { clip } from '../../core/text/text.js';
import type { Answer } from '../../decisions/answer.js';
import { recordAnswer } from '../../decisions/answer.js';
import { cardRules } from '../../decisions/card-rules.js';
import { requireVersion } from '../../decisions/card-version.js';
import { resolveCard } from '../../decisions/cards.js';
import { forgeLoginCard } from '../../decisions/kinds/forge-login.js';
import { requireShown } from '../../decisions/shown-work.js';
import { askAboutRemainingRows } from '../../detectors/drain/remaining-rows.js';
import { refreshOffers } from '../../orchestrator/actions/refresh-offers.js';
import { runActions } from '../../orchestrator/actions/run.js';
import { observeDestinations } from '../../orchestrator/forge/publish/destination.js';
import { observeBranches } from '../../orchestrator/merge/observe.js';
import { restoreBranch } from '../../orchestrator/outcomes/restore-branch.js';
import type { OpenWorkspace } from '../../orchestrator/runtime/context.js';
import { refreshRegistry } from '../../registry/refresh.js';
import { prose } from '../../reports/render/markdown.js';
import { actionRunsOf } from '../../store/actions.js';
import { getCard } from '../../store/cards.js';
import { enactmentOf } from '../../store/enactments.js';
import { mergesOf } from '../../store/merges.js';
import { pushesOf } from '../../store/pushes.js';
import type { Session } from '../session.js';
import { actionResult } from './action-result.js';
import { afterItemChange } from './after-item-change.js';
import type { CardDetails } from './details.js';
import { cardDetails } from './details.js';
import type { OperationResult } from './merge.js';
import { waitForMerge } from './merge.js';
import { waitForPush } from './publish-commission.js';
import { readPullRequestsNow } from './read-pull-requests.js';
import { requireSeat } from './revise.js';

/**
 * Records the author's answer to a card. The card's kind decides what the answer does (`decisions/kinds/`). If the
 * answer orders a merge, a push or an action, this runs it, and throws if it fails. `said` is the message for the author, and
 * is a key in JSON output. With a `version`, the answer is taken only if the card is still as it was shown.
 * With a `commit`, it merges or publishes nothing else. With `mergeLater`, a merge is left waiting for `finishMerges`.
 */
export async function answerCard(
  session: Session,
  name: string,
  answer: Answer & { version?: string | undefined; commit?: string | null | undefined; mergeLater?: boolean },
  progress: Progress,
  signal: AbortSignal,
): Promise<{ card: CardDetails; said: string }> {
  const opened = session.amend();
  const { store, workspace, config } = opened;
  const card = resolveCard(store, name);
  const { change, sendsBack } = cardRules(card);
  if (card.state === 'open') await refresh(opened, card, progress);

  const { ruling, repeated, remaining } = store.write(() => {
    const current = getCard(store, card.id);
    if (answer.version) requireVersion(current, answer.version);
    const recorded = recordAnswer(store, card.id, answer);
    const lands = ['merge', 'publish', 'unsigned'].includes(recorded.ruling.move ?? '');
    if (change && lands && !recorded.repeated) requireShown(store, change, answer.commit);
    if (sendsBack && recorded.ruling.move === 'revise' && !recorded.repeated) requireSeat(opened, sendsBack);
    return { ...recorded, remaining: !recorded.repeated && askAboutRemainingRows(store, current, recorded.ruling) };
  });
  if (sendsBack && ruling.move === 'undo' && !repeated) await restoreBranch(store, workspace.root, sendsBack);
  const merge = change && mergesOf(store, change).find((ordered) => ordered.ruling === ruling.id);
  const push = change && pushesOf(store, change).find((ordered) => ordered.ruling === ruling.id);
  let result: OperationResult = { said: enactmentOf(store, ruling.id) ?? '', fault: null };
  if (merge && answer.mergeLater) result = { said: `${change} is in line to be merged.`, fault: null };
  else if (merge) result = await waitForMerge(opened, merge, progress, signal);
  else if (push) result = await waitForPush(opened, push, progress, signal);
  else if (!repeated && ruling.move === 'retry' && forgeLoginCard.payloadOf(card))
    result = await readPullRequestsNow(opened, progress, signal);
  else if (!repeated && actionRunsOf(store, ruling.id).length > 0) {
    progress.doing('Running the action');
    result = actionResult(await runActions(store, workspace.root, config, ruling.id, signal));
  }

  const details = cardDetails(store, getCard(store, card.id));
  const next = afterItemChange(opened, repeated ? null : ruling.id);
  if (result.fault) throw result.fault;
  const said =
    repeated && !merge && !push
      ? `It was already answered "${clip(ruling.choice, 80)}", in ${ruling.id}, so nothing more was done.`
      : result.said;
  return { card: details, said: prose(said, remaining && `What you left out is on ${remaining}.`, next) };
}

/** Refreshes a card before it is answered, so that the answer applies to the current state. */
async function refresh({ store, workspace, config }: OpenWorkspace, card: Card, progress: Progress): Promise<void> {
  const { refreshBeforeAnswer } = cardRules(card);
  if (refreshBeforeAnswer === 'sources') await refreshRegistry(store, workspace.root, config, progress);
  if (refreshBeforeAnswer === 'branches') {
    await observeBranches(store, workspace.root);
    await observeDestinations(store, config);
  }
  refreshOffers(store, workspace.root, config);
}
