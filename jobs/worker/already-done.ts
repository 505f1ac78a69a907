import { posix } from 'node:path';
import type { CheckReceipt, ReceiptOf } from '../../core/records/receipt.js';
import { casesOf } from '../../core/records/test-results.js';
import { clip, oneLine, splitLines } from '../../core/text/text.js';
import type { CheckoutFactory } from './site.js';

/** Looks up what a worker cites to show that its item was done already. Only the base counts, and not its own files. */
export async function lookUpCitations(
  cited: readonly string[],
  site: CheckoutFactory,
  baseRuns: readonly CheckReceipt[],
): Promise<ReceiptOf<'citation'>[]> {
  const receipts: ReceiptOf<'citation'>[] = [];
  for (const target of cited) {
    const note = (await inFiles(target, site)) ?? inTests(target, baseRuns) ?? (await inHistory(target, site));
    receipts.push({ type: 'citation', target, note });
  }
  return receipts;
}

async function inFiles(target: string, site: CheckoutFactory): Promise<string | null> {
  const [, path = '', line] = /^(.*?)(?:[:#]L?(\d+)[\d:L–-]*)?$/s.exec(target) ?? [];
  const text = await site.read('base', posix.normalize(path));
  if (text === null) return null;
  if (line === undefined) return 'the file exists';
  const quoted = splitLines(text.trimEnd())[Number(line) - 1];
  if (quoted === undefined) return null;
  const { redactSecrets } = await import('./secrets.js');
  return `that line is “${clip(oneLine(await redactSecrets(quoted)), 200)}”`;
}

/** Runners join a test's file, group and name in different ways, so only its own name is compared. */
function inTests(target: string, baseRuns: readonly CheckReceipt[]): string | null {
  const name = target.split(/::| [>›] /).at(-1) ?? '';
  const named = baseRuns
    .flatMap((run) => casesOf(run) ?? [])
    .filter(
      ({ title }) => title === target || [' > ', '.', '::'].some((joint) => `${joint}${title}`.endsWith(joint + name)),
    );
  const [first] = named;
  return first && named.every(({ result }) => result === 'pass') ? `the test “${first.title}” passes` : null;
}

async function inHistory(target: string, site: CheckoutFactory): Promise<string | null> {
  const [, hash] = /^(?:commit )?([0-9a-f]{7,64})$/i.exec(target) ?? [];
  const subject = hash === undefined ? null : await site.subjectOf(hash);
  return subject === null ? null : `that commit is “${clip(oneLine(subject), 200)}”`;
}
