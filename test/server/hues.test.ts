// The hue that each phone is given.
import { expect, test } from "vitest";
import { hueOf, hueTurn } from "../../src/render/color.ts";
import { PALETTE_COLORS } from "../../src/render/palettes.ts";
import { Hues } from "../../src/server/hues.ts";
import { startWall } from "../support/wall.ts";

const OCEAN = PALETTE_COLORS.ocean.stops.map(hueOf);
const gap = (hue, others) => Math.min(...others.map((other) => Math.abs(hueTurn(hue, other))));
const leastGap = (hues) => Math.min(...hues.map((hue, i) => gap(hue, hues.slice(0, i))));
const hueFor = async (wall, query) => (await wall.post(`/api/hue?${query}`)).body.hue;

test("six phones that ask at once get hues far from each other's and the palette's, and keep them", async () => {
  const wall = await startWall({ config: 'look.palette = "ocean"' });
  const ask = () => Promise.all([..."abcdef"].map((phone) => hueFor(wall, `phone=${phone}`)));
  const hues = await ask();
  expect(leastGap(hues)).toBeGreaterThanOrEqual(38);
  for (const hue of hues) expect(gap(hue, OCEAN)).toBeGreaterThanOrEqual(38);
  expect(await ask()).toEqual(hues);
  expect(await wall.post("/api/hue")).toMatchObject({ status: 400, body: { error: { code: "bad-query" } } });
});

test("where palettes are shuffled, it keeps clear of the colours on show", async () => {
  const wall = await startWall({ config: "look.fade_ms = 0", opening: { paused: true } });
  await wall.post("/api/pattern?hue=40", "**\n**");
  await expect.poll(() => [...new Set(wall.wall.picture.colors)].filter(Boolean).map(hueOf)).toEqual([40]);
  expect(await hueFor(wall, "phone=a")).toBe(220);
});

test("a phone that comes back keeps its hue, unless another has taken one like it within the hour", () => {
  const hues = new Hues();
  const take = (phone, hue, minute) => hues.take({ phone, hue, wantsAnother: false }, [], minute * 60_000);
  expect([take("a", 200, 0), take("b", 210, 1), take("a", 200, 2)]).toEqual([200, 20, 200]);
  expect(take("c", 205, 63)).toBe(205);
});

test("asking for another goes all round the circle, past other phones' hues, and moves even in a crowd", () => {
  const hues = new Hues();
  const take = (phone, hue, wantsAnother = false) => hues.take({ phone, hue, wantsAnother }, OCEAN, 0);
  take("other", 100);
  expect(Array.from({ length: 7 }, () => take("a", 0, true))).toEqual([50, 140, 190, 240, 290, 340, 30]);

  const crowd = Array.from({ length: 100 }, (_, phone) => take(String(phone), undefined));
  for (let i = 0; i + 6 <= crowd.length; i++) expect(leastGap(crowd.slice(i, i + 6))).toBeGreaterThan(12);
  expect(gap(take("99", undefined, true), crowd.slice(-1))).toBeGreaterThanOrEqual(50);
});
