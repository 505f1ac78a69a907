import { expect, test } from 'vitest';
import { redact } from '../../jobs/worker/redact.js';
import { anOutcome } from '../support/orders.js';

test('a secret is removed from every part of a worker’s question', () => {
  const secret = 'dummy-secret-value';
  const reopens = { ruling: secret, because: secret };
  const ending = { kind: 'asked', question: secret, options: [secret], topic: secret, reopens };
  const outcome = anOutcome({ receipts: [{ type: 'loop', ending, text: '', paths: [], checkpoint: null }] });
  expect(JSON.stringify(redact(outcome, [secret]))).not.toContain(secret);
});
