import type { ArrivedCommit } from '../../core/records/arrival.js';

export type CommitKind = 'breaking' | 'security' | 'revert' | 'release' | 'feature' | 'fix' | 'other' | 'upkeep';

/** A commit, with what its subject shows of it. */
export interface ReadCommit extends ArrivedCommit {
  kind: CommitKind;
  /** Its scope, or else the place that it touched. */
  topic: string | null;
  /** Its subject without prefixes, tags and numbers. */
  title: string;
}

const PREFIX = /^([\w./-]{1,24})(?:\(([^)]{1,40})\))?(!)?: +/;
const TAG = /^\[([^\]]{1,24})\]:? */;
const TICKET = /^[A-Z][A-Z\d]*-\d+$/;
const VERSION = /^(?:(?:release|version|bump version to|prepare release) +)?v?\d+\.\d+\.\d+\S*$/i;

/** The words that name a kind, as a prefix, as a tag or at the start of a subject. */
const KIND_WORDS: [CommitKind, RegExp][] = [
  ['breaking', /^breaking$/i],
  ['security', /^security$/i],
  ['revert', /^revert(s|ed)?$/i],
  ['feature', /^(feat|features?|new|add(s|ed)?|implement(s|ed)?|introduces?|supports?)$/i],
  ['fix', /^(fix(es|ed)?|bug|bugfix|hotfix|prevent|avoid)$/i],
  ['other', /^(perf|refactor|patch|release|minor|major)$/i],
  [
    'upkeep',
    /^(chore|docs?|readme|tests?|ci|build|style|deps|dev deps|meta|actions|lint|eslint|bump|wip|typo|fixup!|squash!)$/i,
  ],
];
const UPKEEP_WORDS = /\b(typos?|flaky|changelog|unreleased|readme|comments?|whitespace|formatting|tests?|ci)\b/i;

const WEIGHTS: Record<CommitKind, number> = {
  breaking: 12,
  security: 11,
  revert: 7,
  feature: 6,
  fix: 4,
  other: 3,
  release: 0,
  upkeep: -4,
};

function kindNamed(word: string): CommitKind | undefined {
  return KIND_WORDS.find(([, words]) => words.test(word))?.[0];
}

export function readCommit(commit: ArrivedCommit): ReadCommit {
  const subject = commit.subject.replace(/(?: *\((?:(?:fixes|closes) )?[#!]\d+\)|,? (?:fixes|closes) #\d+)+$/i, '');
  const [prefix = '', label = '', scope, breaking] = PREFIX.exec(subject) ?? TAG.exec(subject) ?? [];
  const title = subject.slice(prefix.length).replace(/(?<!\.)\.$/, '');
  const labelled = kindNamed(label);
  let kind = labelled ?? kindNamed(title.split(' ', 1)[0] ?? '') ?? 'other';
  if (breaking) kind = 'breaking';
  else if (/\bCVE-\d{4}-\d+/.test(subject)) kind = 'security';
  else if (VERSION.test(title)) kind = 'release';
  else if (!labelled && kind !== 'revert' && UPKEEP_WORDS.test(title)) kind = 'upkeep';
  const area = label !== '' && !labelled && !TICKET.test(label) ? label : null;
  // Without its prefix, "revert: add a cache" would say the opposite of what happened.
  return {
    ...commit,
    kind,
    topic: scope?.split(',', 1)[0] ?? area ?? commit.place,
    title: labelled === 'revert' ? subject : title,
  };
}

/** The commits most worth naming, the best first, each with another title. A release says nothing of what changed. */
export function byImportance(commits: readonly ReadCommit[]): ReadCommit[] {
  const weightOf = ({ kind, files, isMerge, by }: ReadCommit): number =>
    WEIGHTS[kind] + (isMerge ? 2 : Math.min(Math.log2(1 + files), 4)) - (by === 'bot' ? 20 : 0);
  const sorted = commits
    .filter(({ title, kind }) => title !== '' && kind !== 'release')
    .sort((a, b) => weightOf(b) - weightOf(a));
  const titles = new Set<string>();
  return sorted.filter(({ title }) => !titles.has(title) && titles.add(title));
}

/** Groups by a name, the largest group first. Those with no name are left out. */
export function groupCommits(
  commits: readonly ReadCommit[],
  nameOf: (commit: ReadCommit) => string | null,
): [name: string, commits: ReadCommit[]][] {
  const groups = new Map<string, ReadCommit[]>();
  for (const commit of commits) {
    const name = nameOf(commit);
    if (name) groups.set(name, [...(groups.get(name) ?? []), commit]);
  }
  return [...groups].sort(([, a], [, b]) => b.length - a.length);
}
