import { inBatches } from '../core/batches.js';
import { commitOf, findRepository, git } from '../core/git/git.js';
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

const MESSAGE_KEPT = 8000;

/** Turns commits that name an item into signals. Git is asked only for commits that it has not given before. */
export async function readHistory(store: Store, root: string): Promise<void> {
  if (!(await findRepository(root))) return;
  const cursor = historyCursor(store);
  const tips = await authorTips(root);
  const moved = tips.some((tip) => !cursor.tips.includes(tip));
  const commits = moved ? await commitsBetween(root, cursor.tips, tips) : [];

  // An item that was imported today may have been named in a commit last year.
  const newcomers = itemNamesAfter(store, cursor.lastItem);
  if (commits.length + newcomers.length === 0 && !moved) return;
  const earlier = newcomers.length > 0 ? storedCommits(store) : [];
  const known = commits.length > 0 && cursor.lastItem > 0 ? itemNamesAfter(store, 0) : newcomers;

  // Each step can be repeated, and the cursor moves last.
  let [fresh, signals] = [0, 0];
  const byHash = new Map(commits.map((commit) => [commit.hash, commit]));
  for (const [batch, sought] of [[earlier, newcomers] as const, [commits, known] as const]) {
    const mentionsIn = mentionFinder(batch.length > 0 ? sought : []);
    await inBatches(batch, (some) =>
      store.write(() => {
        for (const commit of some) {
          if (batch === commits && addCommit(store, commit)) fresh += 1;
          const undone = revertedBy(commit.message);
          const original = undone ? (byHash.get(undone) ?? storedCommit(store, undone)) : undefined;
          for (const { item, closes, line } of mentionsIn(original ?? commit)) {
            const said = original
              ? sayReverts(original.hash)
              : line
                ? `${clip(oneLine(line), 100)} (in: ${subjectOf(commit)})`
                : subjectOf(commit);
            const signal = {
              item,
              at: commit.at,
              text: `${commit.hash.slice(0, 7)} ${said}`,
              closes: closes && !original,
            };
            if (addSignal(store, { ...signal, kind: 'commit' })) signals += 1;
          }
        }
      }),
    );
  }
  store.write(() => {
    setHistoryCursor(store, { tips, lastItem: newcomers.at(-1)?.n ?? cursor.lastItem });
    if (fresh + signals > 0) record(store, { type: 'history.read', commits: fresh, signals });
  });
}

function subjectOf({ message }: Commit): string {
  return clip(oneLine(message.split('\n', 1)[0] ?? ''), 200);
}

/** The author's branches. Steward's own work is no sign of life until the author takes it. */
async function authorTips(root: string): Promise<string[]> {
  const listed = await git(root, ['for-each-ref', '--format=%(objectname) %(refname:lstrip=2) %(HEAD)', 'refs/heads']);
  const branches = listed.split('\n').map((line) => line.split(' '));
  const detached = branches.some(([, , mark]) => mark === '*') ? null : await commitOf(root, 'HEAD');
  const tips = branches.flatMap(([tip, name]) => (tip && !name?.startsWith('steward/') ? tip : []));
  return [...new Set(detached ? [...tips, detached] : tips)];
}

async function commitsBetween(root: string, read: string[], tips: string[]): Promise<Commit[]> {
  // A tip that was read before may since have been rewritten and pruned, hence --ignore-missing.
  const log = await git(root, ['log', '--ignore-missing', '--stdin', '-z', '--encoding=UTF-8', '--format=%H %at %B'], {
    input: `${[...tips, ...read.map((tip) => `^${tip}`)].join('\n')}\n`,
  });
  return log.split('\0').flatMap((entry) => {
    const [, hash, seconds, message = ''] = /^(\w+) (\d+) (.*)$/s.exec(entry) ?? [];
    return hash ? [{ hash, at: Number(seconds) * SECOND, message: message.trim().slice(0, MESSAGE_KEPT) }] : [];
  });
}
