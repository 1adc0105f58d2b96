import fc from "fast-check";
import { expect, test } from "vitest";
import { loadConfig } from "../../src/config/load.ts";
import { CORNERS, DIRECTIONS, layoutOf, ledAt, ROTATIONS } from "../../src/render/layout.ts";

const matrix = (width: number, height: number, more = {}) => ({
  ...loadConfig().matrix,
  width,
  height,
  ...more,
});
const panels = (side: number, more = {}) => ({
  panels: { width: side, height: side, start: "top-left", direction: "rows", serpentine: true, ...more },
});
const drawn = (wiring) =>
  Array.from({ length: wiring.height }, (_, y) =>
    Array.from({ length: wiring.width }, (_, x) => ledAt(wiring, x, y).toString(16)).join(""),
  ).join("/");

test.each([
  [{}, "012/543"],
  [{ serpentine: false }, "012/345"],
  [{ start: "top-right" }, "210/345"],
  [{ start: "bottom-left" }, "543/012"],
  [{ start: "bottom-right", direction: "columns" }, "521/430"],
  [{ direction: "columns", serpentine: false }, "024/135"],
  [{ mirror: true }, "210/345"],
  [{ rotate: 180, serpentine: false }, "543/210"],
  // The picture's top left lands on the top right of LEDs that are two wide and three high.
  [{ rotate: 90, serpentine: false }, "135/024"],
  [{ rotate: 270, serpentine: false }, "420/531"],
  [{ ledmap: [5, 4, 3, 0, 2, 1] }, "543/021"],
  [{ skip: 1 }, "123/654"],
  [{ skip: 2, ledmap: [5, 4, 3, 0, 2, 1] }, "765/243"],
])("3x2 wired %j is %s", (wiring, expected) => expect(drawn(matrix(3, 2, wiring))).toBe(expected));

test.each([
  [{}, "0145/3276/cd89/feba"],
  [{ serpentine: false }, "0145/3276/89cd/bafe"],
  [{ direction: "columns" }, "01cd/32fe/4589/76ba"],
  [{ flip_alternate_rows: true }, "0145/3276/efab/dc98"],
  [{ flip_alternate_rows: true, start: "bottom-left" }, "efab/dc98/0145/3276"],
  [{ flip_alternate_columns: true }, "0167/3254/cdab/fe98"],
  [{ flip_alternate_columns: true, start: "top-right" }, "6701/5432/abcd/98fe"],
  [{ flip_alternate_rows: true, flip_alternate_columns: true }, "0167/3254/ef89/dcba"],
])("2x2 panels chained %j are %s", (chain, expected) =>
  expect(drawn(matrix(4, 4, panels(2, chain)))).toBe(expected),
);

test.each([
  [matrix(4, 3), 12, { "0,1": 7 }],
  [matrix(32, 8, { direction: "columns" }), 256, { "1,7": 8, "1,0": 15, "31,0": 255 }],
  [matrix(29, 42), 1218, { "0,41": 1217 }],
  [matrix(32, 32, panels(16)), 1024, { "0,1": 31, "16,0": 256, "16,16": 512, "0,16": 768 }],
  [matrix(6, 4, { gap: 1 }), 27, { "0,1": 12, "0,3": 26 }],
  [matrix(32, 32, { ...panels(16), skip: 1 }), 1025, { "0,0": 1, "16,0": 257 }],
  [matrix(2, 1, { ledmap: [-1, 3], skip: 1 }), 5, { "0,0": -1, "1,0": 4 }],
])("a wall from the field, case %#", (wiring, ledCount, leds) => {
  expect(layoutOf(wiring).ledCount).toBe(ledCount);
  for (const [cell, led] of Object.entries(leds))
    expect(ledAt(wiring, ...cell.split(",").map(Number))).toBe(led);
});

test("the LEDs at the turns belong to no cell", () => {
  const used = new Set(layoutOf(matrix(6, 4, { gap: 1 })).ledOfCell);
  expect([...Array(27).keys()].filter((led) => !used.has(led))).toEqual([6, 13, 20]);
});

test("every wiring maps cells to LEDs one to one, from the first LED to the last", () => {
  const side = fc.integer({ min: 1, max: 5 });
  const route = {
    start: fc.constantFrom(...CORNERS),
    direction: fc.constantFrom(...DIRECTIONS),
    serpentine: fc.boolean(),
  };
  const panel = fc.record({
    ...route,
    width: side,
    height: side,
    flip_alternate_rows: fc.boolean(),
    flip_alternate_columns: fc.boolean(),
  });
  const wall = fc.record({
    ...route,
    skip: fc.nat(2),
    gap: fc.nat(2),
    rotate: fc.constantFrom(...ROTATIONS),
    mirror: fc.boolean(),
  });
  fc.assert(
    fc.property(wall, panel, side, side, fc.boolean(), (wiring, tile, across, down, isTiled) => {
      const sides = [tile.width * across, tile.height * down];
      const [width, height] = wiring.rotate % 180 ? sides.reverse() : sides;
      const { ledCount, ledOfCell } = layoutOf({
        ...wiring,
        width,
        height,
        panels: isTiled ? tile : undefined,
      });
      expect(new Set(ledOfCell).size).toBe(width * height);
      expect([Math.min(...ledOfCell), Math.max(...ledOfCell)]).toEqual([wiring.skip, ledCount - 1]);
      if (wiring.gap === 0) expect(ledCount).toBe(wiring.skip + width * height);
    }),
    { numRuns: 500 },
  );
});

test("a skipped LED counts in the budget, and needs a DDP controller like any other", () => {
  const wall = { "matrix.width": 8, "matrix.height": 8, "matrix.skip": 1 };
  expect(() => loadConfig(undefined, { ...wall, "power.max_milliamps": 65 })).toThrow("65 LEDs draw 65 mA");
  const ddp = { "display.driver": "ddp", "display.ddp": [{ host: "127.0.0.1", led_count: 64 }] };
  expect(() => loadConfig(undefined, { ...wall, ...ddp })).toThrow("leaves LEDs 64 to 64 with no controller");
});
