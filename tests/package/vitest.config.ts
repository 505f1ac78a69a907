import { defineConfig } from 'vitest/config';
import tests from '../../vitest.config.js';

export default defineConfig({
  test: {
    ...tests.test,
    provide: { installedIn: process.env.INSTALLED_IN },
    include: ['tests/package/installed.check.ts'],
    globalSetup: [],
    disableConsoleIntercept: true,
  },
});
