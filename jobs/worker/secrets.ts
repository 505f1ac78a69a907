import { lintSource } from '@secretlint/core';
import { secretLintProfiler } from '@secretlint/profiler';
import { rules } from '@secretlint/secretlint-rule-preset-recommend';
import type { ReceiptOf } from '../../core/records/receipt.js';
import { withoutSecrets } from './blot.js';

// It has no switch, keeps every mark for good and searches them all at each new one, so each scan would be slower than the last.
secretLintProfiler.mark = () => {};

/** Less the rule that lets a comment turn the others off: the work under scan could write one. */
const RULES = rules
  .filter(({ meta }) => !meta.id.endsWith('filter-comments'))
  .map((rule) => ({ id: rule.meta.id, rule }));

export interface Scanned {
  found: ReceiptOf<'scan'>['found'];
  /** The secrets themselves, to be redact out of whatever is kept. */
  values: string[];
}

/** Looks for secrets in texts, each under the name of where it is. `keys` are the seats' own, which may have no known form. */
export async function scanForSecrets(texts: ReadonlyMap<string, string>, keys: readonly string[]): Promise<Scanned> {
  const scanned: Scanned = { found: [], values: [] };
  for (const [where, content] of texts) {
    const { messages } = await lintSource({
      source: { filePath: where, content, contentType: 'text' },
      options: { config: { rules: RULES }, maskSecrets: true, noPhysicFilePath: true },
    });
    const kinds = new Set(messages.map(({ ruleId }) => ruleId.replace(/^.*rule-/, '')));
    if (keys.some((key) => content.includes(key))) kinds.add('a seat’s key');
    for (const kind of kinds) scanned.found.push({ where, kind });
    for (const { range } of messages) scanned.values.push(content.slice(...range));
  }
  return scanned;
}

/** For a text of the author's own that a receipt quotes. A secret in it is not the work's fault, and must still not be kept. */
export async function redactSecrets(text: string): Promise<string> {
  const { values } = await scanForSecrets(new Map([['quotation', text]]), []);
  return withoutSecrets(values.filter(Boolean), text);
}
