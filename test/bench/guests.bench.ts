import { execFile } from "node:child_process";
import { readFileSync } from "node:fs";
import { setTimeout as sleep } from "node:timers/promises";
import { promisify } from "node:util";
import { expect, test } from "vitest";
import { rawRequest, slowLink, watch } from "../server/clients.ts";
import { startDaemon } from "../support/daemon.ts";
import { percentile } from "./statistics.ts";
import { bundled, peakMemoryMiBOf, report, UNIT_ENV, UNIT_FLAGS } from "./support.ts";

const SCREEN = readFileSync("config/480x270-screen.toml", "utf8");
const WAYS = [
  "pipelining behind streams",
  "answers never read",
  "files never read",
  "streams never read",
  "half-sent headers",
  "a flood of requests",
  "a flood of the largest previews",
  "previews that expand hugely",
  "previews left at once",
  "bodies a byte at a time",
];

test.for([
  ["60x20", "", ["at most", 110]],
  ["480x270", SCREEN, undefined],
])("rude guest: %s", async ([size, config, target]) => {
  const { url, child, health } = await startDaemon({ config, env: UNIT_ENV, nodeArgs: UNIT_FLAGS });
  // One daemon meets every way in turn, since what one leaves behind adds to the next.
  for (const way of WAYS) {
    let isOver = false;
    const rudeness = promisify(execFile)(process.execPath, [bundled("rude-guest"), url, way, "10"]);
    const waitsMs = [];
    void rudeness.finally(() => (isOver = true));
    while (!isOver) {
      const askedAtMs = performance.now();
      expect((await rawRequest(`${url}/api/preview`, { agent: false }, "***")).status).toBe(200);
      waitsMs.push(performance.now() - askedAtMs);
      await sleep(250);
    }
    await rudeness;
    report(`Peak resident memory on ${size}, after ${way}`, peakMemoryMiBOf(child.pid), "MiB", target);
    report("  and another guest's longest wait for a preview", Math.max(...waitsMs), "ms");
  }
  expect((await health()).faults).toEqual([]);
});

test.for([
  ["plain", "", undefined],
  ["paced", "?paced=1", ["at most", 1000]],
])("slow link: %s", async ([name, query, target]) => {
  const { url, post, state } = await startDaemon({ config: SCREEN });
  const page = await watch((await slowLink(url, 625_000, 2 ** 20)).url, query);
  const msUntil = async (isShown: () => boolean) => {
    const fromMs = performance.now();
    await expect.poll(isShown, { timeout: 600_000, interval: 5 }).toBe(true);
    return performance.now() - fromMs;
  };
  await expect.poll(() => page.status).toBeDefined();
  await sleep(5000);
  const lagsMs = [];
  for (const endMs = performance.now() + 15_000; performance.now() < endMs; ) {
    const { generation } = await state();
    lagsMs.push(await msUntil(() => page.status.generation >= generation));
  }
  await post("/api/pause");
  const title = `480x270 at 5 Mbit/s, ${name}`;
  report(`${title}: Pause shows after`, await msUntil(() => page.status.paused), "ms", target);
  report(`${title}: the picture's lag, p99`, percentile(lagsMs, 0.99), "ms", target);
});
