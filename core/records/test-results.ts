import { z } from 'zod';

export const TestCase = z.object({
  /** Unique within one run of a check. */
  title: z.string(),
  result: z.enum(['pass', 'fail', 'skip']),
  /** Why the test failed, in the runner's words. */
  message: z.string(),
  /** True if the case is a whole file or package: a file that could not load, or a script with no named tests. */
  isFile: z.boolean(),
});
export type TestCase = z.infer<typeof TestCase>;

/** What a check's test runner reported. */
export const TestResults = z.discriminatedUnion('kind', [
  /** The counts cover all tests. A stored receipt leaves out the `cases` that were the same in every run. */
  z.object({ kind: z.literal('listed'), total: z.number(), passed: z.number(), cases: z.array(TestCase) }),
  /** There was a report, and it was cut off, malformed or too large. */
  z.object({ kind: z.literal('unreadable'), cause: z.string() }),
]);
export type TestResults = z.infer<typeof TestResults>;

/** Null if the run gave no results for single tests. */
export function casesOf({ tests }: { tests?: TestResults | undefined }): TestCase[] | null {
  return tests?.kind === 'listed' ? tests.cases : null;
}

export function failingIn(run: { tests?: TestResults | undefined }): TestCase[] {
  return casesOf(run)?.filter(({ result }) => result === 'fail') ?? [];
}

/** Line numbers, addresses, thread ids and timings, which differ between two runs of one failure. */
const VARYING_DETAILS = /:\d+|\bline \d+|\b0x[0-9a-f]+|\(\d+\)(?= panicked)|\b\d+(\.\d+)? ?m?s\b/gi;

/** Two failures of a test are the same if they have the same key. */
export function failureKey({ message }: TestCase): string {
  return message.replace(VARYING_DETAILS, '');
}
