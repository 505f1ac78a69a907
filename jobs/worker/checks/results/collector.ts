import { copyFileSync, lstatSync, mkdirSync, readdirSync, rmSync } from 'node:fs';
import { extname, join, relative } from 'node:path';
import { globSync } from 'tinyglobby';
import { builtFile } from '../../../../core/built.js';
import { messageOf } from '../../../../core/errors.js';
import { checkSize, LIMITS } from '../../../../core/limits.js';
import { isInside } from '../../../../core/paths.js';
import type { Ran } from '../../../../core/records/receipt.js';
import type { TestResults } from '../../../../core/records/test-results.js';
import { readBytes, shellLine } from '../../../../core/text/text.js';
import type { Extras } from '../../bench.js';
import type { Checkout } from '../../site.js';
import type { FileFormat, ReportFile } from './read.js';
import { writeShims } from './shims.js';

/** Gets results by test from one run of a check. The check must be run with `extras`, and then `read` called. */
export interface Collector {
  extras: Extras;
  read(ran: Ran): Promise<TestResults | undefined>;
}

const FORMATS: readonly FileFormat[] = ['junit', 'jest', 'node-test'];

/** Has the runners that Steward knows report each test, with no change to the author's command. `folder` is new. */
export function collectFromRunners(folder: string, { cwd }: Checkout): Collector {
  const reports = join(folder, 'reports');
  const shims = join(folder, 'shims');
  mkdirSync(reports, { recursive: true });
  writeShims(shims);
  for (const name of ['preload.cjs', 'node-test-reporter.cjs'])
    copyFileSync(builtFile(`jobs/worker/checks/results/${name}`), join(folder, name));
  const env = {
    PATH: `${shims}:${process.env.PATH}`,
    NODE_OPTIONS: `--require ${JSON.stringify(join(folder, 'preload.cjs'))}`,
    PYTEST_ADDOPTS: shellLine([
      '--junitxml',
      join(reports, 'pytest.junit'),
      '--continue-on-collection-errors',
      '--maxfail=0',
    ]),
    STEWARD_REPORTS: reports,
  };
  const written = (): Unread[] =>
    readdirSync(reports)
      .sort()
      .flatMap((file) => {
        const format = FORMATS.find((known) => extname(file) === `.${known}`);
        return format ? { path: join(reports, file), name: 'its test runner’s report', format } : [];
      });
  return {
    extras: { env, read: [folder], write: [reports], keepBytes: LIMITS.testReportBytes / 2 },
    read: ({ stdout, stderr }) => resultsIn(written, `${stdout}\n${stderr}`, cwd),
  };
}

/** Reads the JUnit files that the author says a check writes. Nothing is added to such a check. */
export function collectFromJunit(glob: string, { top, cwd }: Checkout): Collector {
  const matching = (): string[] =>
    globSync(glob, { cwd, absolute: true, dot: true, followSymbolicLinks: false })
      .filter((path) => isInside(top, path))
      .sort();
  // A report that was committed says nothing of this run.
  for (const stale of matching()) rmSync(stale);
  const written = (): Unread[] => {
    const paths = matching();
    if (paths.length === 0) throw new Error(`it did not write ${glob}`);
    return paths.map((path) => ({ path, name: relative(cwd, path), format: 'junit' }));
  };
  return { extras: {}, read: () => resultsIn(written, '', cwd) };
}

type Unread = Omit<ReportFile, 'text'> & { path: string };

async function resultsIn(written: () => Unread[], output: string, cwd: string): Promise<TestResults | undefined> {
  const files: ReportFile[] = [];
  let bytes = 0;
  try {
    for (const { path, name, format } of written()) {
      // The check wrote it, and this process is outside the sandbox: a link could lead to any file of the author's.
      if (!lstatSync(path).isFile()) throw new Error(`${name} is not a regular file`);
      const content = readBytes(path, name, LIMITS.testReportBytes, 'bad-file');
      bytes += content.length;
      checkSize('the sum of its reports', bytes, LIMITS.testReportBytes);
      files.push({ name, format, text: new TextDecoder().decode(content) });
    }
  } catch (error) {
    return { kind: 'unreadable', cause: messageOf(error).replace(/\.$/, '') };
  }
  return (await import('./read.js')).readResults(files, output, cwd);
}
