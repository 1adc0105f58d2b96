import { describe, expect, test } from "vitest";
import { CLASSICS } from "../../src/library/classics.ts";
import { patternOf, stage } from "../../src/library/staging.ts";
import { fateOf } from "../../src/life/fate.ts";
import { populationOf } from "../../src/life/grid.ts";
import { World } from "../../src/life/world.ts";
import { placePattern } from "../../src/patterns/place.ts";

const named = (wanted: string) => CLASSICS.find(({ name }) => name === wanted);

function staged(classic, width: number, height: number) {
  const staging = stage({ classic, wall: { width, height } });
  if (!staging) return undefined;
  const { grid, box } = placePattern(patternOf(classic), { width, height }, staging.placing);
  return { ...classic, grid, box, physics: { edges: staging.edges, rule: classic.rule } };
}

function after({ grid, physics }, generations: number) {
  const world = new World(grid, physics);
  while (world.generation < generations) world.step();
  return world;
}

describe.each([
  [8, 8, 13],
  [16, 16, 38],
  [32, 8, 22],
  [8, 32, 22],
  [32, 32, 56],
  [60, 20, 53],
  [100, 70, CLASSICS.length],
])("on %ix%i", (width, height, count) => {
  const working = CLASSICS.map((classic) => staged(classic, width, height)).filter(Boolean);
  const ofFamily = (wanted: string) => working.filter(({ family }) => family === wanted);

  test(`${count} classics work`, () => {
    expect(working).toHaveLength(count);
  });

  test("oscillators keep their period", () => {
    for (const { name, grid, physics, period } of ofFamily("oscillator")) {
      expect(fateOf(grid, physics, 1e6), name).toEqual({ kind: "cycle", generation: 0, period });
    }
  });

  test("ships are whole, and still flying, after crossing the wall", () => {
    for (const ship of ofFamily("ship")) {
      const world = after(ship, ship.period * Math.max(width, height));
      expect(world.population, ship.name).toBe(populationOf(ship.grid));
      expect(fateOf(world.toGrid(), ship.physics, 1e5).period ?? Infinity).toBeGreaterThan(ship.period);
    }
  });
});

test.each([
  ["Diehard", 16, 16, { kind: "dies", generation: 130 }],
  ["Diehard", 32, 32, { kind: "dies", generation: 130 }],
  ["Diehard", 60, 20, { kind: "dies", generation: 130 }],
  ["Honey farm", 16, 16, { kind: "still", generation: 14 }],
])("%s on %ix%i ends as it says", (name, width, height, fate) => {
  const { grid, physics } = staged(named(name), width, height);
  expect(fateOf(grid, physics, 1e6)).toMatchObject(fate);
});

test.each(["R-pentomino", "Acorn", "Pi", "Thunderbird"])("%s churns for twelve seconds on 32x32", (name) => {
  const { grid, physics } = staged(named(name), 32, 32);
  expect(fateOf(grid, physics, 1e7).generation).toBeGreaterThanOrEqual(96);
});

test.each([
  [60, 20],
  [20, 60],
  [64, 64],
])("the gun is still whole on %ix%i after five minutes", (width, height) => {
  const gun = staged(named("Gosper glider gun"), width, height);
  const world = after(gun, 2400);
  expect(gun.grid.cells.filter((state, cell) => state && world.stateAt(cell))).toHaveLength(36);
});

test.each([
  ["Gosper glider gun", 36, 9],
  ["Gosper glider gun", 32, 32],
  ["Pulsar", 13, 13],
  ["Acorn", 8, 8],
  ["Glider", 1, 1],
])("%s does not work on %ix%i", (name, width, height) => {
  expect(stage({ classic: named(name), wall: { width, height } })).toBeUndefined();
});

test("a ship flies the long way", () => {
  expect(staged(named("Copperhead"), 60, 20).box).toMatchObject({ width: 12, height: 8 });
  expect(staged(named("Copperhead"), 20, 60).box).toMatchObject({ width: 8, height: 12 });
});

test("on the largest wall everything works, and an oscillator is in the middle", () => {
  expect(CLASSICS.filter((classic) => !stage({ classic, wall: { width: 1024, height: 1024 } }))).toEqual([]);
  expect(staged(named("Pulsar"), 1024, 1024).box).toMatchObject({ x: 505, y: 505 });
});
