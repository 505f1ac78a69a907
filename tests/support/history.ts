import { execFileSync } from 'node:child_process';
import { gatherFacts } from '../../reports/facts/facts.js';
import { eventsAfter } from '../../store/events.js';
import { latestNightReport } from '../../store/reports.js';
import { folder, git, write } from './files.js';
import { runNight } from './session.js';

/** Runs git as the repository's own user, with its clock at `at`. */
export function gitAt(root, at, ...args) {
  const date = new Date(at).toISOString();
  const env = { ...process.env, GIT_AUTHOR_DATE: date, GIT_COMMITTER_DATE: date };
  return execFileSync('git', ['-c', 'maintenance.auto=false', ...args], { cwd: root, env, stdio: 'pipe' });
}

export function commitAt(root, at, message, files = {}, author = undefined) {
  write(root, files);
  if (Object.keys(files).length > 0) git(root, 'add', ...Object.keys(files));
  gitAt(root, at, 'commit', '--allow-empty', '-m', message, ...(author ? ['--author', author] : []));
}

/** A repository whose user is Author, with one old commit on main. */
export function oldRepository(files = {}) {
  const root = folder();
  git(root, 'init', '--initial-branch=main');
  git(root, 'config', 'user.name', 'Author');
  git(root, 'config', 'user.email', 'author@example.com');
  commitAt(root, '2025-06-01', 'Begin', files);
  return root;
}

export function factsOf({ store, root, config }, span) {
  return gatherFacts(store, root, config, span, [], { usages: [], waits: () => null });
}

/** Runs a night, and returns what `section` makes of the facts that its report had. */
export async function newsOfNight(session, section) {
  const previous = latestNightReport(session.store);
  const { problems } = await runNight(session);
  if (problems.length > 0) throw new Error(problems.join('\n'));
  const events = eventsAfter(session.store, previous?.throughEvent ?? 0);
  const now = session.clock.now();
  return section(
    factsOf(session, { kind: 'night', from: now, to: now, events, periodEvents: events, isCurrent: true, previous }),
  );
}

export const textsOf = (news) => news.map(({ text }) => text);
