import { expect, test } from "vitest";
import { runProgram } from "../bench/support.ts";

// Little scouting and no fading keep these hours quick. The benchmarks run them with the fades.
test.each(["8x8", "16x16", "32x8", "32x32", "60x20"])(
  "an hour on %s is never black for two seconds, spreads its colours, and shows the library",
  (size) => {
    const { longestBlackMs, fullestSixth, litShare, starts, log } = runProgram("hour", [
      size,
      '{"world.scout_percent": 0.02, "look.fade_ms": 0}',
    ]);
    expect(longestBlackMs).toSatisfy((ms) => ms > 0 && ms <= 2000);
    expect(fullestSixth).toSatisfy((share) => share > 1 / 6 && share <= 0.35);
    expect(litShare).toBeGreaterThan(0.15);
    expect([new Set(starts).size > 4, log]).toEqual([true, []]);
  },
  300_000,
);
