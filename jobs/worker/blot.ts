import { Outcome } from '../../core/records/order.js';

/** A shorter value is a flag or a number, and blotting it out would garble the rest. */
export const SHORTEST_SECRET = 8;

/** The fields of receipts that hold words from outside. The rest are Steward's own, or names that the gate compares. */
const WORDS =
  /^(stdout|stderr|text|note|title|target|run|checkpoint|question|what|message|fault|cause|commitMessage|notDone|\d+)$/;

/** An outcome is kept for good, and secrets must not be. */
export function redact(outcome: Outcome, secrets: readonly string[]): Outcome {
  const values = [...new Set(secrets)].filter(({ length }) => length >= SHORTEST_SECRET);
  if (values.length === 0) return outcome;
  const blot = (field: string, value: unknown): unknown =>
    typeof value === 'string' && WORDS.test(field) ? withoutSecrets(values, value) : value;
  return Outcome.parse(JSON.parse(JSON.stringify(outcome, blot)));
}

export function withoutSecrets(secrets: readonly string[], text: string): string {
  return secrets.reduce((rest, secret) => rest.replaceAll(secret, '[secret]'), text);
}
