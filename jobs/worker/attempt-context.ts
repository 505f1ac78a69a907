import type { Order, Outcome } from '../../core/records/order.js';
import type { Verdict } from '../../core/records/verdict.js';
import type { Redactor } from '../../core/secrets/redactor.js';
import type { Clock } from '../../core/time/clock.js';
import type { CheckoutFactory } from './checkout-factory.js';
import type { SandboxFactory } from './checks/prepare.js';
import type { CheckRunner } from './checks/runner.js';
import type { RecordClient } from './record-client.js';

/** The orchestrator's gate. A worker uses it only to see whether work is worth reviewing: the holder gives the verdict. */
export type Gate = (order: Order, outcome: Outcome) => Verdict;

/** The services and state that one attempt uses. */
export interface AttemptContext {
  checkouts: CheckoutFactory;
  sandboxes: SandboxFactory;
  checks: CheckRunner;
  gate: Gate;
  clock: Clock;
  signal: AbortSignal;
  redactor: Redactor;
  /** The secrets of its own login that an agent was seen to print. They are known only once it has run. */
  loginSecrets: string[];
  records: RecordClient;
}
