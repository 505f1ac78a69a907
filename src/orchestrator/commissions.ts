import { posix } from 'node:path';
import { StewardError } from '../core/errors.js';
import { checkSize, LIMITS } from '../core/limits.js';
import { type Check, type Commission, type Terms, UNPASSED_STATES } from '../core/records/commission.js';
import { asTitle, clip } from '../core/text.js';
import { CONFIG_FILE } from '../core/workspace.js';
import { addItem, resolveItem } from '../registry/items.js';
import { findCommission, getCommission, insertCommission } from '../store/commissions.js';
import { record } from '../store/events.js';
import type { Store } from '../store/store.js';

/** Finds a commission by its id or its bare number. */
export function resolveCommission(store: Store, name: string): Commission {
  const commission = findCommission(store, name.toLowerCase()) ?? findCommission(store, `commission-${name}`);
  if (commission) return commission;
  throw new StewardError('not-found', `There is no commission "${clip(name, 60)}". See "steward commission list".`);
}

/** Each is the name of a check in steward.yaml, or else a command. */
export function resolveChecks(given: readonly string[], configured: Record<string, string>): Check[] {
  const commands = new Map(Object.entries(configured));
  // The shell has a `test` too, which would fail every piece of work.
  if (given.includes('test') && !commands.has('test')) {
    throw new StewardError(
      'usage',
      `There is no check named "test". Add it under "checks" in ${CONFIG_FILE}, or give the command itself.`,
    );
  }
  return [...new Set(given)].map((name) => ({ name, run: commands.get(name) ?? name }));
}

/** Refuses terms that no attempt could meet, or that any would. */
export function checkTerms({ run, checks, evidence, requires }: Terms): void {
  const texts = {
    '--run': [run],
    '--check': checks.map((check) => check.run),
    '--require': requires,
    '--evidence': evidence,
  };
  for (const [flag, values] of Object.entries(texts)) {
    for (const value of values) {
      checkSize(flag, Buffer.byteLength(value), LIMITS.noteBytes);
      if (value.trim() === '') throw new StewardError('usage', `${flag} is empty.`);
    }
  }
  const outside = evidence.find((path) => /^(\/|\.\.(\/|$)|\.\/?$)/.test(posix.normalize(path)));
  if (outside) {
    throw new StewardError(
      'usage',
      `--evidence ${outside}: give a file's path from the top of the workspace, inside it.`,
    );
  }
}

export interface Placing {
  title?: string;
  item?: string;
  urgent?: boolean;
  after?: readonly string[];
}

/** A commission can only follow older ones, so there are no cycles. */
function resolveDependency(store: Store, name: string): string {
  const { id, state } = resolveCommission(store, name);
  if (!UNPASSED_STATES.includes(state)) return id;
  throw new StewardError(
    'usage',
    `${id} is ${state}, so nothing can follow it. Run it again first, with "steward commission retry ${id}".`,
  );
}

/** Records a commission. With no item, one is made in the same transaction: no work exists outside the registry. */
export function addCommission(store: Store, about: Placing, terms: Terms): Commission {
  checkTerms(terms);
  return store.write(() => {
    const item = about.item === undefined ? addItem(store, about.title ?? '') : resolveItem(store, about.item);
    if (item.state !== 'open') {
      throw new StewardError(
        'usage',
        `${item.id} is ${item.state}. Open it first, with "steward item reopen ${item.id}".`,
      );
    }
    const title = asTitle(about.title ?? '') || item.title;
    const ownsItem = about.item === undefined;
    const after = [...new Set(about.after?.map((name) => resolveDependency(store, name)))];
    const id = insertCommission(store, {
      item: item.id,
      title,
      terms,
      urgent: about.urgent ?? false,
      after,
      ownsItem,
      createdAt: store.clock.now(),
    });
    record(store, { type: 'commission.added', commission: id, title });
    return getCommission(store, id);
  });
}
