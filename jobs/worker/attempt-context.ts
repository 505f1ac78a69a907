import type { Clock } from '../../core/time/clock.js';
import type { Benches } from './checks/prepare.js';
import type { CheckRunner } from './checks/runner.js';
import type { Library } from './library.js';
import type { CheckoutFactory } from './site.js';

/** What an attempt is done with. */
export interface AttemptContext {
  site: CheckoutFactory;
  benches: Benches;
  checks: CheckRunner;
  clock: Clock;
  signal: AbortSignal;
  /** Begins with the seats' keys, and gains whatever the scan finds. */
  secrets: string[];
  library: Library;
}
