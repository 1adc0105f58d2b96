import fc from "fast-check";
import { expect, test } from "vitest";
import { toRows } from "../../src/life/grid.ts";
import { seededRandom } from "../../src/life/random.ts";
import { soup } from "../../src/life/soups.ts";
import { fitsSize, SYMMETRIES, symmetriesFor } from "../../src/life/symmetry.ts";
import { physics } from "../support/grids.ts";

const mirrored = (rows) => rows.map((row) => [...row].reverse().join(""));
const upsideDown = (rows) => rows.toReversed();
const halfTurned = (rows) => upsideDown(mirrored(rows));
const quarterTurned = (rows) => [...rows[0]].map((_, x) => rows.map((row) => row[x]).join("")).reverse();
const MOVES = [mirrored, upsideDown, halfTurned, quarterTurned];
const KEPT_BY = {
  mirror: [mirrored],
  "half-turn": [halfTurned],
  "four-fold": [mirrored, upsideDown, halfTurned],
  "eight-fold": MOVES,
  pinwheel: [halfTurned, quarterTurned],
};

test.each(SYMMETRIES)("a %s soup has that symmetry and no other, on odd and even sides", (symmetry) => {
  const side = fc.integer({ min: 15, max: 24 });
  fc.assert(
    fc.property(side, side, fc.nat(), fc.constantFrom("Life", "Expanding"), (width, tall, seed, rule) => {
      const height = fitsSize(symmetry, { width: 2, height: 1 }) ? tall : width;
      const recipe = { width, height, density: 0.5, symmetry, ...physics("dead", rule) };
      const rows = toRows(soup(recipe, seededRandom(seed)));
      expect(MOVES.filter((move) => move(rows).join() === rows.join())).toEqual(KEPT_BY[symmetry]);
    }),
  );
});

test.each([
  [16, 16, ["mirror", "half-turn", "four-fold", "eight-fold"]],
  [12, 12, ["mirror", "half-turn", "four-fold"]],
  [32, 8, ["mirror", "half-turn", "four-fold"]],
  [8, 8, ["mirror", "half-turn"]],
  [5, 5, []],
])("the symmetries that suit %ix%i", (width, height, symmetries) => {
  expect(symmetriesFor({ width, height })).toEqual(symmetries);
});
