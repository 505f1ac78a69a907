/**
 * SQL that is true unless the row of `signals` came from an answer that was taken back. Such a signal stays in the
 * history, but it is no sign of life, or it would keep its item off the reopened card.
 */
export const SIGNAL_STANDS = `(signals.kind NOT IN ('answer', 'verdict') OR NOT EXISTS (
  SELECT 1 FROM ruling_ends CROSS JOIN consequences USING (ruling)
  WHERE how IN ('undone', 'vetoed') AND consequences.subject = 'signal/' || signals.n))`;
