import { lstatSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { checkSize, LIMITS } from '../../core/limits.js';
import { isInside } from '../../core/paths.js';
import type { OutcomeFiles } from '../../core/records/order.js';
import type { ReceiptOf } from '../../core/records/receipt.js';
import { sha256 } from '../../core/text/text.js';
import type { Checkout } from './checkout-factory.js';

export interface Evidence {
  receipts: ReceiptOf<'evidence'>[];
  files: OutcomeFiles['evidence'];
}

/**
 * Reads the declared files before the command runs, and returns a function that reads them again afterwards. A file
 * counts as written only if its content changed, because touching an old file proves nothing.
 */
export function watchEvidence(checkout: Checkout, paths: readonly string[]): () => Evidence {
  const before = paths.map((path) => digest(readEvidenceFile(checkout, path)));
  return () => {
    const evidence: Evidence = { receipts: [], files: [] };
    for (const [index, path] of paths.entries()) {
      const content = readEvidenceFile(checkout, path);
      const hash = digest(content);
      let found: ReceiptOf<'evidence'>['found'] = 'written';
      if (typeof content === 'string') found = content;
      else if (hash === before[index]) found = 'unchanged';
      else if (content.toString().trim() === '') found = 'empty';
      else evidence.files.push({ path, content: content.toString('base64') });
      evidence.receipts.push({ type: 'evidence', path, found, sha256: hash });
    }
    return evidence;
  };
}

function readEvidenceFile({ top, cwd }: Checkout, path: string): Buffer | 'missing' | 'not-a-file' {
  let stats: ReturnType<typeof lstatSync>;
  try {
    stats = lstatSync(join(cwd, path));
  } catch {
    return 'missing';
  }
  if (!stats.isFile() || !isInside(top, join(cwd, path))) return 'not-a-file';
  checkSize(path, Number(stats.size), LIMITS.outcomeBytes);
  return readFileSync(join(cwd, path));
}

function digest(content: Buffer | string): string | null {
  return typeof content === 'string' ? null : sha256(content);
}
