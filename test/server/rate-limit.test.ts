import { expect, onTestFinished, test, vi } from "vitest";
import { REQUESTS } from "../../src/server/limits.ts";
import { startWall } from "../support/wall.ts";

test("limits end on time though the clock is set back an hour", async () => {
  const { post, request } = await startWall({ opening: { paused: true } });
  vi.useFakeTimers({ toFake: ["Date", "performance"] });
  onTestFinished(() => void vi.useRealTimers());
  const tap = () => post("/api/touch?x=1&y=1&hue=5");
  const remaining = async () =>
    Number((await request("GET", "/api/settings")).headers.get("ratelimit-remaining"));

  for (let i = 0; i < 45; i++) await tap();
  const refused = await tap();
  expect([refused.status, refused.headers.get("retry-after")]).toEqual([429, "3"]);
  vi.setSystemTime(Date.now() - 3_600_000);
  vi.advanceTimersByTime(3000);
  expect((await tap()).status).toBe(200);
  expect(await remaining()).toBe(REQUESTS.limit - 48);
  vi.advanceTimersByTime(REQUESTS.windowMs - 3000);
  expect(await remaining()).toBe(REQUESTS.limit - 1);
});
