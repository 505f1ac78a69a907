import { someOf } from '../../core/text/words.js';
import { actionCard } from '../../decisions/kinds/action.js';
import { refreshOffers } from '../../orchestrator/actions/refresh-offers.js';
import type { OpenWorkspace } from '../../orchestrator/runtime/context.js';
import { writeBack } from '../../registry/write-back.js';
import { prose } from '../../reports/render/markdown.js';
import { openCards } from '../../store/cards.js';

/** After the author has moved items: ticks them in the files that have `writeBack`, and renews the offers. Returns what to tell them. */
export function afterItemChange({ store, workspace, config }: OpenWorkspace): string {
  const before = new Set(openCards(store).map(({ id }) => id));
  const { files, fresh } = writeBack(store, workspace.root, config);
  refreshOffers(store, workspace.root, config);
  const offered = openCards(store).filter((card) => actionCard.payloadOf(card) && !before.has(card.id));
  return prose(
    files.length > 0 && `Marked in ${someOf(files, 3)}.`,
    ...fresh,
    ...offered.map(({ id, question }) => `Next, ${id} asks: ${question}`),
  );
}
