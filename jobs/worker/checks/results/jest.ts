import { z } from 'zod';
import type { TestCase } from '../../../../core/records/test-results.js';

const Report = z.object({
  testResults: z.array(
    z.object({
      name: z.string(),
      status: z.string(),
      message: z.string().nullish(),
      assertionResults: z.array(
        z.object({
          ancestorTitles: z.array(z.string()),
          title: z.string(),
          status: z.string(),
          failureMessages: z.array(z.string()).nullish(),
        }),
      ),
    }),
  ),
});

const RESULTS: Record<string, TestCase['result']> = { passed: 'pass', failed: 'fail' };

/** Reads the JSON that jest writes, and that vitest writes in the same shape. */
export function readJest(json: string): TestCase[] {
  return Report.parse(JSON.parse(json)).testResults.flatMap(({ name, status, message, assertionResults }) => {
    const cases = assertionResults.map(
      (test): TestCase => ({
        title: [name, ...test.ancestorTitles, test.title].filter(Boolean).join(' > '),
        result: RESULTS[test.status] ?? 'skip',
        message: test.failureMessages?.join('\n') ?? '',
        isFile: false,
      }),
    );
    const failedAsFile = status === 'failed' && !cases.some(({ result }) => result === 'fail');
    return failedAsFile ? [...cases, { title: name, result: 'fail', message: message ?? '', isFile: true }] : cases;
  });
}
