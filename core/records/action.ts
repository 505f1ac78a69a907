import { z } from 'zod';
import type { ProcessIdentity } from '../process/identity.js';
import { EFFECTS } from './effect.js';
import type { ProcessRun } from './receipt.js';

/** An action as a card shows it. A tap runs exactly this, even if steward.yaml has changed since. */
export const Offer = z.object({
  action: z.string(),
  run: z.string(),
  undo: z.string(),
  effects: z.array(z.enum(EFFECTS)),
  timeoutMs: z.number(),
  item: z.string(),
  /** What the action applies to, in words. */
  target: z.string(),
  /** Values reach the command only through these environment variables. */
  env: z.record(z.string(), z.string()),
});
export type Offer = z.infer<typeof Offer>;

export const ActionState = z.enum(['pending', 'started', 'passed', 'failed', 'refused', 'unknown']);
export type ActionState = z.infer<typeof ActionState>;

/** One run of an offer, started by a tap. The state `unknown` means that the run started and its end was not recorded. */
export interface ActionRun {
  id: string;
  ruling: string;
  offer: Offer;
  state: ActionState;
  /** The process that received the tap. No other process may run the action. */
  process: ProcessIdentity;
  /** Why the run did not pass. */
  cause: string | null;
  receipt: ProcessRun | null;
  at: number;
}
