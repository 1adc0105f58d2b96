import fc from "fast-check";
import { expect, test } from "vitest";
import { fromRows } from "../../src/life/grid.ts";
import { parseRule } from "../../src/life/rule.ts";
import { World } from "../../src/life/world.ts";
import { explain } from "../../web/why/explain.ts";
import { openPage, sees, seesNo, tap, touchCells } from "./browser.ts";
import { stillWall } from "./walls.ts";

test.each([
  ["Life", "dead", "*.* ... .*.", 4, "Three lit neighbours: it will be born."],
  ["Life", "dead", "*.. .*. ...", 4, "One lit neighbour: it will die of loneliness."],
  ["Life", "dead", "**. .** *..", 4, "Four lit neighbours: it will die of overcrowding."],
  ["Life", "dead", "...* ...* .... ...*", 0, "No lit neighbours: it will stay dark."],
  ["Life", "wrap", "...* ...* .... ...*", 0, "Three lit neighbours: it will be born."],
  ["HighLife", "dead", "*** ... ***", 4, "Six lit neighbours: it will be born."],
  ["Seeds", "dead", "*.. .** ...", 4, "Two lit neighbours: it will die, as every cell does under this rule."],
  ["Day&Night", "dead", "*** .** *..", 4, "Five lit neighbours: it will die."],
  [
    "Expanding",
    "dead",
    "*.. .@* ...",
    4,
    "Two lit neighbours: it will live on, as amber cells need only one.",
  ],
  ["Expanding", "dead", "... .@. ...", 4, "No lit neighbours: it will die of loneliness."],
  [
    "Expanding",
    "dead",
    "@.. ..* ...",
    4,
    "Two lit neighbours, or 3 with amber counted twice: it will be born.",
  ],
])("under %s with %s edges, in %s, cell %i says: %s", (rule, edges, rows, cell, sentence) => {
  expect(explain(new World(fromRows(rows.split(" ")), { edges, rule: parseRule(rule) }), cell)).toBe(
    sentence,
  );
});

test("every sentence comes true, under any rule and edges, on tiny walls too", () => {
  const rules = fc.constantFrom("Life", "HighLife", "Seeds", "Day&Night", "Expanding", "B1/S08");
  const rows = fc.array(fc.stringMatching(/^[.*@]{1,5}$/), { minLength: 1, maxLength: 5 });
  const comesTrue = (rule, edges, rows) => {
    const grid = fromRows(rows);
    const world = new World(grid, { edges, rule: parseRule(rule) });
    const willBeLit = Array.from(grid.cells, (_, cell) => /be born|live on/.test(explain(world, cell)));
    world.step();
    expect(Array.from(world.toGrid().cells, Boolean)).toEqual(willBeLit);
  };
  fc.assert(fc.property(rules, fc.constantFrom("dead", "wrap"), rows, comesTrue), { seed: 1, numRuns: 300 });
});

test("a touch explains a cell and adds nothing, and the page follows what others do", async (context) => {
  const wall = await stillWall({ width: 8, height: 8, config: 'world.edges = "wrap"' });
  await wall.post("/api/pattern?at=2,0", "***");
  const before = await wall.rows();
  const page = await openPage(context, wall.url);
  await tap(page, "Why");
  await sees(page, "Touch any cell");
  expect(await Promise.all([".born", ".dies"].map((mark) => page.locator(`.marks ${mark}`).count()))).toEqual(
    [2, 2],
  );
  await touchCells(page, ".pad", [3, 0]);
  await sees(page, /Two lit neighbours: it will live on\.\s+It is part of a blinker/);
  await touchCells(page, ".pad", [3, 7]);
  await sees(page, /Three lit neighbours: it will be born\.\s+Some neighbours are on the opposite edge/);
  expect(await page.locator(".neighbour").count()).toBe(8);
  expect(await wall.rows()).toEqual(before);

  await tap(page, "Step");
  await sees(page, "It was born. One lit neighbour: it will die");
  expect((await wall.state()).generation).toBe(1);
  await wall.post("/api/step");
  await sees(page, "It died. Three lit neighbours");
  await wall.post("/api/pattern?at=3,3", "x = 2, y = 1, rule = B2/S\n2o!");
  await sees(page, /rule B2\/S.*Two lit neighbours: it will be born/s);
  await wall.post("/api/touch?x=4&y=2");
  await expect.poll(() => page.locator(".marks .dies").count()).toBe((await wall.state()).population);

  await wall.post("/api/resume");
  await sees(page, /Generation 0\b.*plays on/s);
  await tap(page, "Step");
  await sees(page, /Generation 1\b/);
  expect((await wall.state()).paused).toBe(false);
  await tap(page, "Back");
  await sees(page, "Put yours on the wall");
  await seesNo(page, "Why?");
});

test("an object is named in every generation of the copy that has it whole", async (context) => {
  const wall = await stillWall({ width: 8, height: 8, config: 'web.guests = "watch"' });
  await wall.post("/api/pattern?at=1,1", "**\n**", wall.pin);
  const page = await openPage(context, wall.url);
  await tap(page, "Why");
  await sees(page, "Touch any cell");
  await touchCells(page, ".pad", [1, 1]);
  await sees(page, "It is part of a block");
  await tap(page, "Step");
  await sees(page, /Generation 1\b.*It is part of a block/s);
});

test("a watcher gets a close-up of a large wall, chooses by keyboard, and steps only the picture", async (context) => {
  const wall = await stillWall({ config: 'web.guests = "watch"' });
  await wall.post("/api/pattern?at=50,3", "***", wall.pin);
  const page = await openPage(context, wall.url);
  await tap(page, "Why");
  await sees(page, /Drag the frame.*One lit neighbour: it will die/s);
  expect((await page.locator(".chosen").boundingBox()).width).toBeGreaterThanOrEqual(24);
  for (const key of ["ArrowRight", "ArrowUp"]) await page.getByRole("application").press(key);
  await sees(page, "Three lit neighbours: it will be born");
  await tap(page, "Step");
  await sees(page, /It was born.*Step moves this copy/s);
  expect((await wall.state()).generation).toBe(0);

  await tap(page, "Back");
  await wall.post("/api/resume", undefined, wall.pin);
  await sees(page, "Playing");
  await tap(page, "Why");
  await sees(page, /lit neighbour.*The wall plays on/s);
});
