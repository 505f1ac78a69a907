import { isDeepStrictEqual } from 'node:util';
import { isBy, ownIdentity } from '../../core/git/branch-commits.js';
import { commitOf, git } from '../../core/git/git.js';
import { type CommitParts, type Signer, signerOf, writeSigned } from '../../core/git/signing.js';
import { isStewardsCommit } from '../../core/records/trailers.js';
import { makeScratch } from '../../core/scratch.js';
import { redactorFor } from '../../core/secrets/workspace-secrets.js';
import type { Workspace } from '../../core/workspace.js';

/** `cause` is one redacted clause, for the author. */
export type SignedRange = { ok: true; tip: string } | { ok: false; cause: string };

interface ListedCommit extends CommitParts {
  hash: string;
  isSigned: boolean;
}

/** A signature differs each time, so each commit's signed copy is kept, and a second push or a merge uses the same one. */
const SIGNED_REFS = 'refs/steward/signed';

/**
 * Where the author signs commits, signs Steward's commits that `tip` has and `have` lacks, and returns the new tip.
 * Otherwise the tip is returned as it is. Trees never change and no branch moves. A commit of the author's keeps its
 * hash, unless it is on top of one that had to be signed.
 */
export async function signCommits(
  { root, scratch: scratchList }: Workspace,
  tip: string,
  have: readonly string[],
  signal?: AbortSignal,
): Promise<SignedRange> {
  const signer = await signerOf(root);
  if (!signer) return { ok: true, tip };
  const own = await ownIdentity(root);
  const copies = new Map<string, string>();
  const scratch = makeScratch(scratchList);
  try {
    for (const commit of await listCommits(root, [tip, ...have.map((known) => `^${known}`)])) {
      const { hash, author, message } = commit;
      const isStewards = isStewardsCommit({ email: author.email, message });
      const hasNewParent = commit.parents.some((parent) => copies.has(parent));
      if (!hasNewParent && (commit.isSigned || !isStewards)) continue;
      if (!isStewards && own && !isBy(own, { ...author, email: author.email.toLowerCase(), message }))
        return { ok: false, cause: `that would rewrite ${hash.slice(0, 7)}, which is someone else’s commit` };

      const parts = { ...commit, parents: commit.parents.map((parent) => copies.get(parent) ?? parent) };
      const signed = (await earlierCopy(signer, parts)) ?? (await writeSigned(signer, parts, scratch.path, signal));
      if (!signed.ok) return { ok: false, cause: redactorFor(root).redact(signed.cause) };
      await git(root, ['update-ref', refOfCopy(signer, hash), signed.commit]);
      copies.set(hash, signed.commit);
    }
  } finally {
    await scratch.remove();
  }
  await forgetUnusedCopies(root);
  return { ok: true, tip: copies.get(tip) ?? tip };
}

function refOfCopy({ id }: Signer, commit: string): string {
  return `${SIGNED_REFS}/${id}/${commit}`;
}

async function earlierCopy(signer: Signer, wanted: ListedCommit): Promise<{ ok: true; commit: string } | null> {
  const commit = await commitOf(signer.root, refOfCopy(signer, wanted.hash));
  const [copy] = commit ? await listCommits(signer.root, [`${commit}^!`]) : [];
  const isSame = copy && isDeepStrictEqual(copy, { ...wanted, hash: copy.hash, isSigned: true });
  return isSame ? { ok: true, commit: copy.hash } : null;
}

/** A copy is of no more use once git has collected its original. */
async function forgetUnusedCopies(root: string): Promise<void> {
  const refs = (await git(root, ['for-each-ref', '--format=%(refname)', SIGNED_REFS])).split('\n').filter(Boolean);
  const input = refs.map((ref) => `${ref.split('/').at(-1)}\n`).join('');
  const found = (await git(root, ['cat-file', '--batch-check'], { input, env: { GIT_ALLOW_PROTOCOL: 'none' } })).split(
    '\n',
  );
  const unused = refs.filter((_, index) => found[index]?.endsWith(' missing'));
  if (unused.length > 0)
    await git(root, ['update-ref', '--stdin'], { input: unused.map((ref) => `delete ${ref}\n`).join('') });
}

/** Parents come before their children. */
async function listCommits(root: string, revisions: readonly string[]): Promise<ListedCommit[]> {
  const listed = await git(root, [
    'rev-list',
    '--topo-order',
    '--reverse',
    '--header',
    '--encoding=UTF-8',
    ...revisions,
    '--',
  ]);
  const commits: ListedCommit[] = [];
  for (const entry of listed.split('\0').filter(Boolean)) {
    const [header = ''] = entry.split('\n\n', 1);
    const [hash = ''] = header.split('\n', 1);
    const [, name = '', email = '', date = ''] = /^author (.*?) ?<(.*)> (.*)$/m.exec(header) ?? [];
    commits.push({
      hash,
      tree: /^tree (\w+)$/m.exec(header)?.[1] ?? '',
      parents: [...header.matchAll(/^parent (\w+)$/gm)].flatMap(([, parent]) => parent ?? []),
      author: { name, email, date },
      committedAt: /^committer .*> (.*)$/m.exec(header)?.[1] ?? date,
      isSigned: /^gpgsig(-sha256)? /m.test(header),
      message: await git(root, ['log', '-1', '--encoding=UTF-8', '--no-notes', '--format=%B', hash, '--']),
    });
  }
  return commits;
}
