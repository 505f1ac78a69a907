import { type Receipt, receiptsOf } from './receipt.js';

export type Provenance = 'verified' | 'mismatch' | 'unverified';

const SNAPSHOT = /^([-@]20\d\d-?[01]\d-?[0-3]\d|-[01]\d[0-3]\d|:latest)$/;

/** The model itself, or a dated snapshot of it. A mere prefix is not enough: `claude-opus-5-5` is not `claude-opus-5`. */
export function isModel(wanted: string, served: string): boolean {
  const stem = wanted.replace(/[-:]latest$/, '');
  return served === wanted || (served.startsWith(stem) && SNAPSHOT.test(served.slice(stem.length)));
}

/** As the provider's replies name them. */
export function servedModels(receipts: readonly Receipt[]): string[] {
  return [...new Set(receiptsOf(receipts, 'call').flatMap(({ served }) => served ?? []))];
}

/** One call by another model is a mismatch, and one reply that names none leaves the whole unverified. */
export function provenanceOf(wanted: string, receipts: readonly Receipt[]): Provenance {
  const replies = receiptsOf(receipts, 'call').flatMap(({ served }) => (served ? [served] : []));
  if (replies.flat().some((served) => !isModel(wanted, served))) return 'mismatch';
  return replies.length > 0 && replies.every(({ length }) => length > 0) ? 'verified' : 'unverified';
}
