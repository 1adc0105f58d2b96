import { defineConfig } from "vitest/config";
import tests from "../../vitest.config.ts";

// Benchmarks report speeds against their targets. They fail only when a result is wrong.
export default defineConfig({
  ...tests,
  test: {
    ...tests.test,
    env: {},
    isolate: true,
    include: ["test/bench/*.bench.ts"],
    fileParallelism: false,
    disableConsoleIntercept: true,
    reporters: ["dot"],
    testTimeout: 1_200_000,
  },
});
