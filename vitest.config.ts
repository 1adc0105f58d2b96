import { availableParallelism } from "node:os";
import { defineConfig } from "vitest/config";
import manifest from "./package.json" with { type: "json" };

export default defineConfig({
  define: { LIFEWALL_VERSION: JSON.stringify(manifest.version) },
  test: {
    include: ["test/**/*.test.ts"],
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
