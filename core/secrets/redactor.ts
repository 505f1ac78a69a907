import { escapeRegex } from '../text/text.js';
import { type Passage, PRIVATE_KEY_LINE, privateKeyBodies } from './private-keys.js';
import { findAsShown } from './terminal-codes.js';
import { TOKEN_SHAPES } from './token-shapes.js';

/** What stands in place of a secret. */
export const REDACTED = '[secret]';

/** Whether `recorded` is `text`, perhaps with secrets redacted from it. */
export function isRecordOf(recorded: string, text: string): boolean {
  if (!recorded.includes(REDACTED)) return recorded === text;
  return new RegExp(`^${recorded.split(REDACTED).map(escapeRegex).join('.+')}$`, 's').test(text);
}

/** A secret's place in a text. It never includes a line break, so redacting keeps the line numbers. */
export type SecretSpan = [start: number, end: number];

export interface KnownSecrets {
  /** Redacted wherever they appear. */
  values: readonly string[];
  /** Redacted only after their names, as in `NAME=value`. */
  weak: readonly (readonly [name: string, value: string])[];
}

/**
 * The only redaction. It removes known token shapes and the values that it was given. Apply it before cutting a text,
 * since half a secret is no longer recognised.
 */
export class Redactor {
  private readonly patterns: RegExp[];

  constructor(private readonly known: KnownSecrets = { values: [], weak: [] }) {
    const values = [...new Set(known.values.flatMap(spellingsOf))].sort((a, b) => b.length - a.length).map(escapeRegex);
    const weak = known.weak.map(
      ([name, value]) => String.raw`${escapeRegex(name)}["']?[ \t]*[=:][ \t]*["']?(${escapeRegex(value)})(?![\w#])`,
    );
    const alternatives = [...values, ...weak];
    this.patterns = alternatives.length > 0 ? [TOKEN_SHAPES, new RegExp(alternatives.join('|'), 'g')] : [TOKEN_SHAPES];
  }

  /** A redactor that also removes these. */
  with(values: KnownSecrets['values'], weak: KnownSecrets['weak'] = []): Redactor {
    if (values.length + weak.length === 0) return this;
    return new Redactor({ values: [...this.known.values, ...values], weak: [...this.known.weak, ...weak] });
  }

  /** The places of the secrets in a text, in order. */
  find(text: string): SecretSpan[] {
    const spans = [...this.findAsWritten(text), ...findAsShown(text, (shown) => this.findAsWritten(shown))];
    const merged: SecretSpan[] = [];
    for (const span of spans.sort(([a], [b]) => a - b)) {
      const last = merged.at(-1);
      if (last && span[0] <= last[1]) last[1] = Math.max(last[1], span[1]);
      else merged.push(span);
    }
    return merged;
  }

  private findAsWritten(text: string): SecretSpan[] {
    return [
      ...this.patterns.flatMap((pattern) => secretsMatching(pattern, text)).flatMap((secret) => spansOf(secret, LINE)),
      ...privateKeyBodies(text).flatMap((body) => spansOf(body, PRIVATE_KEY_LINE)),
    ];
  }

  redact(text: string): string {
    let redacted = '';
    let position = 0;
    for (const [start, end] of this.find(text)) {
      redacted += text.slice(position, start) + REDACTED;
      position = end;
    }
    return redacted + text.slice(position);
  }

  /** Redacts every string in a copy of some data. Fields whose names match `keep` are left as they are. */
  redactAll<Data>(data: Data, keep?: RegExp): Data;
  redactAll(data: unknown, keep?: RegExp): unknown {
    if (typeof data === 'string') return this.redact(data);
    if (Array.isArray(data)) return data.map((entry) => this.redactAll(entry, keep));
    if (data instanceof Map) return new Map([...data].map(([key, value]) => [key, this.redactAll(value, keep)]));
    if (typeof data !== 'object' || data === null || Object.getPrototypeOf(data) !== Object.prototype) return data;
    return Object.fromEntries(
      Object.entries(data).map(([field, value]) => [field, keep?.test(field) ? value : this.redactAll(value, keep)]),
    );
  }
}

const LINE = /[^\r\n]+/g;

function secretsMatching(pattern: RegExp, text: string): Passage[] {
  // Most texts have none, and matchAll would first copy the pattern.
  if (text.search(pattern) < 0) return [];
  return [...text.matchAll(pattern)].map((match) => {
    const secret = match.findLast((group) => group !== undefined) ?? '';
    return { start: match.index + match[0].length - secret.length, text: secret };
  });
}

/** The places of each `piece` within a passage. */
function spansOf({ start, text }: Passage, piece: RegExp): SecretSpan[] {
  return [...text.matchAll(piece)].map(({ index, 0: found }) => [start + index, start + index + found.length]);
}

/** A line of a longer value counts as a secret from this length on. */
const MIN_LINE_LENGTH = 16;

/** A value as programs print it: plainly, in JSON, in an address, in Base64, and line by line. */
function spellingsOf(value: string): string[] {
  return [
    value,
    JSON.stringify(value).slice(1, -1),
    encodeURIComponent(value.replace(/\p{Surrogate}/gu, '')),
    Buffer.from(value).toString('base64').replace(/=+$/, ''),
    ...value.split(/\r?\n/).filter((line) => line.trim().length >= MIN_LINE_LENGTH && !line.startsWith('-----')),
  ].filter(Boolean);
}
