import { defineConfig } from 'vitest/config';

const BUNDLES = 'test/support/bundles.ts';
const EXECUTABLES = 'test/support/executables.ts';

/** The tests in `test/NAME/`. Vitest runs a project's global set-up only if one of its files is to run. */
const project = (name, options) => ({
  test: {
    name,
    include: [`test/${name}/**/*.test.ts`],
    globalSetup: BUNDLES,
    testTimeout: 120_000,
    hookTimeout: 120_000,
    ...options,
  },
});

const TESTS = [
  project('unit'),
  project('scenarios'),
  project('system', { testTimeout: 600_000, hookTimeout: 300_000 }),
  project('clients', { globalSetup: [BUNDLES, EXECUTABLES, 'test/clients/drivers/setup.ts'], testTimeout: 180_000 }),
];

const BENCH = project('bench', {
  include: ['test/bench/cases.ts'],
  globalSetup: EXECUTABLES,
  testTimeout: 3_600_000,
  hookTimeout: 600_000,
});

// The benchmark has a mode of its own, so that "run all" does not start it.
export default defineConfig(({ mode }) => ({
  test: { maxWorkers: '100%', projects: mode === 'bench' ? [BENCH] : TESTS },
}));
