import type { Effect } from './effect.js';

export const COMMISSION_KINDS = ['change', 'document'] as const;
export type CommissionKind = (typeof COMMISSION_KINDS)[number];

export const COMMISSION_STATES = [
  'queued',
  'running',
  'waiting',
  'passed',
  'failed',
  'unverified',
  'cancelled',
] as const;
export type CommissionState = (typeof COMMISSION_STATES)[number];

/** The states of a commission that has yet to end. */
export const PENDING_STATES: readonly CommissionState[] = ['queued', 'running', 'waiting'];

/** The states of one that ended without passing. */
export const UNPASSED_STATES: readonly CommissionState[] = ['failed', 'unverified', 'cancelled'];

export interface Check {
  /** Its name in steward.yaml, or the command itself. */
  name: string;
  run: string;
}

/** What the author asked for. The gate judges against this and nothing else. */
export interface Terms {
  kind: CommissionKind;
  run: string;
  checks: Check[];
  /** Files that the attempt must write, relative to the workspace. */
  evidence: string[];
  /** Phrases that the deliverable must hold. */
  requires: string[];
  effects: Effect[];
  /** The bound on each process: the set-up, the command and every check. */
  timeoutMs: number;
}

/** An order to do an item. */
export interface Commission {
  id: string;
  item: string;
  title: string;
  terms: Terms;
  state: CommissionState;
  /** It runs at once, and does not wait for the night. */
  urgent: boolean;
  /** The commissions that must pass first, and whose work it starts from. */
  after: string[];
  /** The item was made for this commission, and has no other purpose. */
  ownsItem: boolean;
  createdAt: number;
}
