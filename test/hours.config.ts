// `npm run test:hours`: the simulated hours, which would take `npm test` past five minutes.
import { defineConfig } from "vitest/config";
import tests from "../vitest.config.ts";

export default defineConfig({ ...tests, test: { ...tests.test, include: ["test/wall/hours.check.ts"] } });
