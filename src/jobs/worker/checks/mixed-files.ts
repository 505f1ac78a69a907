import type { FileVersions } from '../site.js';
import { type ManifestFormat, manifestFormat, parseManifest, type Table, withSettings } from './manifests.js';

/** What a change to a file is: to the code, to the tests or their settings, or to both. */
export type FileChange = { to: 'code' | 'tests' } | { to: 'both'; oldCodeNewTests: string; newCodeOldTests: string };

/** Whether a file may hold code and tests, or a project's description and its checks' settings. */
export function isMixed(path: string): boolean {
  return path.endsWith('.rs') || manifestFormat(path) !== null;
}

export function splitChange(file: FileVersions): FileChange {
  const format = manifestFormat(file.path);
  return format ? splitManifest(format, file) : splitRust(file);
}

function splitManifest(format: ManifestFormat, file: FileVersions): FileChange {
  const before = parseManifest(format, file.before);
  const after = parseManifest(format, file.after);
  if (!before || !after || file.after === null) return { to: 'tests' };
  // The order of keys can matter, as it does in "exports".
  const isSame = (a: Table, b: Table): boolean => format.stringify(a) === format.stringify(b);
  const newCodeOldTests = withSettings(format, after, before);
  const oldCodeNewTests = withSettings(format, before, after);
  if (isSame(newCodeOldTests, after)) return { to: 'code' };
  if (isSame(withSettings(format, before, {}), withSettings(format, after, {}))) return { to: 'tests' };
  return {
    to: 'both',
    oldCodeNewTests: format.stringify(oldCodeNewTests),
    newCodeOldTests: format.stringify(newCodeOldTests),
  };
}

/** A top-level item that is compiled only for tests, as rustfmt lays it out. */
const RUST_TEST =
  /^(?:#\[.*\]\r?\n)*#\[(?:test|cfg\(test\)|cfg\(all\(test\b.*)\]\s*(?:#\[.*\]\s*)*(?:[^\n{]*;|.*\{.*\}|[^{;]*\{[\s\S]*?\n\});?[ \t\r]*$\n?/gm;

function splitRust({ before, after }: FileVersions): FileChange {
  // The old code has no such module to put its tests in, and the new code none to put the old tests back in.
  if (before === null || after === null) return { to: 'code' };
  const testsIn = (text: string): string => (text.match(RUST_TEST) ?? []).map((item) => item.trimEnd()).join('\n\n');
  const codeIn = (text: string): string => text.replace(RUST_TEST, '').trimEnd();
  const join = (code: string, tests: string): string =>
    `${[codeIn(code), testsIn(tests)].filter(Boolean).join('\n\n')}\n`;
  const lines = (text: string): string => codeIn(text).replace(/\n\s*\n/g, '\n');
  if (testsIn(before) === testsIn(after)) return { to: 'code' };
  if (lines(before) === lines(after)) return { to: 'tests' };
  return { to: 'both', oldCodeNewTests: join(before, after), newCodeOldTests: join(after, before) };
}
