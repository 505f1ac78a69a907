import { lintSource } from '@secretlint/core';
import { secretLintProfiler } from '@secretlint/profiler';
import { rules } from '@secretlint/secretlint-rule-preset-recommend';
import type { ReceiptOf } from '../../core/records/receipt.js';
import { withoutSecrets } from './redact.js';

// The profiler cannot be turned off. It keeps every mark and searches them all at each new one, so each scan would be
// slower than the last.
secretLintProfiler.mark = () => {};

/**
 * Leaves out the rule that lets a comment disable other rules, because the scanned work could contain such a comment.
 */
const RULES = rules
  .filter(({ meta }) => !meta.id.endsWith('filter-comments'))
  .map((rule) => ({ id: rule.meta.id, rule }));

export interface ScanResult {
  found: ReceiptOf<'scan'>['found'];
  /** The secret values, which must be redacted from everything that is stored. */
  values: string[];
}

/**
 * Scans texts for secrets. Each text is keyed by its location. `keys` are the seats' API keys, which may match no known
 * pattern.
 */
export async function scanForSecrets(texts: ReadonlyMap<string, string>, keys: readonly string[]): Promise<ScanResult> {
  const result: ScanResult = { found: [], values: [] };
  for (const [where, content] of texts) {
    const { messages } = await lintSource({
      source: { filePath: where, content, contentType: 'text' },
      options: { config: { rules: RULES }, maskSecrets: true, noPhysicFilePath: true },
    });
    const kinds = new Set(messages.map(({ ruleId }) => ruleId.replace(/^.*rule-/, '')));
    if (keys.some((key) => content.includes(key))) kinds.add('a seat’s key');
    for (const kind of kinds) result.found.push({ where, kind });
    for (const { range } of messages) result.values.push(content.slice(...range));
  }
  return result;
}

/**
 * Redacts the author's own text when a receipt quotes it. A secret there is not the work's fault, but must not be
 * stored.
 */
export async function redactSecrets(text: string): Promise<string> {
  const { values } = await scanForSecrets(new Map([['quotation', text]]), []);
  return withoutSecrets(values.filter(Boolean), text);
}
