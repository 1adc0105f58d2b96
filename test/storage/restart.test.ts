import { execFileSync, spawnSync } from "node:child_process";
import { cpSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { lifewall, startDaemon } from "../support/daemon.ts";
import { scratchFile, scratchFolder } from "../support/folders.ts";
import { lacking } from "../support/tools.ts";

const REPLICATOR = "#N Replicator\nx = 5, y = 5, rule = B36/S23\n2b3o$bo2bo$o3bo$o2bo$3o!";
const savedNames = async (daemon) =>
  (await daemon.request("GET", "/api/patterns")).body.patterns
    .filter(({ kind }) => kind === "saved")
    .map(({ name }) => name);

function copyOf(folder: string) {
  const copy = scratchFolder();
  cpSync(folder, copy, { recursive: true });
  return copy;
}

test.each(["SIGTERM", "SIGKILL"])("after %s, a copy of the folder is the wall as it was", async (signal) => {
  const first = await startDaemon({ args: ["--paused"] });
  await first.post("/api/pattern", REPLICATOR);
  const { body: before } = await first.post("/api/step");
  const saved = () => JSON.parse(readFileSync(join(first.stateDir, "world.json"), "utf8")).generation;
  if (signal === "SIGKILL") await expect.poll(saved).toBe(1);
  await first.stop(signal);
  expect(before).toMatchObject({ generation: 1, paused: true, rule: "B36/S23" });
  expect(await (await startDaemon({ stateDir: copyOf(first.stateDir) })).state()).toEqual({
    ...before,
    canGoBack: false,
    playing: { ...before.playing, isNew: expect.any(Boolean) },
  });
});

test("what the API acknowledged survives SIGKILL, and a change of size", async () => {
  const first = await startDaemon({ args: ["--paused"] });
  const pin = first.pin();
  await first.post("/api/step");
  await Promise.all([
    first.request("PATCH", "/api/settings", { brightness: 12 }, pin),
    first.request("PUT", "/api/patterns/mine", REPLICATOR, pin),
  ]);
  await first.stop("SIGKILL");
  await (await startDaemon({ stateDir: first.stateDir })).stop();

  const second = await startDaemon({ stateDir: first.stateDir, args: ["--size", "16x16"] });
  expect(await second.state()).toMatchObject({ width: 16, brightness: 12, paused: false, faults: [] });
  expect(second.output()).toContain("a new world starts");
  expect([await savedNames(second), second.pin()]).toEqual([["mine"], pin]);
});

test("a pattern or a seed overrides the saved world, and the pattern stays through a restart", async () => {
  const stateDir = scratchFolder();
  const stateAfter = async (...args: string[]) => {
    const daemon = await startDaemon({ stateDir, args });
    const state = await daemon.state();
    await daemon.stop();
    return state;
  };
  const seeded = lifewall(["generate", "soup", "--size", "60x20", "--seed", "7"]).stdout.trim().split("\n");
  await stateAfter();
  expect((await stateAfter("--seed", "7", "--paused")).rows).toEqual(seeded);
  await stateAfter(scratchFile("block.txt", "**\n**"));
  expect(await stateAfter()).toMatchObject({
    population: 4,
    paused: false,
    playing: { name: "block.txt", kept: true },
  });
});

test("recent starts come back as they began, and no id is given out twice", async () => {
  const starts = async (daemon) => (await daemon.request("GET", "/api/starts")).body.starts;
  const first = await startDaemon({ args: ["--paused"] });
  const { body: sent } = await first.post("/api/pattern?edges=wrap", REPLICATOR);
  await first.post("/api/step");
  const before = await starts(first);
  await first.stop();

  const second = await startDaemon({ stateDir: first.stateDir });
  expect(await starts(second)).toEqual(before.map((start) => ({ ...start, secondsAgo: expect.any(Number) })));
  const { body: again } = await second.post(`/api/starts/${sent.playing.id}/play`);
  expect(again).toMatchObject({ rows: sent.rows, edges: "wrap", rule: "B36/S23", generation: 0 });
  const { body: unsaved } = await second.post("/api/randomize");
  await second.stop("SIGKILL");

  const third = await startDaemon({ stateDir: first.stateDir });
  const { id } = (await third.post("/api/randomize")).body.playing;
  expect([id > sent.playing.id, id === unsaved.playing.id]).toEqual([true, false]);
});

test("off, and what the owner keeps up, outlast a power cut", async () => {
  const first = await startDaemon({ config: "[world]\nturn_seconds = 1" });
  const pin = first.pin();
  await first.post("/api/pattern?name=Ours", "**\n**");
  await first.post("/api/keep", undefined, pin);
  await first.post("/api/pause");
  await first.post("/api/randomize");
  await first.post("/api/off", undefined, pin);
  await first.stop("SIGKILL");

  await (await startDaemon({ stateDir: first.stateDir, args: ["--size", "9x9"] })).stop();
  const second = await startDaemon({ stateDir: first.stateDir, config: "[world]\nturn_seconds = 1" });
  expect(await second.state()).toMatchObject({
    on: false,
    keeping: { name: "Ours" },
    playing: { name: "Ours" },
  });
  await second.post("/api/on", undefined, pin);
  await second.post("/api/resume");
  await expect.poll(second.state).toMatchObject({ population: 4, playing: { name: "Ours", kept: true } });
});

test("two cold starts give different soups", async () => {
  const [a, b] = await Promise.all(
    [1, 2].map(async () => (await startDaemon({ args: ["--paused"] })).state()),
  );
  expect(a.rows).not.toEqual(b.rows);
});

test("a second daemon on the same folder is refused, naming the first", async () => {
  const first = await startDaemon();
  const second = lifewall(["run", "--port", "0", "--state-dir", `${first.stateDir}/.`]);
  expect(second.status).toBe(1);
  expect(second.stderr).toContain(`in use by lifewall (process ${first.child.pid})`);
});

test("with every file damaged, the wall starts and says so", async () => {
  const stateDir = scratchFolder();
  for (const name of ["world", "settings", "pin"]) writeFileSync(join(stateDir, `${name}.json`), '{"form');
  const daemon = await startDaemon({ stateDir });
  const { faults } = await daemon.health();
  expect(faults.map(({ source }) => source).sort()).toEqual(
    ["pin", "settings", "world"].map((name) => `${name}.json.damaged`),
  );
  expect((await daemon.post("/api/session", undefined, daemon.pin())).status).toBe(200);
});

test("a full disk, and then a read-only one, are faults while the wall runs on", async (context) => {
  const disk = scratchFolder();
  if (spawnSync("mount", ["-t", "tmpfs", "-o", "size=64k", "tmpfs", disk]).status !== 0) {
    lacking(context, "run it as root on Linux, so that it can mount a small disk");
  }
  onTestFinished(() => void execFileSync("umount", ["--lazy", disk]));
  const daemon = await startDaemon({ stateDir: disk });
  const pin = daemon.pin();
  const dim = () => daemon.request("PATCH", "/api/settings", { brightness: 12 }, pin);

  expect(() => writeFileSync(join(disk, "filler"), Buffer.alloc(1 << 20))).toThrow("ENOSPC");
  expect(await dim()).toMatchObject({
    status: 507,
    body: { error: { message: expect.stringContaining("disk is full") } },
  });
  expect(await daemon.state()).toMatchObject({ brightness: 30, faults: [{ source: "saving" }] });
  rmSync(join(disk, "filler"));
  expect((await dim()).status).toBe(200);
  expect(await daemon.state()).toMatchObject({ brightness: 12, faults: [] });

  await daemon.stop();
  rmSync(join(disk, "pin.json"));
  execFileSync("mount", ["-o", "remount,ro", disk]);
  const again = await startDaemon({ stateDir: disk });
  const { body } = await again.post("/api/step");
  expect(body).toMatchObject({ brightness: 12, faults: [{ message: expect.stringContaining("read-only") }] });
  expect(await again.stop()).toBe(0);
});

// These files were written by the first release. They never change: every later release must open them.
test("the state folder of format 1 opens whole", async () => {
  const daemon = await startDaemon({ stateDir: copyOf("test/storage/format-1"), args: ["--size", "8x6"] });
  expect(await daemon.state()).toMatchObject({
    rows: ["........", "...@....", "...*@...", "..*.*...", "........", "........"],
    ...{ generation: 0, paused: true, rule: "Expanding", edges: "wrap", brightness: 12, faults: [] },
    playing: { kind: "pattern", name: "Größe <b>", kept: true },
    keeping: { name: "Größe <b>" },
  });
  expect((await daemon.request("GET", "/api/settings")).body).toMatchObject({
    ...{ speed: 2.5, theme: "inherit", palette: "ember", fade_ms: 50, rule: "B36/S23", turn_seconds: 90 },
    night: { mode: "dim", start: "22:30", time_zone: "Australia/Sydney" },
    wiring: { start: "bottom-right", color_order: "GRBW", panels: { width: 4, height: 3 } },
  });
  expect(await savedNames(daemon)).toEqual(["Größe 100%"]);
  expect((await daemon.request("GET", `/api/patterns/${encodeURIComponent("Größe 100%")}`)).body).toBe(
    REPLICATOR,
  );
  expect((await daemon.post("/api/session", undefined, "123456")).body.token).toBe("ab".repeat(32));
});
