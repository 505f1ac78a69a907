import { z } from 'zod';
import type { TestCase } from '../../../../core/records/test-results.js';

const EVENT_LINE = /^\{"(?:Time|ImportPath|Action)":.*\n?/gm;

const Event = z.object({
  Action: z.string(),
  Package: z.string().default(''),
  Test: z.string().default(''),
  Output: z.string().default(''),
  ImportPath: z.string().default(''),
  FailedBuild: z.string().default(''),
});

export function isGoOutput(output: string): boolean {
  return /^\{"Time":"[^"]+","Action":"/m.test(output);
}

/** Reads the events of `go test -json`. */
export function readGo(output: string): TestCase[] {
  const cases: TestCase[] = [];
  const printed = new Map<string, string>();
  /** By package: the tests that have begun and not ended, and those that have failed. */
  const packages = new Map<string, { running: Set<string>; failed: string[] }>();

  for (const [line] of output.matchAll(EVENT_LINE)) {
    const { Action, Package, Test, Output, ImportPath, FailedBuild } = Event.parse(JSON.parse(line));
    const title = ImportPath || (Test ? `${Package} > ${Test}` : Package);
    if (!/^\s*(=== |--- |FAIL\b)/.test(Output)) printed.set(title, (printed.get(title) ?? '') + Output);
    if (!Package) continue;
    const state = packages.get(Package) ?? { running: new Set<string>(), failed: [] };
    packages.set(Package, state);
    if (Action === 'run') state.running.add(title);
    if (Action !== 'pass' && Action !== 'fail' && Action !== 'skip') continue;

    const message = printed.get(FailedBuild || title) ?? '';
    if (Test) {
      const failedInSubtests = Action === 'fail' && !message && state.failed.some((sub) => sub.startsWith(`${title}/`));
      if (!failedInSubtests) cases.push({ title, result: Action, message, isFile: false });
      if (Action === 'fail') state.failed.push(title);
      state.running.delete(title);
      continue;
    }
    packages.delete(Package);
    if (Action !== 'fail') continue;
    // Tests that are still running were interrupted by a crash or a time limit.
    for (const test of state.running)
      cases.push({ title: test, result: 'fail', message: printed.get(test) ?? '', isFile: false });
    if (state.failed.length + state.running.size === 0) cases.push({ title, result: 'fail', message, isFile: true });
  }
  const [unfinished] = packages.keys();
  if (unfinished) throw new Error(`it is cut off in ${unfinished}`);
  return cases;
}

/** The output as `go test -v` would have printed it, for a person to read. */
export function withoutGoEvents(output: string): string {
  return output.replace(EVENT_LINE, (line) => {
    try {
      return Event.parse(JSON.parse(line)).Output;
    } catch {
      return line;
    }
  });
}
