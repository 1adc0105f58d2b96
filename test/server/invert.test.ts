import { expect, test } from "vitest";
import { startDaemon } from "../support/daemon.ts";

const PICTURE = "oxo\noox\nxxx";
const SWAPPED = ["*.*", "**.", "..."];

test("invert=1 swaps a guessed symbol in a preview, a play and an addition", async () => {
  const wall = await startDaemon({ args: ["--size", "3x3", "--paused"] });
  const answer = async (path, body = PICTURE) => (await wall.post(`/api/${path}`, body)).body;
  expect(await answer("preview")).toMatchObject({ canInvert: true, invert: false, population: 5 });
  expect(await answer("preview?invert=1")).toMatchObject({ canInvert: true, invert: true, rows: SWAPPED });
  expect(await answer("preview?invert=1", "*..")).toMatchObject({
    canInvert: false,
    invert: false,
    population: 1,
  });
  expect((await answer("preview?invert=yes")).error.code).toBe("bad-query");
  expect((await answer("pattern?invert=1")).rows).toEqual(SWAPPED);
  await answer("pattern");
  expect((await answer("pattern?invert=1&add=1")).population).toBe(9);
});

test("a swapped pattern that is saved stays swapped, after a restart on another wall", async () => {
  const first = await startDaemon();
  const saved = await first.request("PUT", "/api/patterns/Mine?invert=1&at=5,5", PICTURE, first.pin());
  expect(saved.body.thumbnail).toEqual(["*.*", "**."]);
  await first.stop();

  const wall = await startDaemon({ args: ["--size", "3x3", "--paused"], stateDir: first.stateDir });
  expect((await wall.post("/api/patterns/Mine/play")).body.rows).toEqual(SWAPPED);
  expect((await wall.post("/api/patterns/Mine/preview?invert=0")).body.population).toBe(5);
});
