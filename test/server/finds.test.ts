import { readdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { startDaemon } from "../support/daemon.ts";
import { scratchFolder } from "../support/folders.ts";

const get = async (wall, path) => (await wall.request("GET", `/api/${path}`)).body;
const liveCells = (rows) => rows.join("").replaceAll(".", "").length;

test("a find survives a power cut, and plays its start, or itself on a wall of another size", async () => {
  const first = await startDaemon({ args: ["--size", "16x16", "--speed", "1000", "--seed", "3"] });
  const { stateDir } = first;
  await expect.poll(() => readdirSync(stateDir), { timeout: 30_000 }).toContain("finds.json");
  await first.stop("SIGKILL");

  const second = await startDaemon({ args: ["--size", "16x16", "--paused"], stateDir });
  const { finds, soups } = await get(second, "finds");
  const [{ apgcode, title, firstSeen, population }] = finds;
  expect(soups).toBeGreaterThan(0);
  expect(finds[0].startSize).toEqual({ width: 16, height: 16 });
  expect((await second.state()).latestFind).toEqual({ apgcode, title, firstSeen });
  const played = (await second.post(`/api/finds/${apgcode}/play`)).body;
  expect(played).toMatchObject({ generation: 0, playing: { name: title } });
  expect(liveCells(played.rows)).toBeGreaterThan(50);
  expect((await second.post("/api/finds/xs99_1/play")).status).toBe(404);
  await second.stop();

  const third = await startDaemon({ args: ["--size", "20x12", "--paused", "--rule", "Seeds"], stateDir });
  expect((await third.post(`/api/finds/${apgcode}/play`)).body).toMatchObject({ population, rule: "B3/S23" });
  expect((await get(third, "objects")).objects).toMatchObject([{ apgcode, title }]);
});

test("guests who may only watch can ask what is on the wall, but cannot play a find", async () => {
  const wall = await startDaemon({
    args: ["--size", "10x10", "--paused"],
    config: '[web]\nguests = "watch"',
  });
  expect(await get(wall, "objects")).toEqual({ generation: 0, settled: false, objects: [] });
  await wall.post("/api/pattern?at=1,1", "**\n**", wall.pin());
  const block = { apgcode: "xs4_33", title: "a block", cells: [11, 12, 21, 22] };
  expect(await get(wall, "objects")).toEqual({ generation: 0, settled: true, objects: [block] });
  expect(await get(wall, "finds")).toEqual({ finds: [], soups: 0 });
  expect((await wall.post("/api/finds/xs4_33/play")).body.error.code).toBe("pin-needed");
});

test("a damaged collection is set aside, and a preview knows a ship", async () => {
  const stateDir = scratchFolder();
  writeFileSync(join(stateDir, "finds.json"), '{"format":1,"soups":1,"finds":[{"apgcode":"xs4_33"}]}');
  const wall = await startDaemon({ args: ["--paused"], stateDir });
  expect(readdirSync(stateDir)).toContain("finds.json.damaged");
  const isShip = async (file) => (await wall.post("/api/preview", file)).body.isShip;
  expect([await isShip("xq4_153"), await isShip("***"), await isShip("xq4_153/b2s")]).toEqual([
    true,
    false,
    false,
  ]);
});
