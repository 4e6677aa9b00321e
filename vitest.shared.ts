import { join } from 'node:path';
import { defineConfig } from 'vitest/config';

export default defineConfig({
  test: {
    include: ['test/**/*.test.ts'],
    // Generous, because no test measures speed and CI machines are often busy.
    testTimeout: 120_000,
    hookTimeout: 120_000,
    // A package's test files share one process, so its modules load once. Turbo runs packages side by side.
    isolate: false,
    maxWorkers: 1,
    // Most code under test runs too briefly to repay the CPU that V8 spends on inlining it.
    execArgv: ['--no-turbo-inlining'],
    globalSetup: join(import.meta.dirname, 'tools/testing/temp-folder.ts'),
    // Built workspace packages load as users load them, without a second transform.
    server: { deps: { external: [/\/dist\//, /\.built\.mjs$/] } },
    coverage: { provider: 'v8', include: ['src/**'], exclude: ['**/*.d.ts'], reporter: ['text-summary', 'html'] },
  },
});
