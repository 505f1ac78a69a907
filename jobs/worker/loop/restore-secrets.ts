/** A model sees a mark in place of each secret. These functions carry its edit back to the real text. */

import { REDACTED, type SecretSpan } from '../../../core/secrets/redactor.js';

export interface TextWithSecrets {
  text: string;
  secrets: SecretSpan[];
}

/** The real passage behind a part of the redacted text, and where it starts. */
export function passageBehind(
  { text, secrets }: TextWithSecrets,
  redactedStart: number,
  redactedLength: number,
): { start: number; passage: TextWithSecrets } {
  const realPosition = (redactedPosition: number): number => {
    let position = redactedPosition;
    for (const [start, end] of secrets) {
      if (position <= start) break;
      if (position < start + REDACTED.length)
        throw new Error(`that text has a part of a ${REDACTED}. Copy the whole mark`);
      position += end - start - REDACTED.length;
    }
    return position;
  };
  const start = realPosition(redactedStart);
  const end = realPosition(redactedStart + redactedLength);
  const inside = secrets.filter(([from, to]) => from >= start && to <= end);
  return {
    start,
    passage: { text: text.slice(start, end), secrets: inside.map(([from, to]) => [from - start, to - start]) },
  };
}

/**
 * Gives each mark in `replacement` the secret that it stood for in `original`. Marks are paired by the text before them
 * on their line, so that lines may be moved or removed.
 */
export function restoreSecrets(replacement: string, original: TextWithSecrets): string {
  if (original.secrets.length === 0) return replacement;
  const unused = original.secrets.map(([start, end], n) => ({
    label: labelOf(original.text.slice(original.secrets[n - 1]?.[1] ?? 0, start)),
    value: original.text.slice(start, end),
  }));
  const pieces = replacement.split(REDACTED);
  const isOneForOne = unused.length === 1 && pieces.length === 2;
  const restored = pieces.slice(0, -1).map((piece) => {
    const index = isOneForOne ? 0 : unused.findIndex(({ label }) => label === labelOf(piece));
    const [secret] = index < 0 ? [] : unused.splice(index, 1);
    if (secret) return piece + secret.value;
    throw new Error(`it is not clear which value each ${REDACTED} stands for. Edit one such line at a time`);
  });
  return restored.join('') + pieces.at(-1);
}

function labelOf(textBefore: string): string {
  return textBefore.slice(textBefore.lastIndexOf('\n') + 1).trim();
}
