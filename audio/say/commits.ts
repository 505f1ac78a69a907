import { type Rule, spellOut } from './rule.js';

const COMMIT_TYPES: Record<string, string> = {
  fix: 'fix',
  feat: 'feature',
  perf: 'performance',
  ci: 'C-I',
  docs: 'docs',
  test: 'test',
  build: 'build',
  chore: 'chore',
  style: 'style',
  refactor: 'refactor',
  revert: 'revert',
};

/** A listener cannot remember a whole hash. Its first characters are enough to find it on the page. */
const sayHash = (hash: string): string => spellOut(hash.slice(0, 4));

/** Between the parts of a test's name, ">" is no comparison. */
const withPauses = (name: string): string => name.replace(/ > (?![-−\p{Sc}\d])/gu, ', ');

/** Hashes, commit subjects and the names of tests. */
export const COMMIT_RULES: Rule[] = [
  [/\b[0-9a-f]{8}(?:-[0-9a-f]{4}){3}-[0-9a-f]{12}\b/gi, sayHash],
  [/(?<=\b[0-9a-f]{7,40})\.{2,3}(?=[0-9a-f]{7,40}\b)/g, () => ' to '],
  // One short hash in thirty has only digits.
  [/(?<=\b(?:[Cc]ommit|[Hh]ash|SHA|[Rr]evision):? \(?)\d{7,40}\b/g, sayHash],
  [/(?<!\d\.|\p{Sc})\b(?=[a-f]*\d)(?=\d*[a-f])[0-9a-f]{7,64}\b/gu, sayHash],
  [
    new RegExp(String.raw`\b(${Object.keys(COMMIT_TYPES).join('|')})(?:\(([^()]{1,40})\))?(!)?:(?= )`, 'g'),
    (_, type = '', scope, breaking) =>
      `${breaking ? 'breaking ' : ''}${COMMIT_TYPES[type]}${scope ? ` in ${scope}` : ''}:`,
  ],
  [/\b(?:tui|cli|api|ui)\b(?![./\w-]*[./]\w)/g, spellOut],
  [/(?:\.(?:[cm]?[jt]sx?|py|rs|go|rb|java)|\btests?[./]\w[\w./]*|\wTests?) > .*/g, withPauses],
  [/\b[Tt]ests?,? (?:(?:"[^"]*"|“[^”]*”)(?:,? and |, )?)+/g, withPauses],
  [/(?<=\w)::(?=\w)| [›»] /g, () => ', '],
  [/\.(test|spec)\.[cm]?[jt]sx?\b(?=,)/g, (_, kind) => `.${kind}`],
];
