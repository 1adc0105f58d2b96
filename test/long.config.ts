// `npm run test:long`: the files that `npm test` leaves out.
import { defineConfig } from "vitest/config";
import tests, { LONG_FILES } from "../vitest.config.ts";

export default defineConfig({ ...tests, test: { ...tests.test, include: LONG_FILES, exclude: [] } });
