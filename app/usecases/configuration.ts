import { allowChanges } from '../../core/config/approval/approvals.js';
import type { WaitingChange } from '../../core/config/approval/review.js';
import { recordAnswer } from '../../decisions/answer.js';
import { askAboutWaitingChanges, openConfigurationCards } from '../../decisions/waiting-config.js';
import type { Session } from '../session.js';

/** Puts the changes to steward.yaml that wait for a yes in force, and returns them. */
export function allow(session: Session): readonly WaitingChange[] {
  const waiting = session.waitingChanges;
  if (waiting.length === 0) return waiting;
  const { store, workspace } = session.write();
  store.write(() => {
    askAboutWaitingChanges(store, waiting);
    const [card] = openConfigurationCards(store);
    // There is no card for changes that the author has refused before.
    if (card) recordAnswer(store, card.id, { choice: 'allow', note: null, except: [], channel: 'cli' });
    else allowChanges(workspace, waiting);
  });
  return waiting;
}
