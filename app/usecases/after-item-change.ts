import { someOf } from '../../core/text/words.js';
import { actionCard } from '../../decisions/kinds/action.js';
import { refreshOffers } from '../../orchestrator/actions/refresh-offers.js';
import type { OpenWorkspace } from '../../orchestrator/runtime/context.js';
import { writeBack } from '../../registry/write-back.js';
import { prose } from '../../reports/render/markdown.js';
import { openCards } from '../../store/cards.js';

/**
 * Runs after the author changes items. Ticks them in the sources that have `writeBack`, and refreshes the merge and
 * action cards. Returns a message for the author.
 */
export function afterItemChange({ store, workspace, config }: OpenWorkspace): string {
  const openBefore = new Set(openCards(store).map(({ id }) => id));
  const { files, newFaults } = writeBack(store, workspace.root, config);
  refreshOffers(store, workspace.root, config);
  const newActionCards = openCards(store).filter((card) => actionCard.payloadOf(card) && !openBefore.has(card.id));
  return prose(
    files.length > 0 && `Marked in ${someOf(files, 3)}.`,
    ...newFaults,
    ...newActionCards.map(({ id, question }) => `Next, ${id} asks: ${question}`),
  );
}
