import type { Commission } from '../../core/records/commission.js';
import { clip } from '../../core/text/text.js';
import { openCard } from '../../decisions/cards.js';
import { workCard } from '../../decisions/kinds/work.js';
import { getCommission, setCommissionState } from '../../store/commissions.js';
import type { Store } from '../../store/store.js';
import { whyNoBase } from './base.js';

/** Makes the work that would start from a branch that does not exist wait on one card. */
export async function holdWithoutBase(
  store: Store,
  root: string,
  work: readonly Commission[],
  named: string | undefined,
): Promise<void> {
  const why = await whyNoBase(root, named);
  if (named === undefined || why === null) return;
  store.write(() => {
    const held = work.filter(({ id }) => getCommission(store, id).state === 'queued');
    if (held.length === 0) return;
    for (const { id } of held) setCommissionState(store, id, 'waiting');
    const question = workCard.ask(
      store,
      {
        subject: `base/${held[0]?.id}`,
        origin: 'dispatch',
        question: `Try again to start from ${clip(named, 100)}?`,
        why,
        options: [
          { name: 'retry', does: 'try again, once the branch is there or its name is corrected' },
          { name: 'cancel', does: 'cancel the work, and leave its items open' },
        ],
        recommendation: 'retry',
      },
      held,
    );
    openCard(store, question);
  });
}
