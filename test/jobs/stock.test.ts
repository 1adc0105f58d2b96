import { expect, test } from "vitest";
import { SoupStock } from "../../src/jobs/stock.ts";
import { fateOf } from "../../src/life/fate.ts";
import { toRows } from "../../src/life/grid.ts";
import { seededRandom } from "../../src/life/random.ts";
import { physics } from "../support/grids.ts";
import { VirtualSearches } from "../support/searches.ts";

const recipeFor = (width, height, edges?, rule?) => ({
  width,
  height,
  density: 0.35,
  ...physics(edges, rule),
});

function stockOf(recipe, cpuShare = 0.1) {
  const searches = new VirtualSearches();
  const orders = [];
  const search = (order, onReport) => {
    orders.push(order.recipe.symmetry ?? "plain");
    return searches.search(order, onReport);
  };
  const stock = new SoupStock(recipe, cpuShare, { search }, seededRandom(1));
  const lifespans = (count, kind = "plain") =>
    Array.from({ length: count }, () => fateOf(stock.take(kind), recipe, Infinity).generation);
  return { stock, searches, orders, lifespans, isScouting: () => searches.cpuShare !== undefined };
}

test("a slow board has good soups for a run of Randomizes long before its search ends", () => {
  const { stock, searches, lifespans, isScouting } = stockOf(recipeFor(16, 16), 0.008);
  stock.allowScouting(true);
  expect(stock.hasScouted).toBe(false);
  searches.workFor(10_000);
  expect([stock.hasScouted, isScouting()]).toEqual([true, true]);
  // A plain soup's median is 50.
  expect(Math.min(...lifespans(8))).toBeGreaterThan(250);
});

test.each([
  [8, 8, "dead"],
  [8, 8, "wrap"],
  [16, 16, "dead"],
  [32, 8, "dead"],
])("with nothing scouted, no start on %ix%i (%s) is over in two seconds", (width, height, edges) => {
  const { lifespans } = stockOf(recipeFor(width, height, edges));
  expect(Math.min(...lifespans(10), ...lifespans(10, "symmetric"))).toBeGreaterThan(2 * 8);
});

test.each([
  [recipeFor(8, 8, "dead", "B/S"), 200],
  [recipeFor(64, 64, "wrap", "Seeds"), 2],
  [recipeFor(480, 270), 1],
])("the check of an unscouted soup is bounded", (recipe, mostSoups) => {
  const random = seededRandom(1);
  let draws = 0;
  const counted = () => {
    draws++;
    return random();
  };
  new SoupStock(recipe, 0, new VirtualSearches(), counted).take("plain");
  expect(draws / (recipe.width * recipe.height)).toBeLessThanOrEqual(mostSoups);
});

test("scouting rests while the wall is dark or the stock is full, and one search serves three starts", () => {
  const { stock, searches, orders, isScouting } = stockOf(recipeFor(6, 6));
  for (const mayScout of [true, true, false]) stock.allowScouting(mayScout);
  expect(isScouting()).toBe(false);
  stock.allowScouting(true);
  searches.workFor(60_000);
  for (let i = 0; i < 2; i++) stock.take("plain");
  expect([orders.length, isScouting()]).toEqual([2, false]);
  stock.take("plain");
  expect(isScouting()).toBe(true);
});

test("symmetric soups come in turn, and only the next is scouted, once they are wanted", () => {
  const { stock, orders } = stockOf(recipeFor(16, 8));
  stock.allowScouting(true);
  const isMirrored = (grid) => toRows(grid).every((row) => row === [...row].reverse().join(""));
  expect([1, 2, 3].map(() => isMirrored(stock.take("symmetric")))).toEqual([true, false, true]);
  expect(orders).toEqual(["plain"]);
  stock.wantSymmetric(true);
  stock.take("symmetric");
  expect(orders).toEqual(["plain", "mirror", "half-turn"]);
});

test("a change of recipe empties the stock, and drops what was being scouted", () => {
  const recipe = recipeFor(12, 12);
  const { stock, searches } = stockOf(recipe);
  stock.allowScouting(true);
  stock.wantSymmetric(true);
  searches.workFor(600);
  stock.configure({ ...recipe });
  expect(stock.hasScouted).toBe(true);
  stock.configure(recipeFor(9, 8));
  expect(stock.hasScouted).toBe(false);
  searches.workFor(600);
  const sizes = ["plain", "plain", "symmetric"].map((kind) => stock.take(kind).cells.length);
  expect(sizes).toEqual([72, 72, 72]);
});

test.each([
  [recipeFor(480, 270), 0.1],
  [recipeFor(16, 16), 0],
])("a world too large, or no CPU budget, means no scouting", (recipe, cpuShare) => {
  const { stock, orders } = stockOf(recipe, cpuShare);
  stock.allowScouting(true);
  stock.wantSymmetric(true);
  expect(orders).toEqual([]);
});
