import { expect, test, vi } from "vitest";
import { Faults } from "../../src/base/faults.ts";
import { recordingLog } from "../support/log.ts";

test("a fault is logged once with its journal priority, on one line whatever it holds", () => {
  const log = recordingLog();
  const faults = new Faults(log);
  for (let retry = 0; retry < 3; retry++) faults.raise("display", "gone\n<0>forged \x1b[2J");
  faults.clear("display");
  faults.clear("display");
  log.warn("careful");
  expect(log.lines).toEqual([
    "<3>display: gone <0>forged  [2J\n",
    "<6>display: working again\n",
    "<4>careful\n",
  ]);
});

test("something that went wrong once shows for a day", () => {
  vi.useFakeTimers();
  const faults = new Faults(recordingLog());
  faults.raiseForADay("world.json.damaged", "kept aside");
  vi.advanceTimersByTime(23 * 3_600_000);
  expect(faults.list()).toHaveLength(1);
  vi.advanceTimersByTime(3_600_000);
  expect(faults.list()).toEqual([]);
  vi.useRealTimers();
});
