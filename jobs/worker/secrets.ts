import { lintSource } from '@secretlint/core';
import { secretLintProfiler } from '@secretlint/profiler';
import { rules } from '@secretlint/secretlint-rule-preset-recommend';
import type { ReceiptOf } from '../../core/records/receipt.js';
import { loginTokensIn } from '../../models/agents/login-secrets.js';

// The profiler cannot be turned off. It keeps every mark and searches them all at each new one, so each scan would be
// slower than the last.
secretLintProfiler.mark = () => {};

/**
 * Leaves out the rule that lets a comment disable other rules, because the scanned work could contain such a comment.
 */
const RULES = rules
  .filter(({ meta }) => !meta.id.endsWith('filter-comments'))
  .map((rule) => ({ id: rule.meta.id, rule }));

export const LOGIN = 'an agent’s login';

/** A value that work may not hand in, although it has no known shape. `kind` is how the verdict describes it. */
export interface ForbiddenValue {
  kind: string;
  value: string;
}

/** Scans texts for secrets. Each text is keyed by its location. */
export async function scanForSecrets(
  texts: ReadonlyMap<string, string>,
  forbidden: readonly ForbiddenValue[],
): Promise<ReceiptOf<'scan'>['found']> {
  const found: ReceiptOf<'scan'>['found'] = [];
  for (const [where, content] of texts) {
    const { messages } = await lintSource({
      source: { filePath: where, content, contentType: 'text' },
      options: { config: { rules: RULES }, maskSecrets: true, noPhysicFilePath: true },
    });
    const kinds = new Set([
      ...messages.map(({ ruleId }) => ruleId.replace(/^.*rule-/, '')),
      ...forbidden.flatMap(({ kind, value }) => (content.includes(value) ? kind : [])),
      ...(loginTokensIn(content).length > 0 ? [LOGIN] : []),
    ]);
    for (const kind of kinds) found.push({ where, kind });
  }
  return found;
}
