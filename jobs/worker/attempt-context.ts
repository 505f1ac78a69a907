import type { Redactor } from '../../core/secrets/redactor.js';
import type { Clock } from '../../core/time/clock.js';
import type { CheckoutFactory } from './checkout-factory.js';
import type { SandboxFactory } from './checks/prepare.js';
import type { CheckRunner } from './checks/runner.js';
import type { RecordClient } from './record-client.js';

/** The services and state that one attempt uses. */
export interface AttemptContext {
  checkouts: CheckoutFactory;
  sandboxes: SandboxFactory;
  checks: CheckRunner;
  clock: Clock;
  signal: AbortSignal;
  redactor: Redactor;
  /** The secrets of its own login that an agent was seen to print. They are known only once it has run. */
  loginSecrets: string[];
  records: RecordClient;
}
