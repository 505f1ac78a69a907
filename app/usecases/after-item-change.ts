import { someOf } from '../../core/text/words.js';
import { refreshOffers } from '../../orchestrator/actions/refresh-offers.js';
import { writeBack } from '../../registry/write-back.js';
import { prose } from '../../reports/render/markdown.js';
import { openCards } from '../../store/cards.js';
import type { Session } from '../session.js';

/** After the author has moved items: ticks them in the files that have `writeBack`, and renews the offers. Returns what to tell them. */
export function followUp({ store, workspace, config }: Session): string {
  const before = new Set(openCards(store).map(({ id }) => id));
  const { files, fresh } = writeBack(store, workspace.root, config);
  refreshOffers(store, workspace.root, config);
  const offered = openCards(store).filter(({ id, payload }) => payload.kind === 'action' && !before.has(id));
  return prose(
    files.length > 0 && `Marked in ${someOf(files, 3)}.`,
    ...fresh,
    ...offered.map(({ id, question }) => `Next, ${id} asks: ${question}`),
  );
}
