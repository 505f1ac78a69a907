import { citedEntries, citedRecords, citedUrls } from '../../core/records/citations.js';
import { makesClaims } from '../../core/records/claim-results.js';
import type { CommissionKind } from '../../core/records/commission.js';
import { chapterPrefixOf } from '../../core/records/entry.js';
import type { Changes, CommissionOrder } from '../../core/records/order.js';
import { isModelWork, sayIgnored } from '../../core/records/order.js';
import { deliverableIn, type Receipt, receiptsOf } from '../../core/records/receipt.js';
import { type Retrieval, retrievalsIn } from '../../core/records/retrieval.js';
import type { Reason } from '../../core/records/verdict.js';
import { clip, normalizeForSearch } from '../../core/text/text.js';
import { someOf } from '../../core/text/words.js';
import { claimReasons } from './claims.js';
import { planReasons } from './plan.js';

interface DeliveredWork {
  order: CommissionOrder;
  changes: Changes;
  receipts: readonly Receipt[];
  deliverable: string;
}

const RULES: Record<CommissionKind, (work: DeliveredWork) => Reason[]> = {
  plan: ({ receipts }) => planReasons(receipts),
  change({ order, changes }) {
    if (changes.files.length === 0) {
      const parts = [`the ${isModelWork(order) ? 'model' : 'command'} changed nothing`, sayIgnored(changes)];
      return [{ code: 'no-change', message: parts.filter(Boolean).join(' that git stores: ') }];
    }
    return order.terms.checks.length > 0
      ? []
      : [{ code: 'no-check', message: 'it has no check, so nothing shows that it works' }];
  },
  document({ order, deliverable }) {
    const message = isModelWork(order) ? 'the model wrote nothing' : 'the command printed nothing';
    return deliverable.trim() === '' ? [{ code: 'no-deliverable', message }] : [];
  },
  audit: ({ order, receipts }) =>
    citationReasons(pathsCitedIn(receipts), retrievedBy(['read'], order, receipts), 'which it did not read'),
  research({ order, receipts, deliverable }) {
    // The work's own item and its own chapters do not count as sources.
    const entries = citedEntries(deliverable).filter(
      (id) => id !== order.item && !id.startsWith(chapterPrefixOf(order.commission)),
    );
    return citationReasons(
      [...citedUrls(deliverable), ...pathsCitedIn(receipts), ...entries],
      [
        ...retrievedBy(['read', 'fetch', 'recall'], order, receipts),
        ...(order.assignment?.rulings.map(({ id }) => id) ?? []),
      ],
      'which it did not retrieve',
    );
  },
  diagnosis({ order, receipts, deliverable }) {
    const runs = receiptsOf(receipts, 'tool').filter(({ ran }) => ran !== null);
    const available = [
      ...runs.map((_, index) => `run ${index + 1}`),
      ...(order.assignment?.events ?? []).map((id) => `event ${id}`),
    ];
    const cited = citedRecords(deliverable).map(({ kind, number }) => `${kind} ${number}`);
    return citationReasons([...new Set(cited)], available, 'which it never saw');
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

function citationReasons(cited: readonly string[], available: readonly string[], fault: string): Reason[] {
  const unfounded = cited.filter((citation) => !available.includes(citation)).map((citation) => clip(citation, 120));
  return unfounded.length > 0
    ? [{ code: 'citation-unfounded', message: `it cites ${someOf(unfounded, 5)}, ${fault}` }]
    : [];
}

/** Checks what each kind of work needs, and the phrases that the author required in its deliverable. */
export function kindReasons(order: CommissionOrder, changes: Changes, receipts: readonly Receipt[]): Reason[] {
  const deliverable = deliverableIn(receipts) ?? '';
  const text = normalizeForSearch(deliverable);
  const unmet = order.terms.requires
    .filter((phrase) => !text.includes(normalizeForSearch(phrase)))
    .map((phrase): Reason => ({ code: 'requirement-unmet', message: `its output lacks “${clip(phrase, 100)}”` }));
  const ofText = RULES[order.terms.kind]({ order, changes, receipts, deliverable });
  return [...ofText, ...(makesClaims(order.terms.kind) ? claimReasons(receipts) : []), ...unmet];
}
