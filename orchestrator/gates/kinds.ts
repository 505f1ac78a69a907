import { citedEntries, citedRecords, citedUrls } from '../../core/records/citations.js';
import type { CommissionKind } from '../../core/records/commission.js';
import { chaptersOf } from '../../core/records/entry.js';
import type { Changes, CommissionOrder } from '../../core/records/order.js';
import { isModelWork } from '../../core/records/order.js';
import { deliverableIn, type Receipt, type Retrieval, receiptsOf, retrievalsIn } from '../../core/records/receipt.js';
import type { Reason } from '../../core/records/verdict.js';
import { clip, comparable } from '../../core/text/text.js';
import { someOf } from '../../core/text/words.js';

interface Handed {
  order: CommissionOrder;
  changes: Changes;
  receipts: readonly Receipt[];
  deliverable: string;
}

const RULES: Record<CommissionKind, (handed: Handed) => Reason[]> = {
  change({ order, changes: { files } }) {
    if (files.length === 0)
      return [{ code: 'no-change', message: `the ${isModelWork(order) ? 'model' : 'command'} changed nothing` }];
    return order.terms.checks.length > 0
      ? []
      : [{ code: 'no-check', message: 'it has no check, so nothing shows that it works' }];
  },
  document({ order, deliverable }) {
    const message = isModelWork(order) ? 'the model wrote nothing' : 'the command printed nothing';
    return deliverable.trim() === '' ? [{ code: 'no-deliverable', message }] : [];
  },
  audit: ({ order, receipts }) =>
    founded(pathsCitedIn(receipts), retrievedBy(['read'], order, receipts), 'file', 'which it did not read'),
  research({ order, receipts, deliverable }) {
    // Its own item and its own words are no source.
    const entries = citedEntries(deliverable).filter(
      (id) => id !== order.item && !id.startsWith(chaptersOf(order.commission)),
    );
    return founded(
      [...citedUrls(deliverable), ...pathsCitedIn(receipts), ...entries],
      [
        ...retrievedBy(['read', 'fetch', 'recall'], order, receipts),
        ...(order.assignment?.rulings.map(({ id }) => id) ?? []),
      ],
      'source',
      'which it did not retrieve',
    );
  },
  diagnosis({ order, receipts, deliverable }) {
    const runs = receiptsOf(receipts, 'tool').filter(({ ran }) => ran !== null);
    const known = [
      ...runs.map((_, index) => `run ${index + 1}`),
      ...(order.assignment?.events ?? []).map((id) => `event ${id}`),
    ];
    const cited = citedRecords(deliverable).map(({ kind, number }) => `${kind} ${number}`);
    return founded([...new Set(cited)], known, 'command or event', 'which it never saw');
  },
};

function pathsCitedIn(receipts: readonly Receipt[]): string[] {
  return receiptsOf(receipts, 'loop').flatMap(({ paths }) => paths);
}

function retrievedBy(
  tools: Retrieval['by'][],
  { assignment }: CommissionOrder,
  receipts: readonly Receipt[],
): string[] {
  const all = [...(assignment?.retrieved ?? []), ...retrievalsIn(receipts)];
  return all.flatMap(({ by, name }) => (tools.includes(by) ? name : []));
}

function founded(cited: readonly string[], known: readonly string[], noun: string, fault: string): Reason[] {
  if (cited.length === 0) return [{ code: 'no-citation', message: `it cites no ${noun}` }];
  const unfounded = cited.filter((citation) => !known.includes(citation)).map((citation) => clip(citation, 120));
  return unfounded.length > 0
    ? [{ code: 'citation-unfounded', message: `it cites ${someOf(unfounded, 5)}, ${fault}` }]
    : [];
}

/** What each kind of work needs, and what the author required its deliverable to hold. */
export function kindReasons(order: CommissionOrder, changes: Changes, receipts: readonly Receipt[]): Reason[] {
  const deliverable = deliverableIn(receipts) ?? '';
  const held = comparable(deliverable);
  const unmet = order.terms.requires
    .filter((phrase) => !held.includes(comparable(phrase)))
    .map((phrase): Reason => ({ code: 'requirement-unmet', message: `its output lacks “${clip(phrase, 100)}”` }));
  return [...RULES[order.terms.kind]({ order, changes, receipts, deliverable }), ...unmet];
}
