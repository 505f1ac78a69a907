import { Outcome } from '../../core/records/order.js';

/** A shorter value is probably a flag or a number, and redacting it would damage unrelated text. */
export const MIN_SECRET_LENGTH = 8;

/**
 * The receipt fields that hold text from outside. Other fields are written by Steward, or are names that the gate
 * compares.
 */
const FREE_TEXT_FIELDS =
  /^(stdout|stderr|text|note|title|target|run|checkpoint|question|topic|ruling|because|what|message|fault|cause|commitMessage|notDone|\d+)$/;

/** Removes secrets from an outcome, because outcomes are stored permanently. */
export function redact(outcome: Outcome, secrets: readonly string[]): Outcome {
  const values = [...new Set(secrets)].filter(({ length }) => length >= MIN_SECRET_LENGTH);
  if (values.length === 0) return outcome;
  const redactField = (field: string, value: unknown): unknown =>
    typeof value === 'string' && FREE_TEXT_FIELDS.test(field) ? withoutSecrets(values, value) : value;
  return Outcome.parse(JSON.parse(JSON.stringify(outcome, redactField)));
}

export function withoutSecrets(secrets: readonly string[], text: string): string {
  return secrets.reduce((rest, secret) => rest.replaceAll(secret, '[secret]'), text);
}
