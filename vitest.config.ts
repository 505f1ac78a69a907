import { availableParallelism } from 'node:os';
import { fileURLToPath } from 'node:url';
import { defineConfig } from 'vitest/config';

const DIST = fileURLToPath(new URL('dist/', import.meta.url));

export default defineConfig({
  test: {
    include: ['tests/**/*.test.ts'],
    globalSetup: 'tests/support/build.ts',
    setupFiles: 'tests/support/environment.ts',
    // Tests import the source by name, and get what tsc built from it. Node loads that itself, which is faster to load and to run.
    alias: [{ find: /^\.\.\/\.\.\/(?!dist\/)(?=\w+\/.*\.js$)/, replacement: DIST }],
    server: { deps: { external: [/\/dist\//] } },
    // Most tests wait on child processes, so there is room for more files at once than there are cores.
    maxWorkers: availableParallelism() + 2,
    // Loading the source again for each file would take longer than most files' tests.
    isolate: false,
    // Starting a process takes the longer the more memory its parent holds, and left alone glibc keeps whatever it once had.
    env: { MALLOC_MMAP_THRESHOLD_: '131072', MALLOC_TRIM_THRESHOLD_: '1048576', MALLOC_ARENA_MAX: '2' },
    // These only catch a hang. No test depends on how fast the machine is.
    testTimeout: 120_000,
    hookTimeout: 60_000,
    expect: { poll: { timeout: 60_000, interval: 50 } },
  },
});
