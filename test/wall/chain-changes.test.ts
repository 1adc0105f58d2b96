// What reaches the wire when the size, the wiring or the power budget changes.
import { expect, test } from "vitest";
import { gridWhere } from "../support/grids.ts";
import { fakeWall, pass, pattern } from "./fake-wall.ts";
import { worstFlashingShare } from "./flashes.ts";

const PLAIN = { "look.theme": "classic", "look.fade_ms": 0, "look.brightness": 100 };
const PAUSED = { opening: { pausedBy: "owner" } };
const full = (side: number) => gridWhere(side, side, () => true);

/** What a real chain shows: each LED keeps its bytes until a frame reaches it. */
function latched(writes) {
  const bytes = new Uint8Array(Math.max(...writes.map((write) => write.bytes.length)));
  const shape = { ledCount: bytes.length / 3, channels: 3 };
  return writes.map((write) => {
    bytes.set(write.bytes);
    return { atMs: write.atMs, bytes: bytes.slice(), shape };
  });
}

const milliampsOf = ({ bytes }) => bytes.length / 3 + (bytes.reduce((sum, byte) => sum + byte, 0) / 255) * 20;

test.each([[[8]], [[8, 10, 6]]])(
  "a wall shrunk to %j while its display is at fault is dark past its new end when the display returns",
  async (sides) => {
    const { display, change, writes, wall } = await fakeWall(full(12), PLAIN, PAUSED);
    await pass(500);
    display.isBroken = true;
    for (const side of sides) {
      await change({ size: { width: side, height: side } });
      await pass(2000);
    }
    display.isBroken = false;
    await pass(12_000);
    const { bytes } = latched(writes).at(-1);
    const end = wall.picture.colors.length * 3;
    expect([bytes.subarray(0, end).some(Boolean), bytes.subarray(end).some(Boolean)]).toEqual([true, false]);
  },
);

test("a lower budget reaches the wire at once, even while the flash limit holds a picture back", async () => {
  const { wall, change, writes } = await fakeWall(
    full(12),
    { ...PLAIN, "power.max_milliamps": 4000 },
    PAUSED,
  );
  const halves = [0, 1].map((half) => gridWhere(12, 12, (x) => x % 2 === half));
  const strobe = async (times: number) => {
    for (let i = 0; i < times; i++) {
      wall.play(pattern(halves[i % 2]), "guest");
      await pass(40);
    }
  };
  await strobe(12);
  expect([wall.status().slowed, milliampsOf(writes.at(-1)) > 1000]).toEqual([true, true]);
  await change({ max_milliamps: 500 });
  await pass(20);
  const sentBefore = writes.length;
  await strobe(60);
  expect(Math.max(...writes.slice(sentBefore - 1).map(milliampsOf))).toBeLessThanOrEqual(500);
  expect(worstFlashingShare(writes, 144)).toBeLessThanOrEqual(1 / 4);
});

const STORMS = {
  async sizes({ change, wall }, i) {
    const side = i % 2 ? 12 : 4;
    await change({ size: { width: side, height: side } });
    wall.play(
      pattern(gridWhere(side, side, (x, y) => y >= 2 && (side > 4 || (x === 0 && y === 2 && i % 8 === 0)))),
      "owner",
    );
  },
  "colour orders": ({ change }, i) => change({ wiring: { color_order: i % 2 ? "GRB" : "RGB" } }),
  "white channels": ({ change }, i) => change({ wiring: { color_order: i % 2 ? "GRB" : "GRBW" } }),
  async "a slow reopening and then blocks"({ change, wall }, i) {
    if (i % 24 === 0) await change({ wiring: { gap: (i / 24) % 2 } });
    wall.play(pattern(gridWhere(12, 12, (x) => x < 6 === (i % 2 === 0))), "guest");
  },
};

test.each(Object.keys(STORMS).flatMap((name) => [40, 80, 130].map((gapMs) => [name, gapMs])))(
  "alternating %s every %i ms keeps the flash limit",
  async (name, gapMs) => {
    const rig = await fakeWall(full(12), PLAIN, PAUSED);
    rig.display.openMs = name.includes("slow") ? 250 : 0;
    for (let i = 0; i < 100; i++) {
      await STORMS[name](rig, i);
      await pass(gapMs);
    }
    expect(rig.writes.length).toBeGreaterThan(12);
    expect(worstFlashingShare(latched(rig.writes), 144)).toBeLessThanOrEqual(1 / 4);
  },
);

test.each([0, 120, 500])(
  "Off and On keep the flash limit at any pace, with fades of %i ms",
  async (fadeMs) => {
    const { wall, writes } = await fakeWall(full(12), { "look.fade_ms": fadeMs }, PAUSED);
    for (let i = 0; i < 400; i++) {
      wall.command(i % 2 ? "on" : "off", "owner");
      await pass(20 + i / 2);
    }
    expect(writes.length).toBeGreaterThan(200);
    expect(worstFlashingShare(writes, 144)).toBe(0);
  },
);

test("frames that reach the LEDs up to 100 ms late still keep the flash limit", async () => {
  const { wall, writes } = await fakeWall(full(12), { ...PLAIN, "display.driver": "spi" }, PAUSED);
  for (let i = 0; i < 200; i++) {
    wall.play(pattern(gridWhere(12, 12, (x) => x < 6 === (i % 2 === 0))), "guest");
    await pass(80);
  }
  // Time that runs a tenth too fast brings flashes as close as a late frame followed by a punctual one.
  const crowded = writes.map((write) => ({ ...write, atMs: write.atMs / 1.1 }));
  expect(worstFlashingShare(crowded, 144)).toBe(0);
});
