import { isBy, type LoggedCommit, subjectOf } from '../core/git/branch-commits.js';
import type { ArrivedCommit } from '../core/records/arrival.js';
import { type Identity, STEWARD_IDENTITY } from '../core/records/identity.js';
import { isStewardsCommit } from '../core/records/trailers.js';
import type { Redactor } from '../core/secrets/redactor.js';
import { clip, oneLine } from '../core/text/text.js';

const BOT = /\[bot\]|[-_ ]bot$|^(dependabot|renovate|github[- ]actions|pre-commit-ci|semantic-release|weblate)\b/i;
/** As GitHub, Gitea, Bitbucket and GitLab word it. */
const PULL_REQUEST = /^Merge pull request |^Merged in \S+ \(pull request|^See merge request /m;
/** Folders whose name says nothing of the subject. */
const CONTAINER = /^(src|lib|libs|source|packages|apps|crates|internal|pkg|cmd|modules|deps)$/;
const BESIDE_THE_WORK = /(^|\/)(tests?|__tests__|spec)\/|\.(test|spec)\.|(^|\/)changelog[^/]*$|[-.]lock(\.\w+)?$/i;

/** Leaves out the commits that are a rewrite of one in `replaced`. A rebase or an amendment keeps the author and their date. */
export function withoutRewrites(commits: readonly LoggedCommit[], replaced: readonly LoggedCommit[]): LoggedCommit[] {
  const unmatched = new Set(replaced);
  const takeMatch = (commit: LoggedCommit, mustKeepSubject: boolean): boolean => {
    const old = [...unmatched].find(
      (candidate) =>
        candidate.email === commit.email &&
        candidate.authoredAt === commit.authoredAt &&
        (!mustKeepSubject || subjectOf(candidate) === subjectOf(commit)),
    );
    return old !== undefined && unmatched.delete(old);
  };
  // Several commits can share a second, so those that kept their subjects are paired first.
  return commits.filter((commit) => !takeMatch(commit, true)).filter((commit) => !takeMatch(commit, false));
}

/** What a report needs of a commit. Null for a merge that is not of a pull request. */
export function describeCommit(
  commit: LoggedCommit,
  at: number,
  author: Identity | null,
  redactor: Redactor,
): ArrivedCommit | null {
  const { hash, isMerge, name, email, message, files } = commit;
  if (isMerge && !PULL_REQUEST.test(message)) return null;
  const clean = (text: string, length: number): string => clip(oneLine(redactor.redact(text)), length);
  let by: ArrivedCommit['by'] = 'other';
  if (BOT.test(name) || email.includes('[bot]')) by = 'bot';
  else if (author && isBy(author, commit)) by = 'you';
  const place = placeOf(files);
  return {
    hash,
    at,
    by,
    isMerge,
    author: isStewardsCommit(commit) ? STEWARD_IDENTITY.name : clean(name, 40),
    subject: clean(isMerge ? pullRequestTitle(message) : subjectOf(commit), 160),
    place: place && clean(place, 40),
    files: files.length,
  };
}

function pullRequestTitle(message: string): string {
  const [subject = '', ...body] = message.split('\n').filter((line) => line.trim() !== '');
  return (
    /^Merge pull request '(.+)' \(#\d+\)/.exec(subject)?.[1] ?? body.find((line) => !PULL_REQUEST.test(line)) ?? ''
  );
}

function placeOf(files: readonly string[]): string | null {
  const central = files.filter((file) => !BESIDE_THE_WORK.test(file));
  const counts = new Map<string, number>();
  for (const file of central.length > 0 ? central : files) {
    const parts = file.split('/');
    const place = parts.find((part) => !CONTAINER.test(part)) ?? file;
    counts.set(place, (counts.get(place) ?? 0) + 1);
  }
  const [most] = [...counts].sort(([, a], [, b]) => b - a);
  // A change to many single files is about none of them.
  return most && (most[1] > 1 || counts.size <= 2) ? most[0] : null;
}
