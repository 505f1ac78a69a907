import { inBatches } from '../core/batches.js';
import { findBase } from '../core/git/base-branch.js';
import { commitOf, findRepository, git } from '../core/git/git.js';
import { redactorFor } from '../core/secrets/workspace-secrets.js';
import { clip, oneLine } from '../core/text/text.js';
import { SECOND } from '../core/time/duration.js';
import {
  addCommit,
  type Commit,
  historyCursor,
  itemNamesAfter,
  setHistoryCursor,
  storedCommit,
  storedCommits,
} from '../store/commits.js';
import { record } from '../store/events.js';
import { addSignal } from '../store/signals.js';
import type { Store } from '../store/store.js';
import { mentionFinder, revertedBy, sayReverts } from './mentions.js';
import { idsMeantBy } from './trailers.js';

const MAX_MESSAGE_LENGTH = 8000;

/** Turns commits that name an item into signals. Only commits that were not read before are requested from git. */
export async function readHistory(store: Store, root: string, base?: string): Promise<void> {
  if (!(await findRepository(root))) return;
  const cursor = historyCursor(store);
  const tips = await authorTips(root, base);
  const hasNewTips = tips.some((tip) => !cursor.tips.includes(tip));
  const commits = hasNewTips ? await commitsBetween(root, cursor.tips, tips) : [];

  // An item that was imported today may have been named in a commit last year.
  const newItems = itemNamesAfter(store, cursor.lastItem);
  if (commits.length + newItems.length === 0 && !hasNewTips) return;
  const oldCommits = newItems.length > 0 ? storedCommits(store) : [];
  const itemsForNewCommits = commits.length > 0 && cursor.lastItem > 0 ? itemNamesAfter(store, 0) : newItems;

  // Each step is safe to repeat after a crash, because the cursor moves last.
  let addedCommits = 0;
  let signals = 0;
  const byHash = new Map(commits.map((commit) => [commit.hash, commit]));
  const passes = [
    { batch: oldCommits, items: newItems },
    { batch: commits, items: itemsForNewCommits },
  ];
  for (const { batch, items } of passes) {
    const mentionsIn = mentionFinder(batch.length > 0 ? items : []);
    await inBatches(batch, (chunk) =>
      store.write(() => {
        for (const commit of chunk) {
          if (batch === commits) {
            const isNew = addCommit(store, commit);
            if (isNew) addedCommits += 1;
          }
          const revertedHash = revertedBy(commit.message);
          const reverted = revertedHash ? (byHash.get(revertedHash) ?? storedCommit(store, revertedHash)) : undefined;
          const naming = reverted ?? commit;
          for (const { item, closes, line } of mentionsIn(naming, idsMeantBy(store, naming))) {
            const description = reverted ? sayReverts(reverted.hash) : sayMention(commit, line);
            const signal = {
              item,
              at: commit.at,
              text: `${commit.hash.slice(0, 7)} ${description}`,
              closes: closes && !reverted,
            };
            if (addSignal(store, { ...signal, kind: 'commit' })) signals += 1;
          }
        }
      }),
    );
  }
  store.write(() => {
    setHistoryCursor(store, { tips, lastItem: newItems.at(-1)?.n ?? cursor.lastItem });
    if (addedCommits + signals > 0) record(store, { type: 'history.read', commits: addedCommits, signals });
  });
}

function sayMention(commit: Commit, line: string | null): string {
  return line ? `${clip(oneLine(line), 100)} (in: ${subjectOf(commit)})` : subjectOf(commit);
}

function subjectOf({ message }: Commit): string {
  return clip(oneLine(message.split('\n', 1)[0] ?? ''), 200);
}

/** The tips of the author's branches and of the base's upstream. Steward's own commits count only once they are merged. */
async function authorTips(root: string, base: string | undefined): Promise<string[]> {
  const listed = await git(root, ['for-each-ref', '--format=%(objectname) %(refname:lstrip=2) %(HEAD)', 'refs/heads']);
  const branches = listed.split('\n').map((line) => line.split(' '));
  const detached = branches.some(([, , mark]) => mark === '*') ? null : await commitOf(root, 'HEAD');
  const tips = branches.flatMap(([tip, name]) => (tip && !name?.startsWith('steward/') ? tip : []));
  const fetched = (await findBase(root, base))?.upstreamTip ?? null;
  return [...new Set([...tips, detached, fetched].filter((tip) => tip !== null))];
}

async function commitsBetween(root: string, readTips: string[], tips: string[]): Promise<Commit[]> {
  // A tip that was read before may since have been rewritten and pruned, hence --ignore-missing.
  const log = await git(root, ['log', '--ignore-missing', '--stdin', '-z', '--encoding=UTF-8', '--format=%H %at %B'], {
    input: `${[...tips, ...readTips.map((tip) => `^${tip}`)].join('\n')}\n`,
  });
  const redactor = redactorFor(root);
  return log.split('\0').flatMap((entry) => {
    const [, hash, seconds, message = ''] = /^(\w+) (\d+) (.*)$/s.exec(entry) ?? [];
    const kept = redactor.redact(message).trim().slice(0, MAX_MESSAGE_LENGTH);
    return hash ? [{ hash, at: Number(seconds) * SECOND, message: kept }] : [];
  });
}
