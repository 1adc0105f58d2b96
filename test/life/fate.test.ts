import fc from "fast-check";
import { expect, test } from "vitest";
import { CycleWatch, fateOf } from "../../src/life/fate.ts";
import { toRows } from "../../src/life/grid.ts";
import { World } from "../../src/life/world.ts";
import { GLIDER, gridWith, physics } from "../support/grids.ts";
import { anyWorld } from "./arbitraries.ts";
import { referenceStep } from "./reference.ts";

test.each([
  ["a T tetromino", gridWith("***/.*.", 16, 16, 6, 6), "dead", "cycle", 9, 2],
  ["a glider that meets the corner", gridWith(GLIDER, 16, 16), "dead", "still", 55, 1],
  ["a glider on 16x16", gridWith(GLIDER, 16, 16), "wrap", "cycle", 0, 64],
  ["a glider on 32x8", gridWith(GLIDER, 32, 8), "wrap", "cycle", 0, 128],
  ["a glider on 29x42", gridWith(GLIDER, 29, 42), "wrap", "cycle", 0, 4872],
  ["a block", gridWith("**/**", 4, 4), "dead", "still", 0, 1],
  ["a lone cell", gridWith("*", 4, 4), "dead", "dies", 1, 1],
  ["nothing", gridWith(".", 4, 4), "dead", "dies", 0, 1],
])("the fate of %s", (_name, grid, edges, kind, generation, period) => {
  expect(fateOf(grid, physics(edges), Infinity)).toEqual({ kind, generation, period });
});

test("agrees with remembering every generation", () => {
  fc.assert(
    fc.property(anyWorld(5), ({ grid, edges, rule }) => {
      const seen = new Map();
      let now = grid;
      for (; !seen.has(toRows(now).join()); now = referenceStep(now, edges, rule.name)) {
        seen.set(toRows(now).join(), seen.size);
      }
      const generation = seen.get(toRows(now).join());
      const period = seen.size - generation;
      const kind = period > 1 ? "cycle" : now.cells.some(Boolean) ? "still" : "dies";
      expect(fateOf(grid, { edges, rule }, Infinity)).toEqual({ kind, generation, period });
    }),
    { numRuns: 300 },
  );
});

test("is unknown past its budget", () => {
  expect(fateOf(gridWith(GLIDER, 29, 42), physics("wrap"), 1000).kind).toBe("unknown");
});

test("a hash that repeats is not believed until the cells do", () => {
  const world = new World(gridWith(GLIDER, 16, 16), physics("wrap"));
  // Reporting the same flips every time makes the hash repeat every two generations.
  const liar = Object.create(world, { flips: { value: new Int32Array(1) }, flipCount: { value: 1 } });
  const watch = new CycleWatch(liar);
  for (let i = 0; i < 40; i++) {
    world.step();
    watch.observe();
  }
  expect(watch.period).toBeUndefined();
});
