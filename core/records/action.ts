import { z } from 'zod';
import type { ProcessIdentity } from '../process/identity.js';
import { EFFECTS } from './effect.js';
import type { Ran } from './receipt.js';

/** An action as a card shows it. A tap runs exactly this, whatever steward.yaml has come to say. */
export const Offer = z.object({
  action: z.string(),
  run: z.string(),
  undo: z.string(),
  effects: z.array(z.enum(EFFECTS)),
  timeoutMs: z.number(),
  item: z.string(),
  /** What it acts on, in words. */
  target: z.string(),
  /** Values reach the command only through these. */
  env: z.record(z.string(), z.string()),
});
export type Offer = z.infer<typeof Offer>;

export const ActionState = z.enum(['pending', 'started', 'passed', 'failed', 'refused', 'unknown']);
export type ActionState = z.infer<typeof ActionState>;

/** One tap on one offer. `unknown`: it began, and nobody saw it end. */
export interface ActionRun {
  id: string;
  ruling: string;
  offer: Offer;
  state: ActionState;
  /** The process that was tapped, which is the only one that may run it. */
  process: ProcessIdentity;
  /** Why it did not pass. */
  cause: string | null;
  receipt: Ran | null;
  at: number;
}
