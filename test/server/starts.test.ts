import { cpSync } from "node:fs";
import { expect, test } from "vitest";
import { startDaemon } from "../support/daemon.ts";
import { scratchFolder } from "../support/folders.ts";

test("a locked wall hides a guest's start from guests, one that 1.1.0 stored too, and taking it down outlasts a power cut", async () => {
  const stateDir = scratchFolder();
  cpSync("test/release/state-1.1.0", stateDir, { recursive: true });
  const first = await startDaemon({ stateDir });
  const pin = first.pin();
  const ids = async ({ request }, secret) =>
    (await request("GET", "/api/starts", undefined, secret)).body.starts.map(({ id }) => id);
  expect([await ids(first), await ids(first, pin)]).toEqual([
    [4, 3, 2],
    [5, 4, 3, 2],
  ]);
  await first.post("/api/on", undefined, pin);
  expect((await first.post("/api/starts/5/play")).status).toBe(404);
  expect((await first.request("DELETE", "/api/starts/5")).status).toBe(401);
  expect((await first.request("DELETE", "/api/starts/5", undefined, pin)).body.playing.name).toBe("Ours");
  await first.stop("SIGKILL");
  expect(await ids(await startDaemon({ stateDir }), pin)).toEqual([3, 4, 2]);
});
