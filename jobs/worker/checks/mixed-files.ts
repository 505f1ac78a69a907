import type { FileVersions } from '../checkout-factory.js';
import { type ManifestFormat, manifestFormat, parseManifest, type Table, withSettings } from './manifests.js';
import { splitRustFile } from './rust-tests.js';

/** Whether a change to a file affects the code, the tests (or their settings), or both. */
export type FileChange = { to: 'code' | 'tests' } | { to: 'both'; oldCodeNewTests: string; newCodeOldTests: string };

/** Whether a file may hold both code and tests, or both a project's description and the settings of its checks. */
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

function splitRust(file: FileVersions): FileChange {
  // An added or deleted file counts as code, because the other side has no module to put its tests in.
  if (file.before === null || file.after === null) return { to: 'code' };
  const before = splitRustFile(file.before);
  const after = splitRustFile(file.after);
  if (before.tests === after.tests) return { to: 'code' };
  if (before.code === after.code) return { to: 'tests' };
  const join = (code: string, tests: string): string => `${[code, tests].filter(Boolean).join('\n\n')}\n`;
  return {
    to: 'both',
    oldCodeNewTests: join(before.code, after.tests),
    newCodeOldTests: join(after.code, before.tests),
  };
}
