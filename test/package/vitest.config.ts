import { defineConfig } from "vitest/config";
import tests from "../../vitest.config.ts";

// These install the last commit for real, so they need the npm registry and take minutes.
export default defineConfig({
  ...tests,
  test: {
    ...tests.test,
    env: {},
    include: ["test/package/*.check.ts"],
    testTimeout: 900_000,
    fileParallelism: false,
  },
});
