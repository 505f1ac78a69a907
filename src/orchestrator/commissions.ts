import { posix } from 'node:path';
import { StewardError } from '../core/errors.js';
import { checkSize, LIMITS } from '../core/limits.js';
import type { Check, Commission, Terms } from '../core/records/commission.js';
import { asTitle, clip } from '../core/text.js';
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

/** Records a commission. With no item, one is made in the same transaction: no work exists outside the registry. */
export function addCommission(store: Store, about: { title?: string; item?: string }, terms: Terms): Commission {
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
    const id = insertCommission(store, { item: item.id, title, terms, ownsItem, createdAt: store.clock.now() });
    record(store, { type: 'commission.added', commission: id, title });
    return getCommission(store, id);
  });
}
