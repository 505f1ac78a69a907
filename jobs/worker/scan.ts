import { tryGit } from '../../core/git/git.js';
import { type CommissionOrder, isModelWork, type OutcomeFiles } from '../../core/records/order.js';
import { saySteps } from '../../core/records/plan.js';
import { accountIn, deliverableIn, type Receipt, type ReceiptOf, receiptsOf } from '../../core/records/receipt.js';
import { isPlaceholder } from '../../core/secrets/classify.js';
import { REDACTED } from '../../core/secrets/redactor.js';
import { type SecretVariable, secretVariablesOf, valuesOf } from '../../core/secrets/workspace-secrets.js';
import type { AttemptContext } from './attempt-context.js';
import type { SavedChanges } from './checkout-factory.js';
import { LOGIN, scanForSecrets } from './secrets.js';

/** Searches all that the work hands in for secrets. */
export async function scanWork(
  order: CommissionOrder,
  context: AttemptContext,
  receipts: readonly Receipt[],
  saved: SavedChanges,
  evidence: OutcomeFiles['evidence'],
): Promise<ReceiptOf<'scan'>> {
  const files = new Map([...saved.added, ...(saved.addedInHistory ?? [])]);
  for (const { path, content } of evidence)
    if (!files.has(path)) files.set(path, Buffer.from(content, 'base64').toString());
  const account = accountIn(receipts);
  const deliverable = [deliverableIn(receipts), account.notDone, ...account.followUps, ...account.evidence].join('\n');
  const claims = receiptsOf(receipts, 'claims').flatMap((receipt) => receipt.claims);
  const words = new Map([
    ['its claims', claims.flatMap(({ claim, place, quote }) => [claim, place, quote]).join('\n')],
    ['its deliverable', deliverable],
    ['its commit message', account.commitMessage],
    ['its plan', saySteps(account.steps ?? [])],
  ]);

  const keys = [
    ...valuesOf(order.keyEnvs).map((value) => ({ kind: 'a seat’s key', value })),
    ...context.loginSecrets.map((value) => ({ kind: LOGIN, value })),
  ];
  // Words are redacted, but a file must land as it is. So there the workspace's own secrets are forbidden too.
  const variables = (await newlyExposed(order, context.sandboxes.source, [...files.values()]))
    .filter(({ value }) => !keys.some((key) => key.value === value))
    .map(({ name, value }) => ({ kind: `the value of ${name}`, value }));
  const found = [...(await scanForSecrets(files, [...keys, ...variables])), ...(await scanForSecrets(words, keys))];
  const overwritten = isModelWork(order) ? await filesWithOverwrittenSecrets(saved, context) : [];
  return { type: 'scan', found, ...(overwritten.length > 0 && { overwritten }) };
}

/**
 * The workspace's secrets that are in these texts. A value that the author has committed, as in a compose file or an
 * example, is left out: to write it again gives nothing away.
 */
async function newlyExposed({ base }: CommissionOrder, root: string, texts: string[]): Promise<SecretVariable[]> {
  const isCommitted = async (value: string): Promise<boolean> => {
    // git would search for each line by itself.
    if (base.kind !== 'git' || value.includes('\n')) return false;
    const search = ['grep', '--quiet', '--fixed-strings', '-f', '-', base.authorsCommit ?? base.commit, '--', ':/'];
    return (await tryGit(root, search, { input: value })) !== null;
  };
  const exposed: SecretVariable[] = [];
  for (const variable of secretVariablesOf(root)) {
    const { secrecy, value } = variable;
    if (secrecy !== 'secret' || isPlaceholder(value)) continue;
    if (texts.some((text) => text.includes(value)) && !(await isCommitted(value))) exposed.push(variable);
  }
  return exposed;
}

/**
 * A model sees a mark in place of a secret. If it writes the text back as it saw it, to the same file or to another,
 * the real value is lost.
 */
async function filesWithOverwrittenSecrets(
  { changes, added }: Pick<SavedChanges, 'changes' | 'added'>,
  { checkouts, redactor }: AttemptContext,
): Promise<string[]> {
  if (![...added.values()].some((lines) => lines.includes(REDACTED))) return [];
  const marked: string[] = [];
  let secretsLost = 0;
  for (const { path } of changes.files) {
    const before = (await checkouts.read('base', path)) ?? '';
    const after = (await checkouts.read('candidate', path)) ?? '';
    secretsLost += Math.max(0, redactor.find(before).length - redactor.find(after).length);
    if (after.split(REDACTED).length > before.split(REDACTED).length) marked.push(path);
  }
  return secretsLost > 0 ? marked : [];
}
