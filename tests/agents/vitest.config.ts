import { defineConfig } from 'vitest/config';
import tests from '../../vitest.config.js';

export default defineConfig({
  test: { ...tests.test, include: ['tests/agents/*.real.ts'], provide: { installed: process.env.AGENTS_DIR } },
});
