import { availableParallelism } from "node:os";
import { defineConfig } from "vitest/config";
import manifest from "./package.json" with { type: "json" };

/** These would take `npm test` past five minutes. `npm run test:long` runs them, and so does CI. */
export const LONG_FILES = [
  "test/patterns/memory.test.ts",
  "test/server/stress.test.ts",
  "test/storage/power-cut.test.ts",
  "test/wall/hours.test.ts",
  "test/web/engines.test.ts",
  "test/web/finish.test.ts",
  "test/web/setup.test.ts",
  "test/web/wizard-logic.test.ts",
  "test/web/wizard.test.ts",
];

export default defineConfig({
  define: { LIFEWALL_VERSION: JSON.stringify(manifest.version) },
  test: {
    include: ["test/**/*.test.ts"],
    exclude: LONG_FILES,
    setupFiles: ["test/support/setup.ts"],
    // Many tests mostly wait for a daemon or a browser, which would leave cores idle.
    maxWorkers: availableParallelism() + 2,
    // The source has no global state, so files can share its modules, and are spared loading them afresh.
    isolate: false,
    restoreMocks: true,
    unstubEnvs: true,
    // Each of the hundreds of processes that tests start would otherwise read a developer's certificates.
    env: { NODE_EXTRA_CA_CERTS: "" },
    // Generous, because these only end a hang: no test asserts a speed.
    testTimeout: 180_000,
    hookTimeout: 60_000,
    expect: { requireAssertions: true, poll: { timeout: 30_000, interval: 25 } },
  },
});
