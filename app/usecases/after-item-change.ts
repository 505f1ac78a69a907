import { someOf } from '../../core/text/words.js';
import { actionCard } from '../../decisions/kinds/action.js';
import { planCard } from '../../decisions/kinds/plan.js';
import { stoppedPlanCard } from '../../decisions/kinds/stopped-plan.js';
import { refreshOffers } from '../../orchestrator/actions/refresh-offers.js';
import { advancePlans } from '../../orchestrator/plans/advance.js';
import type { OpenWorkspace } from '../../orchestrator/runtime/context.js';
import { writeBack } from '../../registry/write-back.js';
import { prose } from '../../reports/render/markdown.js';
import { openCards } from '../../store/cards.js';
import { allEvents, lastEventId } from '../../store/events.js';
import { withConsequences } from '../../store/watch-rows.js';

/**
 * Runs after the author changes items. Moves the items that follow them in a plan, ticks them all in the sources that
 * have `writeBack`, and refreshes the cards. Returns a message for the author. If the change came from an answer, what
 * follows from it is recorded under its `ruling`, so that undo takes that back too.
 */
export function afterItemChange({ store, workspace, config }: OpenWorkspace, ruling: string | null = null): string {
  const write = <Result>(change: () => Result): Result =>
    ruling ? withConsequences(store, ruling, change) : store.write(change);
  const openBefore = new Set(openCards(store).map(({ id }) => id));
  const moved = write(() => {
    const since = lastEventId(store);
    advancePlans(store);
    return allEvents(store, 'item.moved', since);
  });
  const { files, newFaults } = writeBack(store, workspace.root, config);
  write(() => refreshOffers(store, workspace.root, config));
  const newCards = openCards(store).filter(
    (card) => !openBefore.has(card.id) && [actionCard, planCard, stoppedPlanCard].some((kind) => kind.payloadOf(card)),
  );
  return prose(
    ...moved.map(({ item, to }) =>
      to === 'done' ? `All the steps of ${item} have landed, so it is done.` : `Its step ${item} is ${to}.`,
    ),
    files.length > 0 && `Marked in ${someOf(files, 3)}.`,
    ...newFaults,
    ...newCards.map(({ id, question }) => `Next, ${id} asks: ${question}`),
  );
}
