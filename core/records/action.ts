import type { ProcessIdentity } from '../process/identity.js';
import type { Effect } from './effect.js';
import type { Ran } from './receipt.js';

/** An action as a card shows it. A tap runs exactly this, whatever steward.yaml has come to say. */
export interface Offer {
  action: string;
  run: string;
  undo: string;
  effects: Effect[];
  timeoutMs: number;
  item: string;
  /** What it acts on, in words. */
  target: string;
  /** Values reach the command only through these. */
  env: Record<string, string>;
}

/** One tap on one offer. `unknown`: it began, and nobody saw it end. */
export interface ActionRun {
  id: string;
  ruling: string;
  offer: Offer;
  state: 'pending' | 'started' | 'passed' | 'failed' | 'refused' | 'unknown';
  /** The process that was tapped, which is the only one that may run it. */
  process: ProcessIdentity;
  /** Why it did not pass. */
  cause: string | null;
  receipt: Ran | null;
  at: number;
}
