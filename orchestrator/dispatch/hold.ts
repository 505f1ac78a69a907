import type { Question } from '../../core/records/card.js';
import type { Commission } from '../../core/records/commission.js';
import { openCard } from '../../decisions/cards.js';
import { heldBack, workCard } from '../../decisions/kinds/work.js';
import { requestAttemptStop } from '../../decisions/work.js';
import { attemptsInFlight } from '../../store/attempts.js';
import { setCommissionState } from '../../store/commissions.js';
import type { Store } from '../../store/store.js';

/** Stops these commissions. They wait on one card until the author says whether to run them. */
export function holdForAuthor(
  store: Store,
  commissions: readonly Commission[],
  wording: Pick<Question, 'subject' | 'question' | 'why'>,
): void {
  const blocks = commissions.map(({ id }) => id);
  if (blocks.length === 0) return;
  store.write(() => {
    for (const id of blocks) setCommissionState(store, id, 'waiting');
    for (const attempt of attemptsInFlight(store)) {
      if (attempt.order.for === 'commission' && blocks.includes(attempt.order.commission))
        requestAttemptStop(store, attempt, 'it waits for your answer');
    }
    openCard(store, workCard.ask(store, heldBack(wording), commissions));
  });
}
