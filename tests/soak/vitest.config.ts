import { defineConfig } from 'vitest/config';
import tests from '../../vitest.config.js';

export default defineConfig({
  test: {
    ...tests.test,
    provide: { kills: Number(process.env.SOAK_KILLS ?? 100), seed: Number(process.env.SOAK_SEED ?? Date.now()) },
    include: ['tests/soak/*.soak.ts'],
    disableConsoleIntercept: true,
  },
});
