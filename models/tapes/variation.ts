/** What differs between two runs of the same night, and so must not stop a replay. */

/** `file`: a file's own text, in which a date or a duration is part of the work. */
export type TextKind = 'file' | 'output' | 'other';

const anyOf = (...patterns: RegExp[]): RegExp => new RegExp(patterns.map(({ source }) => source).join('|'), 'g');

const TAG = /untrusted-[0-9a-f]{12}/;
const DATES = [
  /\b\d{4}-\d\d-\d\d(?:[T ]\d\d[:_]\d\d(?:[:_]\d\d(?:[._]\d+)?)?(?:Z| ?[+-]\d\d:?\d\d)?)?/,
  /\b(?:(?:Mon|Tue|Wed|Thu|Fri|Sat|Sun) )?(?:Jan|Feb|Mar|Apr|May|Jun|Jul|Aug|Sep|Oct|Nov|Dec) {1,2}\d\d? \d\d:\d\d(?::\d\d(?: [A-Z]{3,4})? \d{4}(?: [+-]\d{4})?)?/,
  /\b\d\d:\d\d:\d\d\b/,
];
/** These are how test runners print a time. A brief's "wait 500 ms" is none of them. */
const TEST_DURATIONS = [/ ?\(\d+(?:\.\d+)? ?m?s\)/, /\bduration_ms:? [\d.]+/, /\b\d+\.\d+ ?(?:m?s|seconds)\b/];
const ANY_DURATION = /\b\d+(?:\.\d+)? ?(?:[mµn]?s|secs?|seconds?)\b/;
const PROCESS_ID = /\(node:\d+\)/;

const IGNORED: Record<TextKind, RegExp> = {
  file: anyOf(TAG),
  other: anyOf(TAG, ...DATES, ...TEST_DURATIONS, PROCESS_ID),
  output: anyOf(TAG, ...DATES, ...TEST_DURATIONS, PROCESS_ID, ANY_DURATION),
};

/** Names that a reply may use again. A name can stand only for another of the same pattern. */
const NAME_PATTERNS = [
  /(?:\/[\w.@+-]{1,80}){1,12}\/steward-\w{6}\b/,
  /(?:\/[\w.@+-]{1,80}){1,12}(?=\/node_modules\/)/,
  /\/tmp\/[\w.-]+/,
  /\bartifact-[0-9a-f]{16}\b/,
  ...['item', 'commission', 'attempt', 'chapter', 'ruling', 'card', 'report'].map((id) => new RegExp(`\\b${id}-\\d+`)),
  /\[event \d+\]/,
  /\b(?:[0-9a-f]{40}|[0-9a-f]{7,12})\b/,
];
const NAMES = anyOf(...NAME_PATTERNS.map(({ source }) => new RegExp(`(${source})`)));

/** Each name in the recorded run, with the name of the same thing in this run. */
export type Renames = Map<string, string>;

/** Whether two lines say the same. If they do, the names that differ are added to `renames`. */
export function isSameLine(recorded: string, sent: string, kind: TextKind, renames: Renames): boolean {
  if (recorded === sent) return true;
  const before = recorded.replace(IGNORED[kind], '');
  const after = sent.replace(IGNORED[kind], '');
  if (before === after) return true;
  if (kind === 'file' || withoutNames(before) !== withoutNames(after)) return false;
  const newNames = after.match(NAMES) ?? [];
  const pairs = (before.match(NAMES) ?? []).map((name, n): [string, string] => [name, newNames[n] ?? name]);
  const changed = pairs.filter(([old, current]) => old !== current);
  // A long number looks like a commit's hash, but two hashes are hardly ever both all digits.
  if (changed.some((pair) => /^\d+$/.test(pair.join('')))) return false;
  for (const [old, current] of changed) renames.set(old, current);
  return true;
}

function withoutNames(line: string): string {
  return line.replace(NAMES, (_, ...groups: unknown[]) => `\0${groups.findIndex((group) => group !== undefined)}`);
}

export function withRenames(text: string, renames: Renames): string {
  return text.replace(NAMES, (name) => renames.get(name) ?? name);
}
