import type { Config } from '../core/config/schema.js';
import { defaultBranch, findRepository } from '../core/git.js';
import type { Commission } from '../core/records/commission.js';
import type { Order } from '../core/records/order.js';
import { CONFIG_FILE, CONSTITUTION_FILE, STATE_FOLDER } from '../core/workspace.js';
import { attemptsOf, countInFlight, insertAttempt } from '../store/attempts.js';
import { queuedCommissions, setCommissionState } from '../store/commissions.js';
import { record } from '../store/events.js';
import { getItem } from '../store/items.js';
import type { Store } from '../store/store.js';

/** What no commission may change, whatever `checkout.protect` says. */
const ALWAYS_PROTECTED = [CONFIG_FILE, CONSTITUTION_FILE, STATE_FOLDER];

/** Where work would start from now. A repository with no commit yet is only a folder. */
export async function currentBase(root: string): Promise<Order['base']> {
  const repository = await findRepository(root);
  const branch = repository && (await defaultBranch(root));
  if (!repository || !branch) return { kind: 'folder' };
  return { kind: 'git', branch: branch.name, commit: branch.commit, prefix: repository.prefix };
}

/** Writes an attempt for each commission that there is room for. The row comes first; sending it is a later step. */
export async function dispatch(
  store: Store,
  generation: number,
  root: string,
  config: Pick<Config, 'concurrency' | 'checkout'>,
): Promise<void> {
  const room = (): number => config.concurrency - countInFlight(store);
  if (room() <= 0 || queuedCommissions(store).length === 0) return;
  const base = await currentBase(root);

  store.write(() => {
    for (const commission of queuedCommissions(store)) {
      if (room() <= 0) return;
      const obstacle = obstacleTo(store, commission, base);
      if (obstacle) {
        setCommissionState(store, commission.id, 'cancelled');
        record(store, { type: 'commission.cancelled', commission: commission.id, cause: obstacle });
        continue;
      }
      const number = attemptsOf(store, commission.id).length + 1;
      const order: Order = {
        attempt: `${commission.id}.${number}`,
        commission: commission.id,
        item: commission.item,
        title: commission.title,
        terms: commission.terms,
        base,
        setup: config.checkout.setup ?? null,
        protect: [...ALWAYS_PROTECTED, ...config.checkout.protect],
        tests: config.checkout.tests,
        at: store.clock.now(),
      };
      insertAttempt(store, order, number, generation);
      setCommissionState(store, commission.id, 'running');
      record(store, { type: 'attempt.queued', attempt: order.attempt });
    }
  });
}

function obstacleTo(store: Store, { item, terms }: Commission, base: Order['base']): string | null {
  const { state } = getItem(store, item);
  if (state !== 'open') return `its item, ${item}, was ${state === 'done' ? 'closed' : state} before it could start`;
  return terms.kind === 'change' && base.kind !== 'git'
    ? 'a change needs git, and the workspace no longer has it'
    : null;
}
