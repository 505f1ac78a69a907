import { type Receipt, receiptsOf } from './receipt.js';

export type Provenance = 'verified' | 'mismatch' | 'unverified';

const SNAPSHOT = /^([-@]20\d\d-?[01]\d-?[0-3]\d|-[01]\d[0-3]\d|:latest)$/;

/** The model that is asked for, and the other names that the author says its server gives it. */
export interface WantedModel {
  model: string;
  servedAs?: readonly string[] | undefined;
}

/**
 * True for one of the wanted model's names, or a dated snapshot of one. A prefix is not enough: `claude-opus-5-5` is not
 * `claude-opus-5`.
 */
export function isModel({ model, servedAs = [] }: WantedModel, served: string): boolean {
  return [model, ...servedAs].some((name) => isNameOrSnapshot(name, served));
}

function isNameOrSnapshot(wanted: string, served: string): boolean {
  const stem = wanted.replace(/[-:]latest$/, '');
  return served === wanted || (served.startsWith(stem) && SNAPSHOT.test(served.slice(stem.length)));
}

/** The model names in the provider's replies. */
export function servedModels(receipts: readonly Receipt[]): string[] {
  return [...new Set(receiptsOf(receipts, 'call').flatMap(({ served }) => served ?? []))];
}

/**
 * A single call served by another model gives `mismatch`. Otherwise, a single reply with no model name gives
 * `unverified`.
 */
export function provenanceOf(wanted: WantedModel, receipts: readonly Receipt[]): Provenance {
  const replies = receiptsOf(receipts, 'call').flatMap(({ served }) => (served ? [served] : []));
  if (replies.flat().some((served) => !isModel(wanted, served))) return 'mismatch';
  return replies.length > 0 && replies.every(({ length }) => length > 0) ? 'verified' : 'unverified';
}
