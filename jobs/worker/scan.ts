import type { CommissionOrder, OutcomeFiles } from '../../core/records/order.js';
import { accountIn, deliverableIn, type Receipt, type ReceiptOf } from '../../core/records/receipt.js';
import { REDACTED } from '../../core/secrets/redactor.js';
import { secretVariablesOf, valuesOf } from '../../core/secrets/workspace-secrets.js';
import type { AttemptContext } from './attempt-context.js';
import { LOGIN, scanForSecrets } from './secrets.js';

/** Searches all that the work hands in for secrets. `added` has the lines that it added to each file. */
export async function scanWork(
  order: CommissionOrder,
  context: AttemptContext,
  receipts: readonly Receipt[],
  added: ReadonlyMap<string, string>,
  evidence: OutcomeFiles['evidence'],
): Promise<ReceiptOf<'scan'>> {
  const files = new Map(added);
  for (const { path, content } of evidence)
    if (!added.has(path)) files.set(path, Buffer.from(content, 'base64').toString());
  const account = accountIn(receipts);
  const deliverable = [deliverableIn(receipts), account.notDone, ...account.followUps, ...account.evidence].join('\n');
  const words = new Map([
    ['its deliverable', deliverable],
    ['its commit message', account.commitMessage],
  ]);

  const keys = [
    ...valuesOf(order.keyEnvs).map((value) => ({ kind: 'a seat’s key', value })),
    ...context.loginSecrets.map((value) => ({ kind: LOGIN, value })),
  ];
  // Words are redacted, but a file must land as it is. So there the workspace's own secrets are forbidden too.
  const variables = secretVariablesOf(context.sandboxes.source)
    .filter(({ secrecy, value }) => secrecy === 'secret' && !keys.some((key) => key.value === value))
    .map(({ name, value }) => ({ kind: `the value of ${name}`, value }));
  const found = [...(await scanForSecrets(files, [...keys, ...variables])), ...(await scanForSecrets(words, keys))];
  const overwritten = order.assignment ? await filesWithOverwrittenSecrets(added, context) : [];
  return { type: 'scan', found, ...(overwritten.length > 0 && { overwritten }) };
}

/** A model sees a mark in place of a secret. If it writes the file back as it saw it, the real value is lost. */
async function filesWithOverwrittenSecrets(
  added: ReadonlyMap<string, string>,
  { checkouts, redactor }: AttemptContext,
): Promise<string[]> {
  const overwritten: string[] = [];
  for (const [path, lines] of added) {
    if (!lines.includes(REDACTED)) continue;
    const before = (await checkouts.read('base', path)) ?? '';
    const after = (await checkouts.read('candidate', path)) ?? '';
    if (redactor.find(after).length < redactor.find(before).length) overwritten.push(path);
  }
  return overwritten;
}
