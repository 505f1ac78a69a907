import { checkNoteSize } from '../../core/limits.js';
import { vetoAnswer } from '../../decisions/veto.js';
import { refreshOffers } from '../../orchestrator/actions/refresh-offers.js';
import type { Session } from '../session.js';
import type { CardDetails } from './details.js';
import { cardDetails } from './details.js';

/** Takes back the stand-in's answer. `undone` has one sentence for each consequence that was reversed. */
export function vetoCard(
  session: Session,
  name: string,
  because: string | null,
): { card: CardDetails; vetoed: string; undone: string[] } {
  const { store, workspace, config } = session.amend();
  checkNoteSize('--because', because);
  const { card, ruling, undone } = vetoAnswer(store, name, because?.trim() || null);
  refreshOffers(store, workspace.root, config);
  return { card: cardDetails(store, card), vetoed: ruling.id, undone };
}
