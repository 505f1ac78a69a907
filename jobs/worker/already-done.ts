import { posix } from 'node:path';
import type { CheckReceipt, ReceiptOf } from '../../core/records/receipt.js';
import { casesOf } from '../../core/records/test-results.js';
import { clip, oneLine, splitLines } from '../../core/text/text.js';
import type { AttemptContext } from './attempt-context.js';

type Lookup = Pick<AttemptContext, 'checkouts' | 'redactor'>;

/**
 * Looks up the citations that a worker gives to show that its item was already done. Only the base is searched, not the
 * files that the worker wrote.
 */
export async function lookUpCitations(
  cited: readonly string[],
  context: Lookup,
  baseRuns: readonly CheckReceipt[],
): Promise<ReceiptOf<'citation'>[]> {
  const receipts: ReceiptOf<'citation'>[] = [];
  for (const target of cited) {
    const note =
      (await findInFiles(target, context)) ?? findInTests(target, baseRuns) ?? (await findInHistory(target, context));
    receipts.push({ type: 'citation', target, note });
  }
  return receipts;
}

async function findInFiles(target: string, { checkouts, redactor }: Lookup): Promise<string | null> {
  const [, path = '', line] = /^(.*?)(?:[:#]L?(\d+)[\d:L–-]*)?$/s.exec(target) ?? [];
  const text = await checkouts.read('base', posix.normalize(path));
  if (text === null) return null;
  if (line === undefined) return 'the file exists';
  const quoted = splitLines(redactor.redact(text).trimEnd())[Number(line) - 1];
  if (quoted === undefined) return null;
  return `that line is “${clip(oneLine(quoted), 200)}”`;
}

/** Test runners join a test's file, group and name in different ways, so only the last part is compared. */
function findInTests(target: string, baseRuns: readonly CheckReceipt[]): string | null {
  const name = target.split(/::| [>›] /).at(-1) ?? '';
  const isCited = (title: string): boolean =>
    title === target || [' > ', '.', '::'].some((separator) => `${separator}${title}`.endsWith(separator + name));
  const matching = baseRuns.flatMap((run) => casesOf(run) ?? []).filter(({ title }) => isCited(title));
  const [first] = matching;
  return first && matching.every(({ result }) => result === 'pass') ? `the test “${first.title}” passes` : null;
}

async function findInHistory(target: string, { checkouts, redactor }: Lookup): Promise<string | null> {
  const [, hash] = /^(?:commit )?([0-9a-f]{7,64})$/i.exec(target) ?? [];
  const subject = hash === undefined ? null : await checkouts.subjectOf(hash);
  return subject === null ? null : `that commit is “${clip(oneLine(redactor.redact(subject)), 200)}”`;
}
