import { expect, test, vi } from "vitest";
import { SYSTEM_CLOCK } from "../../src/base/clock.ts";

test("an overdue action runs, without the negative delay that Node would warn of", async () => {
  const timers = vi.spyOn(globalThis, "setTimeout");
  await new Promise((resolve) => {
    SYSTEM_CLOCK.after(-17, resolve);
    expect(timers).toHaveBeenLastCalledWith(resolve, 0);
  });
});
