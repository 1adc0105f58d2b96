import { existsSync } from "node:fs";
import { afterEach, expect, test, vi } from "vitest";
import { startButtons, WatchedButtons } from "../../src/buttons/buttons.ts";

const PINS = { pause: 5, step: 6, randomize: 4 };

afterEach(() => void vi.useRealTimers());

function recorder() {
  const heard = [];
  const listener = {
    onPress: (button) => heard.push(button),
    onFault: (message) => heard.push(`fault: ${message}`),
    onWorking: () => heard.push("working"),
  };
  return { heard, listener };
}

/** Buttons on a source that fails to open `failures` times, and takes `openMs` over each try. */
function watch({ failures = 0, openMs = 0 } = {}) {
  vi.useFakeTimers();
  const source = { tries: 0, isOpen: false, edges: undefined };
  const open = async (_pins, edges) => {
    await new Promise((resolve) => setTimeout(resolve, openMs));
    if (++source.tries <= failures) throw new Error("no chip");
    if (source.isOpen) throw new Error("opened twice");
    Object.assign(source, { isOpen: true, edges });
    return { close: async () => void Object.assign(source, { isOpen: false }) };
  };
  const { heard, listener } = recorder();
  return { source, heard, buttons: new WatchedButtons(open, PINS, listener) };
}

test("a driver that cannot open is reported, and retried until it works", async () => {
  const { source, heard } = watch({ failures: 2 });
  await vi.advanceTimersByTimeAsync(5000);
  source.edges.onEdge(PINS.pause, true, 0);
  await vi.advanceTimersByTimeAsync(10);
  expect(heard).toEqual(["fault: no chip", "fault: no chip", "working", "pause"]);
});

test("retries back off", async () => {
  const { source } = watch({ failures: Number.POSITIVE_INFINITY });
  await vi.advanceTimersByTimeAsync(60_000);
  expect(source.tries).toBe(11);
});

test("a driver that fails while step is held ends the hold, and is opened again", async () => {
  const { source, heard } = watch();
  await vi.advanceTimersByTimeAsync(1);
  source.edges.onEdge(PINS.step, true, 0);
  await vi.advanceTimersByTimeAsync(100);
  source.edges.onFailure(new Error("gone"));
  await vi.advanceTimersByTimeAsync(10_000);
  expect(heard).toEqual(["working", "step", "fault: gone", "working"]);
});

test("a stuck button is a fault that names it, until it comes free", async () => {
  const { source, heard } = watch();
  await vi.advanceTimersByTimeAsync(1);
  source.edges.onEdge(PINS.randomize, true, 0);
  await vi.advanceTimersByTimeAsync(61_000);
  expect(heard.at(-1)).toMatch(/^fault: .*randomize \(GPIO4\)/);
  source.edges.onEdge(PINS.randomize, false, 61_000);
  await vi.advanceTimersByTimeAsync(100);
  expect(heard.at(-1)).toBe("working");
});

test.each([
  ["working", {}],
  ["waiting to retry", { failures: 99 }],
  ["still opening", { openMs: 150 }],
  ["opening, about to fail", { openMs: 150, failures: 99 }],
])("stopping while %s leaves nothing open or running", async (_, options) => {
  const { source, buttons } = watch(options);
  await vi.advanceTimersByTimeAsync(100);
  const stopped = buttons.stop();
  await vi.advanceTimersByTimeAsync(60);
  await stopped;
  expect(source).toMatchObject({ tries: 1, isOpen: false });
  expect(vi.getTimerCount()).toBe(0);
});

test('the driver "none" does nothing', async () => {
  const { heard, listener } = recorder();
  await startButtons({ driver: "none", ...PINS }, listener).stop();
  expect(heard).toEqual([]);
});

// On a machine with real GPIO, this would take its pins.
test.skipIf(existsSync("/dev/gpiochip0")).each(["onoff", "gpiomon"])(
  "with no GPIO at all, %s is a fault with a fix",
  async (driver) => {
    const { heard, listener } = recorder();
    const buttons = startButtons({ driver, ...PINS }, listener);
    await expect.poll(() => heard[0]).toMatch(/^fault: .*(driver = "none"|apt install gpiod)/);
    await buttons.stop();
  },
);
