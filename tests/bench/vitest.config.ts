import { defineConfig } from 'vitest/config';
import tests from '../../vitest.config.js';

export default defineConfig({
  test: {
    provide: { text: process.env.BENCH_TEXT ?? '', nights: Number(process.env.BENCH_NIGHTS ?? 300) },
    ...tests.test,
    include: ['tests/bench/*.bench.ts'],
    maxWorkers: 1,
    testTimeout: 600_000,
    disableConsoleIntercept: true,
  },
});
