import fc from "fast-check";
import { afterAll, vi } from "vitest";
import { afterFile } from "./after-file.ts";

fc.configureGlobal({ seed: 1970 });

afterAll(async () => {
  vi.useRealTimers();
  for (const end of afterFile.splice(0)) await end();
});
