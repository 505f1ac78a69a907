import type { Config } from '../../core/config/schema.js';
import { readRepositoryDetails } from '../../core/git/config.js';
import { git } from '../../core/git/git.js';
import { identityIn } from '../../core/git/identity.js';
import { signerOf, writeSigned } from '../../core/git/signing.js';
import { STEWARD_IDENTITY, sayIdentity } from '../../core/records/identity.js';
import { redactorFor } from '../../core/secrets/workspace-secrets.js';
import { type DiagnosticResult, fail, pass } from './diagnostic.js';

/** Says who commits are by. If the author signs theirs, it signs an empty commit that is on no branch. */
export async function tryCommits(
  { commits }: Pick<Config, 'commits'>,
  root: string,
  folder: string,
  signal: AbortSignal,
): Promise<DiagnosticResult> {
  const author = commits.author ?? identityIn((await readRepositoryDetails(root)).config);
  if (!author)
    return {
      result: 'off',
      detail: `git does not know who you are, so commits are by ${sayIdentity(STEWARD_IDENTITY)}`,
      fix: 'Set user.name and user.email with "git config", or commits.author in steward.yaml',
    };
  const detail = `they are by ${sayIdentity(author)}`;
  const signer = await signerOf(root);
  if (!signer) return pass(detail);
  const date = '0 +0000';
  const tree = await git(root, ['mktree']);
  const parts = { tree, parents: [], author: { ...author, date }, committedAt: date, message: 'A test from Steward\n' };
  const signed = await writeSigned(signer, parts, folder, signal);
  if (signed.ok) return pass(`${detail}, and your key signed one with no prompt`);
  return fail(
    `${detail}, and could not be signed: ${redactorFor(root).redact(signed.cause)}`,
    'Unlock your key or add it to your agent. Until then, nothing is merged or pushed',
  );
}
